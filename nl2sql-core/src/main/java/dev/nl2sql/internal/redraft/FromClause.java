package dev.nl2sql.internal.redraft;

import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A chain of joins between stored tables, whose conditions can be mended and which can grow. */
final class FromClause {
  private final Schema schema;
  private final Edits edits;
  private final Source whole;
  private final List<Source.Join> joins = new ArrayList<>();
  private final List<Reading> written = new ArrayList<>();
  private final List<Reading> added = new ArrayList<>();

  private FromClause(Schema schema, Edits edits, Source whole) {
    this.schema = schema;
    this.edits = edits;
    this.whole = whole;
  }

  /** Empty if the clause has anything else, whose columns are then unknown. */
  static Optional<FromClause> read(Select select, Schema schema, Edits edits) {
    return Schema.only(select.from())
        .map(whole -> new FromClause(schema, edits, whole))
        .filter(from -> from.collect(from.whole));
  }

  private boolean collect(Source source) {
    if (source instanceof Source.Join join) {
      return join.on() != null
          && join.right() instanceof Source.Named
          && collect(join.left())
          && collect(join.right())
          && joins.add(join);
    } else if (source instanceof Source.Named named) {
      Source.Alias alias = named.alias();
      Name name = alias == null ? named.name() : alias.name();
      return schema
          .table(named.name().text())
          .map(table -> written.add(new Reading(table, edits.written(name.span()), name.text())))
          .orElse(false);
    }
    return false;
  }

  /** The tables that the query named itself. */
  List<Reading> written() {
    return List.copyOf(written);
  }

  List<Reading> readings() {
    return Stream.concat(written.stream(), added.stream()).toList();
  }

  /** Replaces each equation of two columns that is broken, or distrusted, with the keys' way. */
  void followKeys(boolean distrust) {
    for (int i = 0; i < joins.size(); i++) {
      Source.Join join = joins.get(i);
      Reading joined = written.get(i + 1);
      if (join.on() instanceof Expr.Operation on && needsKey(on, distrust)) {
        schema
            .route(written.subList(0, i + 1), table -> table.equals(joined.table()))
            .filter(route -> route.hops().size() == 1 || join.type() == Source.JoinType.INNER)
            .filter(route -> route.hops().size() == 1 || isNew(route.hops().get(0).table()))
            .ifPresent(
                route -> {
                  int last = route.hops().size() - 1;
                  Reading before = add(route.start(), route.hops().subList(0, last), join.left());
                  edits.replace(
                      on.span(), schema.condition(before, route.hops().get(last), joined));
                });
      }
    }
  }

  /** Joins the nearest wanted table, if there is just one way to it. */
  Optional<Reading> join(Predicate<Table> wanted) {
    return schema.route(readings(), wanted).map(route -> add(route.start(), route.hops(), whole));
  }

  private Reading add(Reading start, List<Schema.Hop> hops, Source after) {
    Reading previous = start;
    for (Schema.Hop hop : hops) {
      Reading next = schema.plain(hop.table());
      edits.append(
          after.span(),
          " JOIN " + schema.name(hop.table()) + " ON " + schema.condition(previous, hop, next));
      added.add(next);
      previous = next;
    }
    return previous;
  }

  private boolean isNew(Table table) {
    return readings().stream().noneMatch(reading -> reading.table().equals(table));
  }

  private boolean needsKey(Expr.Operation on, boolean distrust) {
    if (!on.operator().equals("=")
        || !(on.operands().get(0) instanceof Expr.Reference left && left.parts().size() == 2)
        || !(on.operands().get(1) instanceof Expr.Reference right && right.parts().size() == 2)) {
      return false;
    }
    Optional<Table> one = owner(left);
    Optional<Table> other = owner(right);
    return one.isEmpty()
        || other.isEmpty()
        || (distrust
            && !schema.areKeyed(
                one.get(), left.parts().get(1).text(), other.get(), right.parts().get(1).text()));
  }

  private Optional<Table> owner(Expr.Reference reference) {
    return written.stream()
        .filter(reading -> reading.isCalled(reference.parts().get(0).text()))
        .filter(reading -> reading.has(reference.parts().get(1).text()))
        .map(Reading::table)
        .findFirst();
  }
}
