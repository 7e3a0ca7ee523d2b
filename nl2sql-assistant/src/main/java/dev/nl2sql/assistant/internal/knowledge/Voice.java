package dev.nl2sql.assistant.internal.knowledge;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Wording;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes in the asker's language. */
public record Voice(Locale language) {
  private static final int MAX_NAMES = 12;

  /** Returns one of two texts, with its {@code %s} filled in. */
  public String say(String english, String chinese, Object... parts) {
    return new Wording(english, chinese).in(language).formatted(parts);
  }

  /** Whether the asker writes Chinese. */
  public boolean isChinese() {
    return Wording.isChinese(language);
  }

  /** Joins items with commas. */
  public String list(List<String> items) {
    return String.join(say(", ", "、"), items);
  }

  /** Joins the sentences that are not empty. */
  public String sentences(List<String> sentences) {
    return sentences.stream()
        .filter(each -> !each.isBlank())
        .reduce((before, next) -> before + (before.endsWith("。") ? "" : " ") + next)
        .orElse("");
  }

  /** Returns what people would call a thing: a name in their language, if it has one. */
  public String name(String name, List<String> aliases) {
    return Stream.concat(Stream.of(name), aliases.stream())
        .filter(each -> Keywords.isChinese(each) == isChinese())
        .findFirst()
        .orElse(name)
        .replace('_', ' ');
  }

  /** Puts at most {@code limit} items on lines of their own, and counts the rest. */
  public <T> String bullets(List<T> items, int limit, Function<T, String> line) {
    String lines =
        items.stream().limit(limit).map(item -> "\n- " + line.apply(item)).collect(joining());
    return items.size() <= limit
        ? lines
        : lines + "\n" + say("… and %s more.", "……另有 %s 个。", items.size() - limit);
  }

  /** Returns "name: text", or the name alone. */
  public String labelled(String name, String text) {
    return text.isBlank() ? name : say("%s: %s", "%s：%s", name, Texts.oneLine(text));
  }

  /** A sentence about the first items of a list; empty if the list is. */
  public String aboutSome(String english, String chinese, List<String> items) {
    String some = list(items.stream().limit(MAX_NAMES).toList());
    return items.isEmpty()
        ? ""
        : say(english, chinese, items.size() > MAX_NAMES ? say("%s and more", "%s等", some) : some);
  }
}
