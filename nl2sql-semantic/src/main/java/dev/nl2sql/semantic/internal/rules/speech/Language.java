package dev.nl2sql.semantic.internal.rules.speech;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.rules.domain.Name;
import java.util.Locale;
import java.util.stream.Stream;

/** The language in which the rules reply. */
public enum Language {
  ENGLISH,
  CHINESE;

  /** Returns Chinese for a Chinese locale, and otherwise English. */
  public static Language of(Locale locale) {
    return Wording.isChinese(locale) ? CHINESE : ENGLISH;
  }

  /** Picks the wording for this language. */
  public String say(String english, String chinese) {
    return this == CHINESE ? chinese : english;
  }

  String say(Name name) {
    return say(name.english(), name.chinese());
  }

  String say(Grain grain) {
    return say(
        grain.word(),
        switch (grain) {
          case DAY -> "日";
          case WEEK -> "周";
          case MONTH -> "月";
          case QUARTER -> "季度";
          case YEAR -> "年";
        });
  }

  String list(Stream<String> items) {
    return items.collect(joining(say(", ", "、")));
  }
}
