package dev.nl2sql.semantic.internal.rules.lattice;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Limits;
import dev.nl2sql.QueryResult;
import dev.nl2sql.semantic.internal.rules.domain.Domain;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Referent;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.view.UserView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Asks the database, as the user, whether words that mean nothing so far are stored values. One
 * question has a small budget of time for this. Not thread-safe.
 */
public final class ValueProbes {
  private static final int MAX_UNKNOWN_TOKENS = 10;
  private static final int MAX_COLUMNS = 80;
  private static final int MAX_WINDOW = 8;
  private static final int MAX_MARGIN = 3;
  private static final Duration BUDGET = Duration.ofSeconds(5);
  private static final int MAX_ROWS = 50;

  private final UserView view;
  private final Naming naming;
  private Duration left = BUDGET;

  /** Starts the budget. */
  public ValueProbes(UserView view, Naming naming) {
    this.view = view;
    this.naming = naming;
  }

  /** Adds the declared values that the text mentions and that this user turns out to see. */
  public void confirm(String text, KnownValues known) {
    String question = naming.key(text);
    known
        .unconfirmed()
        .forEach(
            (property, values) ->
                values.forEach(
                    (stored, names) -> {
                      boolean mentioned =
                          Stream.concat(Stream.of(stored), names.stream())
                              .map(naming::key)
                              .anyMatch(question::contains);
                      if (mentioned
                          && !property.is(Property.Trait.PRIVATE)
                          && property
                              .column()
                              .filter(column -> holds(column, stored))
                              .isPresent()) {
                        known.add(property, stored, names);
                      }
                    }));
  }

  /** Adds the values that the unknown words spell, but only if every column could be searched. */
  public void search(
      Lattice lattice, List<Referent> named, List<Domain> domains, KnownValues known) {
    BitSet unknown = lattice.unknown();
    List<ColumnName> columns = nearbyColumns(named, domains);
    if (unknown.cardinality() > MAX_UNKNOWN_TOKENS || columns.size() > MAX_COLUMNS) {
      return;
    }
    List<String> texts = candidates(lattice, unknown);
    if (texts.isEmpty()) {
      return;
    }
    Map<ColumnName, List<String>> found = new LinkedHashMap<>();
    for (ColumnName column : columns) {
      Optional<List<String>> values = find(column, texts);
      if (values.isEmpty()) {
        return;
      }
      found.put(column, values.get());
    }
    found.forEach((column, values) -> values.forEach(value -> known.add(column, value, List.of())));
  }

  /** A value may have known words in it, as "Sales Manager" does. */
  private static List<String> candidates(Lattice lattice, BitSet unknown) {
    Set<String> texts = new LinkedHashSet<>();
    for (int at : unknown.stream().toArray()) {
      for (int from = Math.max(0, at - MAX_MARGIN); from <= at; from++) {
        for (int to = at + 1;
            to
                <= Math.min(
                    lattice.size(),
                    Math.min(from + MAX_WINDOW, unknown.nextClearBit(at) + MAX_MARGIN));
            to++) {
          texts.add(lattice.typed(from, to).replace('’', '\''));
        }
      }
    }
    lattice
        .edges()
        .filter(edge -> edge.meaning() instanceof String)
        .forEach(edge -> texts.add((String) edge.meaning()));
    return texts.stream().filter(text -> text.indexOf('\0') < 0).toList();
  }

  /** The text columns of what the question names, and of the tables next to those. */
  private static List<ColumnName> nearbyColumns(List<Referent> named, List<Domain> domains) {
    List<ColumnName> columns = new ArrayList<>();
    for (Domain domain : domains) {
      List<Referent> own =
          named.stream().filter(referent -> referent.domain().equals(domain.name())).toList();
      List<Thing> things =
          own.stream()
              .flatMap(
                  r ->
                      r instanceof Thing t
                          ? Stream.of(t)
                          : r instanceof Property p ? Stream.of(p.owner()) : Stream.empty())
              .distinct()
              .toList();
      domain.properties().stream()
          .filter(p -> p.type() == Property.Type.TEXT && !p.is(Property.Trait.PRIVATE))
          .filter(
              p ->
                  domain.isDeclared()
                      ? !own.isEmpty()
                      : things.stream().anyMatch(thing -> domain.reaches(thing, p.owner())))
          .forEach(p -> p.column().ifPresent(columns::add));
    }
    return columns.stream().distinct().toList();
  }

