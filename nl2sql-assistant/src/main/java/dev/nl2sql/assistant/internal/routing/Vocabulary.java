package dev.nl2sql.assistant.internal.routing;

import dev.nl2sql.internal.text.Singular;
import dev.nl2sql.internal.text.Words;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.FieldOutline;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the names of a user's data in a message, where they are no sign of a route. */
final class Vocabulary {
  /** Stands for a name, so that the words around it keep their pattern. */
  static final String NAME = "xx";

  private static final Pattern HUMP = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");

  private Vocabulary() {}

  /**
   * Returns folded text with each name of a table, column, metric, field or declared value
   * replaced.
   */
  static String withoutNames(String text, UserView view) {
    List<String> named =
        names(view)
            .distinct()
            .map(Vocabulary::spoken)
            .filter(name -> name.length() > 1 && text.contains(name))
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    String rest = text;
    for (String name : named) {
      boolean spaced = !Character.isIdeographic(name.codePointAt(0));
      rest =
          rest.replaceAll(
              spaced
                  ? "(?<![a-z])" + Pattern.quote(name) + "(?:e?s)?(?![a-z])"
                  : Pattern.quote(name),
              spaced ? NAME : " " + NAME + " ");
    }
    return rest;
  }

  static boolean namesMetric(String text, UserView view) {
    return view.semantics().outline().stream()
        .flatMap(Vocabulary::metrics)
        .map(Words::of)
        .anyMatch(Words.of(text)::contains);
  }

  static boolean namesValue(String text, UserView view) {
    return view.semantics().outline().stream()
        .flatMap(Vocabulary::values)
        .map(Words::of)
        .anyMatch(Words.of(text)::contains);
  }

  static String singular(String word) {
    return Singular.withoutS(word, 4);
  }

  private static String spoken(String name) {
    return singular(
        HUMP.matcher(name).replaceAll(" ").toLowerCase(Locale.ROOT).replace('_', ' ').strip());
  }

  private static Stream<String> names(UserView view) {
    List<String> names = new ArrayList<>();
    for (Table table : view.catalog().tables()) {
      names.add(table.name().name());
      table.columns().forEach(column -> names.add(column.name()));
    }
    view.knowledge().tables().forEach(notes -> names.addAll(notes.aliases()));
    for (DatasetOutline dataset : view.semantics().outline()) {
      metrics(dataset).forEach(names::add);
      values(dataset).forEach(names::add);
      for (FieldOutline field : dataset.fields()) {
        names.add(field.name());
        names.addAll(field.aliases());
      }
    }
    return names.stream();
  }

  private static Stream<String> metrics(DatasetOutline dataset) {
    return dataset.metrics().stream()
        .flatMap(metric -> Stream.concat(Stream.of(metric.name()), metric.aliases().stream()));
  }

  private static Stream<String> values(DatasetOutline dataset) {
    return dataset.fields().stream()
        .flatMap(field -> field.values().entrySet().stream())
        .flatMap(value -> Stream.concat(Stream.of(value.getKey()), value.getValue().stream()));
  }
}
