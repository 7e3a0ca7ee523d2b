package dev.nl2sql.semantic.internal.rules.domain;

import dev.nl2sql.semantic.internal.rules.domain.Property.Trait;
import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.semantic.internal.rules.words.Naming.Sort;
import dev.nl2sql.semantic.internal.rules.words.Token;
import dev.nl2sql.sql.Column;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What the name and type of a column tell about it, and the ways in which people say that name. */
final class ColumnSense {
  private final Naming naming;
  private final List<String> stems;
  private final List<String> own;
  private final List<String> tableStems;

  ColumnSense(Naming naming, String name, List<String> tableStems) {
    this.naming = naming;
    this.tableStems = tableStems;
    this.stems = naming.stems(Token.spelledOut(name));
    this.own = withoutTable(stems, tableStems);
  }

  /** A singer's {@code singer_name} is its name. */
  private static List<String> withoutTable(List<String> stems, List<String> table) {
    String whole = String.join("", table);
    if (stems.size() == 1
        && Token.hasHan(whole)
        && stems.get(0).startsWith(whole)
        && !stems.get(0).equals(whole)) {
      return List.of(stems.get(0).substring(whole.length()));
    }
    for (int n = stems.size() - 1; n > 0; n--) {
      String prefix = String.join("", stems.subList(0, n));
      if (prefix.equals(whole)
          || (!table.isEmpty() && prefix.equals(table.get(table.size() - 1)))) {
        return stems.subList(n, stems.size());
      }
    }
    return stems;
  }

  /** The name without its table's. */
  String ownKey() {
    return String.join("", own);
  }

  Property.Type type(Column.Kind kind, boolean isKey) {
    boolean year = stems.stream().anyMatch(stem -> naming.is(Sort.YEAR, stem));
    return switch (kind) {
      case INTEGER, DECIMAL, FLOAT ->
          year
              ? Property.Type.YEAR
              : isKey || endsIn(Sort.KEY) ? Property.Type.IDENTIFIER : Property.Type.NUMBER;
      case DATE, TIMESTAMP -> Property.Type.DATE;
      case TEXT ->
          endsIn(Sort.YEAR)
              ? Property.Type.YEAR
              : isDateByName() ? Property.Type.DATE : Property.Type.TEXT;
      case BOOLEAN, TIME, BINARY, OTHER -> Property.Type.OTHER;
    };
  }

  private boolean isDateByName() {
    return endsIn(Sort.DATE)
        || (stems.size() > 2 && stems.subList(0, 2).equals(List.of("date", "of")));
  }

  Set<Trait> traits(Column.Kind kind, Property.Type type) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (kind == Column.Kind.TEXT || kind == Column.Kind.OTHER) {
      traits.add(Trait.QUOTED);
    }
    if (type == Property.Type.NUMBER && endsIn(Sort.ADDITIVE) && !has(Sort.RATIO)) {
      traits.add(Trait.ADDITIVE);
    }
    if ((type == Property.Type.DATE || type == Property.Type.YEAR) && saysOnlyWhen()) {
      traits.add(Trait.MAIN_DATE);
    }
    if (kind == Column.Kind.INTEGER) {
      traits.add(Trait.WHOLE);
    }
    if (has(Sort.RANK)) {
      traits.add(Trait.RANK);
    }
    if (has(Sort.DIRECTED)) {
      traits.add(Trait.DIRECTED);
    }
    return traits;
  }

  private boolean saysOnlyWhen() {
    return own.stream()
        .allMatch(
            stem ->
                naming.is(Sort.WHEN, stem)
                    || naming.is(Sort.CREATION, stem)
                    || tableStems.stream().anyMatch(word -> Naming.pastForms(word).contains(stem)));
  }

  /** The whole name, then shorter and reordered ones. */
  List<Entry> entries(Property property) {
    List<Entry> entries = new ArrayList<>();
    String whole = String.join("", stems);
    entries.add(new Entry(whole, property, 0, naming.is(Sort.GENERIC, whole)));
    if (!own.equals(stems)) {
      entries.add(new Entry(ownKey(), property, 0, true));
    }
    for (List<String> words : List.of(stems, own)) {
      if (!endsIn(Sort.KEY)) {
        reordered(words).forEach(key -> entries.add(new Entry(key, property, 0, false)));
      }
      if (words.size() > 1 && endsIn(Sort.SUFFIX) && !isQualifiedName(words)) {
        String shorter = String.join("", words.subList(0, words.size() - 1));
        entries.add(new Entry(shorter, property, 1, naming.is(Sort.GENERIC, shorter)));
      }
    }
    if (property.type() != Property.Type.IDENTIFIER && !own.contains("of") && !endsIn(Sort.KEY)) {
      for (int from = 1; from < own.size(); from++) {
        String tail = String.join("", own.subList(from, own.size()));
        if (from < own.size() - 1 || naming.is(Sort.HEAD, tail)) {
          entries.add(new Entry(tail, property, 2, true));
        }
      }
    }
    if (property.isTime()) {
      verbs().forEach(verb -> entries.add(new Entry(verb, property, 1, false)));
    }
    return entries;
  }

  /** Nobody says "first" for a first name. */
  private boolean isQualifiedName(List<String> words) {
    return naming.is(Sort.NAME_PART, words.get(words.size() - 2));
  }

  /** "Birth year" is the "year of birth", and the other way round. */
  private static List<String> reordered(List<String> words) {
    int last = words.size() - 1;
    int of = words.indexOf("of");
    if (of > 0 && of < last) {
      return List.of(
          String.join("", words.subList(of + 1, last + 1)) + String.join("", words.subList(0, of)));
    }
    return last > 0
        ? List.of(words.get(last) + "of" + String.join("", words.subList(0, last)))
        : List.of();
  }

  /** A {@code hire_date} says when someone was "hired". */
  private List<String> verbs() {
    List<String> event = stems.stream().filter(stem -> !naming.is(Sort.WHEN, stem)).toList();
    return event.size() != 1 || stems.size() == 1
        ? List.of()
        : Naming.pastForms(event.get(0)).stream()
            .filter(form -> form.endsWith("ed") || form.equals("birth"))
            .toList();
  }

  private boolean endsIn(Sort sort) {
    if (stems.isEmpty()) {
      return false;
    }
    String last = stems.get(stems.size() - 1);
    return naming.is(sort, last)
        || (Token.hasHan(last) && naming.all(sort).stream().anyMatch(last::endsWith));
  }

  private boolean has(Sort sort) {
    return stems.stream().anyMatch(stem -> naming.is(sort, stem));
  }
}
