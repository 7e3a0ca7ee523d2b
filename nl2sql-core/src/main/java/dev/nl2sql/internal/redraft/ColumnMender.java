package dev.nl2sql.internal.redraft;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Gives each column of one SELECT to the table that has it. */
final class ColumnMender {
  private static final Pattern WORD_BREAK = Pattern.compile("[_ ]+|(?<=\\p{Ll})(?=\\p{Lu})");

  private record Home(Reading reading, String column) {}

  private final Schema schema;
  private final Edits edits;
  private final FromClause from;
  private final List<Reading> outer;

  ColumnMender(Schema schema, Edits edits, FromClause from, List<Reading> outer) {
    this.schema = schema;
    this.edits = edits;
    this.from = from;
    this.outer = outer;
  }

  void mend(Select select, List<Query.SortKey> order) {
    // A join would widen the star.
    boolean mayJoin =
        select.items().stream()
            .noneMatch(
                item -> item.value() instanceof Expr.Star star && star.qualifier().isEmpty());
    List<Expr.Reference> references = new ArrayList<>();
    Node.all(select.children(), order).forEach(child -> collect(child, references));
    references.removeIf(reference -> edits.covers(reference.span()) || isAlias(reference, select));
    List<Optional<Home>> homes =
        references.stream().map(reference -> home(reference, mayJoin)).toList();
    // Only now is it known which tables were added, and so which bare names have become ambiguous.
    for (int i = 0; i < references.size(); i++) {
      Expr.Reference reference = references.get(i);
      homes.get(i).ifPresent(home -> rewrite(reference, home));
    }
  }

  private static void collect(Node node, List<Expr.Reference> references) {
    if (node instanceof Expr.Reference reference && reference.parts().size() <= 2) {
      references.add(reference);
    } else if (!(node instanceof Query)) {
      node.children().forEach(child -> collect(child, references));
    }
  }

  private static boolean isAlias(Expr.Reference reference, Select select) {
    return reference.parts().size() == 1
        && select.items().stream()
            .filter(item -> item.span().end() <= reference.span().start())
            .map(Select.Item::alias)
            .anyMatch(alias -> alias != null && alias.text().equalsIgnoreCase(column(reference)));
  }

  /** Empty where the reference is to be left as it is. */
  private Optional<Home> home(Expr.Reference reference, boolean mayJoin) {
    String column = column(reference);
    List<Reading> meant = meant(reference, from.written());
    List<Reading> owners = meant.stream().filter(reading -> reading.has(column)).toList();
    if (!owners.isEmpty()) {
      return alike(owners, column);
    } else if (meant(reference, outer).stream().anyMatch(reading -> reading.has(column))) {
      return Optional.empty();
    }
    Optional<Table> named =
        qualifier(reference)
            .filter(unused -> meant.isEmpty())
            .flatMap(schema::table)
            .filter(table -> table.column(column).isPresent());
    Predicate<Table> fits =
        table -> named.map(table::equals).orElse(table.column(column).isPresent());
    List<Reading> others =
        from.readings().stream().filter(reading -> fits.test(reading.table())).toList();
    if (!others.isEmpty()) {
      return alike(others, column);
    }
    return longerName(meant, column)
        .or(
            () ->
                mayJoin
                    ? from.join(fits).map(reading -> new Home(reading, column))
                    : Optional.empty());
  }

  /** Of several tables that have a column, any will do if a key makes its values the same. */
  private Optional<Home> alike(List<Reading> owners, String column) {
    Reading first = owners.get(0);
    return owners.stream()
            .skip(1)
            .allMatch(other -> schema.areKeyed(first.table(), column, other.table(), column))
        ? Optional.of(new Home(first, column))
        : Optional.empty();
  }

  /** The one column whose name has all the written words, as {@code pet_age} has {@code age}. */
  private static Optional<Home> longerName(List<Reading> readings, String written) {
    List<Home> homes = new ArrayList<>();
    for (Reading reading : readings) {
      for (Column column : reading.table().columns()) {
        if (words(column.name()).containsAll(words(written))) {
          homes.add(new Home(reading, column.name()));
        }
      }
    }
    return Schema.only(homes);
  }

  private void rewrite(Expr.Reference reference, Home home) {
    List<Reading> owners =
        meant(reference, from.readings()).stream()
            .filter(reading -> reading.has(column(reference)))
            .toList();
    if (!owners.equals(List.of(home.reading()))) {
      String stored = home.reading().table().column(home.column()).orElseThrow().name();
      edits.replace(
          reference.span(),
          from.readings().size() == 1 && reference.parts().size() == 1
              ? schema.column(stored)
              : schema.column(home.reading(), stored));
    }
  }

  private static List<Reading> meant(Expr.Reference reference, List<Reading> readings) {
    return readings.stream()
        .filter(reading -> qualifier(reference).map(reading::isCalled).orElse(true))
        .toList();
  }

  private static Optional<String> qualifier(Expr.Reference reference) {
    return reference.parts().size() == 2
        ? Optional.of(reference.parts().get(0).text())
        : Optional.empty();
  }

  private static String column(Expr.Reference reference) {
    List<Name> parts = reference.parts();
    return parts.get(parts.size() - 1).text();
  }

  private static List<String> words(String name) {
    return WORD_BREAK.splitAsStream(name).map(word -> word.toLowerCase(Locale.ROOT)).toList();
  }
}
