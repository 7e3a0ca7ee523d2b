package dev.nl2sql.internal.privacy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.nl2sql.internal.text.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sensitive values of one question, and what stands in for each. Thread-safe. */
final class Placeholders {
  /** Letters and digits only, so that SQL, LIKE and JSON all leave one as it is. */
  private static final Pattern PLACEHOLDER = Pattern.compile("(?i)Pii[a-z]{1,20}\\d{6}");

  private static final Pattern LOOKALIKE = Pattern.compile("Pii[A-Z][a-z]{1,19}\\d{3,}");

  private static final int MIN_LENGTH = 2;

  private final Map<String, String> byValue = new HashMap<>();
  private final Map<String, Entry> byPlaceholder = new LinkedHashMap<>();

  /** The spellings to replace, longest first, so that no part of a longer value is left. */
  private final NavigableMap<String, String> bySpelling =
      new TreeMap<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  /** What {@link #restore} has put in, as JSON spells it, and the placeholder that it replaced. */
  private final Map<String, String> restored = new TreeMap<>(bySpelling.comparator());

  /** Returns the placeholder of a value, which is from now on replaced wherever it stands. */
  synchronized String add(String value, String kind, String source) {
    String placeholder = standIn(value, kind, source);
    if (value.strip().length() >= MIN_LENGTH) {
      for (String spelling :
          List.of(value, value.replace("'", "''"), jsonEscaped(value), Texts.oneLine(value))) {
        bySpelling.putIfAbsent(spelling.strip(), placeholder);
      }
    }
    return placeholder;
  }

  /** Returns the placeholder of a value, without looking for the value elsewhere. */
  synchronized String standIn(String value, String kind, String source) {
    return byValue.computeIfAbsent(
        value.toLowerCase(Locale.ROOT),
        unused -> {
          String placeholder;
          do {
            placeholder = "Pii" + kind + ThreadLocalRandom.current().nextInt(100_000, 1_000_000);
          } while (byPlaceholder.putIfAbsent(
                  key(placeholder), new Entry(placeholder, value, source))
              != null);
          return placeholder;
        });
  }

  synchronized boolean isEmpty() {
    return byPlaceholder.isEmpty();
  }

  synchronized String mask(String text) {
    String masked = text;
    for (Map.Entry<String, String> known : bySpelling.entrySet()) {
      masked = WholeWords.replace(masked, known.getKey(), known.getValue());
    }
    return masked;
  }

  /** Puts the values back, each as {@code escape} writes it. What only looks like one stays. */
  synchronized String restore(String text, UnaryOperator<String> escape) {
    return isEmpty()
        ? text
        : PLACEHOLDER
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        restored(found.group()).map(escape).orElse(found.group())));
  }

  private Optional<String> restored(String placeholder) {
    Optional<String> value = valueOf(placeholder);
    value
        .filter(text -> !text.isBlank())
        .ifPresent(text -> restored.put(jsonEscaped(text), placeholder));
    return value;
  }

  /** Undoes {@link #restore} in JSON. Like it, and unlike {@link #mask}, it acts inside words. */
  synchronized String conceal(String json) {
    if (restored.isEmpty()) {
      return json;
    }
    return Pattern.compile(restored.keySet().stream().map(Pattern::quote).collect(joining("|")))
        .matcher(json)
        .replaceAll(found -> requireNonNull(restored.get(found.group())));
  }

  /** Whether a text has what is meant as a placeholder, and is none. */
  synchronized boolean isMiscopiedIn(String text) {
    return LOOKALIKE.matcher(text).results().anyMatch(found -> valueOf(found.group()).isEmpty());
  }

  /** A placeholder that the model put in one case asks for its value in that case. */
  synchronized Optional<String> valueOf(String written) {
    return Optional.ofNullable(byPlaceholder.get(key(written)))
        .map(
            entry ->
                written.equals(key(written))
                    ? entry.value().toLowerCase(Locale.ROOT)
                    : written.equals(written.toUpperCase(Locale.ROOT))
                        ? entry.value().toUpperCase(Locale.ROOT)
                        : entry.value());
  }

  /** The placeholders in a text, each with the column that it was found in, if any. */
  synchronized List<String> legend(String text) {
    return byPlaceholder.values().stream()
        .filter(entry -> text.contains(entry.placeholder()))
        .map(
            entry ->
                entry.placeholder()
                    + (entry.source().isEmpty() ? "" : " (a value of " + entry.source() + ")"))
        .toList();
  }

  static String jsonEscaped(String value) {
    return new String(JsonStringEncoder.getInstance().quoteAsString(value));
  }

  private static String key(String placeholder) {
    return placeholder.toLowerCase(Locale.ROOT);
  }

  private record Entry(String placeholder, String value, String source) {}
}