  private Optional<List<String>> find(ColumnName column, List<String> texts) {
    String name = view.dialect().quote(column.column());
    // SQLite's LOWER leaves accented capitals alone, so the text is also tried as it was typed.
    String typed = texts.stream().map(view.dialect()::literal).collect(joining(", "));
    String lower =
        texts.stream()
            .map(text -> text.toLowerCase(Locale.ROOT))
            .distinct()
            .map(view.dialect()::literal)
            .collect(joining(", "));
    return select(
        column,
        "LOWER(" + name + ") IN (" + lower + ") OR " + name + " IN (" + typed + ")",
        MAX_ROWS);
  }

  private boolean holds(ColumnName column, String stored) {
    String condition =
        view.dialect().quote(column.column()) + " = " + view.dialect().literal(stored);
    return select(column, condition, 1).filter(found -> !found.isEmpty()).isPresent();
  }

  /**
   * Whether a column's dates compare as dates. SQLite, and any text column, takes whatever it is
   * given.
   */
  public boolean holdsRealDates(ColumnName column) {
    boolean text =
        view.catalog()
            .table(column.table())
            .flatMap(table -> table.column(column.column()))
            .filter(c -> c.kind() == Column.Kind.TEXT)
            .isPresent();
    return (!text && !view.dialect().name().equals(Dialect.sqlite().name()))
        || select(column, view.dialect().quote(column.column()) + " IS NOT NULL", 20)
            .filter(
                values ->
                    values.stream()
                        .allMatch(value -> value.matches("\\d{4}-\\d\\d-\\d\\d([ T].*)?")))
            .isPresent();
  }

  /** Whether a column is known to hold NULL. */
  public boolean holdsNull(ColumnName column) {
    return select(column, view.dialect().quote(column.column()) + " IS NULL", 1)
        .filter(found -> !found.isEmpty())
        .isPresent();
  }

  /** Whether the first values of a text column are numbers of different widths. */
  public boolean holdsNumbers(ColumnName column) {
    List<String> values =
        select(column, view.dialect().quote(column.column()) + " IS NOT NULL", 20)
            .orElse(List.of());
    return values.stream().allMatch(value -> value.matches("-?\\d+(\\.\\d+)?"))
        && values.stream().map(value -> (value + ".").indexOf('.')).distinct().count() > 1;
  }

  /** Whether a query's first two rows agree in their first column, and differ in another. */
  public boolean startsWithTie(String sql) {
    return probe(sql, 2)
        .map(QueryResult::rows)
        .filter(rows -> rows.size() == 2 && !rows.get(0).equals(rows.get(1)))
        .filter(rows -> Objects.equals(rows.get(0).get(0), rows.get(1).get(0)))
        .isPresent();
  }

  private Optional<List<String>> select(ColumnName column, String condition, int rows) {
    Dialect dialect = view.dialect();
    String sql =
        "SELECT DISTINCT "
            + dialect.quote(column.column())
            + " FROM "
            + dialect.tableName(column.table(), view.catalog())
            + " WHERE "
            + condition;
    return probe(dialect.limit(sql, rows), rows)
        .map(result -> result.rows().stream().map(row -> String.valueOf(row.get(0))).toList());
  }

  private Optional<QueryResult> probe(String sql, int rows) {
    if (left.toMillis() < 1) {
      return Optional.empty();
    }
    long start = System.nanoTime();
    Optional<QueryResult> found =
        view.probe(sql, Limits.defaults().withMaxRows(rows).withTimeout(left));
    left = left.minusNanos(System.nanoTime() - start);
    return found;
  }
}
