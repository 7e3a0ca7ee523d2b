package dev.nl2sql.internal.text;

import java.util.Locale;

/** One message in both of the library's languages. */
public record Wording(String english, String chinese) {
  /** Returns the Chinese for a Chinese locale, and otherwise the English. */
  public String in(Locale language) {
    return isChinese(language) ? chinese : english;
  }

  /** Whether a locale gets the Chinese texts. */
  public static boolean isChinese(Locale language) {
    return language.getLanguage().equals("zh");
  }

  /** Returns both texts with their {@code %s} filled in. */
  public Wording with(Object... parts) {
    return new Wording(english.formatted(parts), chinese.formatted(parts));
  }
}
