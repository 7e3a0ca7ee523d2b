package dev.nl2sql.semantic.internal.rules.speech;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;

/** Tells the asker why the rules gave no answer, and what they could answer. */
public final class Abstention {
  private static final int MAX_WORDS = 6;
  private static final int MAX_WORD_LENGTH = 60;

  private Abstention() {}

  /** Returns the message, with each suggestion on a line of its own. */
  public static String of(
      Language language,
      List<String> unknown,
      Optional<String> mismatch,
      List<String> suggestions) {
    String words =
        language.list(
            unknown.stream()
                .limit(MAX_WORDS)
                .map(Abstention::clipped)
                .map(word -> language.say("\"" + word + "\"", "“" + word + "”")));
    String cause =
        unknown.isEmpty()
            ? mismatch.orElse(
                language.say(
                    "The rules could not fit the words of the question into one meaning.",
                    "规则无法把这个问题理解成一个确定的查询。"))
            : language.say("The rules did not understand " + words + ".", "规则无法理解" + words + "。");
    return suggestions.isEmpty()
        ? cause
        : cause
            + language.say(" They can answer questions such as:", "可以回答的问题例如：")
            + suggestions.stream().map(question -> "\n  " + question).collect(joining());
  }

  private static String clipped(String text) {
    String line = text.replaceAll("[\\s\\p{Cc}]+", " ");
    return line.codePointCount(0, line.length()) <= MAX_WORD_LENGTH
        ? line
        : line.substring(0, line.offsetByCodePoints(0, MAX_WORD_LENGTH)) + "…";
  }
}
