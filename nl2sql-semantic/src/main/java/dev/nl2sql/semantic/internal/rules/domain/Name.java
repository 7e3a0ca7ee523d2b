package dev.nl2sql.semantic.internal.rules.domain;

import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.semantic.internal.rules.words.Token;
import java.util.List;

/** What to call something when speaking to the asker. */
public record Name(String english, String chinese) {
  /** The English name, for several. */
  public String plural() {
    if (Naming.isPlural(english) || Token.hasHan(english)) {
      return english;
    }
    return english.matches(".*[^aeiou]y")
        ? english.substring(0, english.length() - 1) + "ies"
        : english + (english.matches(".*(s|x|ch|sh)") ? "es" : "s");
  }

  /** The English name, for one. */
  public String singular() {
    return Naming.isPlural(english)
        ? english.replaceFirst("ies$", "y").replaceFirst("(?<=ss|x|ch|sh)es$|s$", "")
        : english;
  }

  /** Takes the first spelling in each script, or else the first of all. */
  static Name of(List<String> spellings) {
    String first = spellings.get(0);
    return new Name(
        Token.spelledOut(
            spellings.stream().filter(s -> !Token.hasHan(s)).findFirst().orElse(first)),
        spellings.stream().filter(Token::hasHan).findFirst().orElse(first));
  }
}
