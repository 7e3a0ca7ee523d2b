package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes one SELECT. Engines disagree on where an alias can be used and on whether it hides a
 * column, so aliases are replaced by their expressions and contested columns are qualified.
 */
final class SelectWriter {
  private final Translator translator;
  private final Select select;
  private final Scope outer;

  /** The select list as it is written. */
  private final List<String> items = new ArrayList<>();

  /** The result's columns under the names that the query gives them. */
  private final List<Output> outputs = new ArrayList<>();

  private final Set<String> groupingKeys = new HashSet<>();
  private final Set<String> groupingColumns = new HashSet<>();

  SelectWriter(Translator translator, Select select, Scope outer) {
    this.translator = translator;
    this.select = select;
    this.outer = outer;
  }

  Rows write(List<Query.SortKey> orderBy, Layout layout, List<Name> names) {
    if (!select.distinctOn().isEmpty() || select.qualify() != null) {
      throw Untranslatable.notPortable(select.qualify() != null ? "QUALIFY" : "DISTINCT ON");
    }
    boolean padded =
        select.from().stream().anyMatch(SourceWriter::hasOuterJoin)
            || select.groupBy().stream().anyMatch(SelectWriter::isSubtotal);
    SourceWriter sources = new SourceWriter(translator, outer, layout, padded);
    SourceWriter.From from = sources.write(select.from());
    Set<String> contested = contested(names);
    contested.addAll(sources.sharedColumns());
    Scope scope = outer.inner(from.relations(), from.columns(), contested);
    String groupBy = groupBy(select.groupBy(), scope);
    Scope grouped = scope.groupedBy(new Scope.Grouping(groupingKeys, lostColumns(scope)));
    select
        .items()
        .forEach(
            item ->
                item(item, grouped, !names.isEmpty() || !sources.sharedColumns().isEmpty(), names));
    List<Output> columns = translator.queries.renamed(outputs, names);
    Scope aliased = grouped.withAliases(outputs);

    StringJoiner text = new StringJoiner(layout.separator);
    text.add((select.distinct() ? "SELECT DISTINCT " : "SELECT ") + String.join(", ", items));
    add(text, "FROM ", from.text());
    add(text, "WHERE ", condition(select.where(), scope));
    add(text, "GROUP BY ", groupBy);
    add(text, "HAVING ", condition(select.having(), aliased));
    add(
        text,
        "WINDOW ",
        select.windows().stream()
            .map(window -> translator.calls.window(window, grouped))
            .collect(Collectors.joining(", ")));
    add(text, "ORDER BY ", translator.sorting.ofSelect(orderBy, aliased, columns));
    return new Rows(text.toString(), columns);
  }

  private static void add(StringJoiner text, String keyword, String clause) {
    if (!clause.isEmpty()) {
      text.add(keyword + clause);
    }
  }

  private String condition(@Nullable Expr condition, Scope scope) {
    return condition == null ? "" : translator.expressions.write(condition, scope).text();
  }

  private Set<String> lostColumns(Scope scope) {
    boolean grouped = !select.groupBy().isEmpty() || select.having() != null;
    return scope.columns().stream()
        .map(Output::key)
        .filter(key -> grouped && !groupingColumns.contains(key))
        .collect(Collectors.toSet());
  }

  private Set<String> contested(List<Name> names) {
    Set<String> keys = new HashSet<>();
    names.forEach(name -> keys.add(name.key()));
    for (Select.Item item : select.items()) {
      Name alias = item.alias();
      boolean itself =
          alias != null
              && item.value() instanceof Expr.Reference column
              && column.parts().size() == 1
              && column.parts().get(0).key().equals(alias.key());
      if (alias != null && !itself) {
        keys.add(alias.key());
      }
    }
    return keys;
  }

  private void item(Select.Item item, Scope scope, boolean expandStars, List<Name> names) {
    if (item.value() instanceof Expr.Star star) {
      star(star, scope, expandStars, names);
      return;
    }
    Sql value = translator.expressions.whole(item.value(), scope);
    Name alias = item.alias();
    if (alias != null) {
      output(new Output(alias.key(), translator.target.column(alias.text()), value), names);
    } else if (item.value().bare() instanceof Expr.Reference reference) {
      output(scope.find(reference.parts()).withValue(value), names);
    } else {
      output(new Output("", "", value), names);
    }
  }

  private void star(Expr.Star star, Scope scope, boolean expand, List<Name> names) {
    if (!star.excluded().isEmpty() || !star.replaced().isEmpty()) {
      throw Untranslatable.notPortable("EXCLUDE or REPLACE after a star");
    }
    List<Name> qualifier = star.qualifier();
    Scope.Relation relation =
        qualifier.isEmpty() ? null : scope.relation(qualifier.get(qualifier.size() - 1));
    List<Output> columns = relation == null ? scope.columns() : relation.columns();
    if (!expand) {
      items.add(relation == null ? "*" : relation.name() + ".*");
      outputs.addAll(columns);
    } else if (columns.stream().anyMatch(column -> column.key().isEmpty())) {
      throw new Untranslatable("Give an alias to each column that this star stands for.");
    } else {
      columns.forEach(column -> output(column, names));
    }
  }

  private void output(Output column, List<Name> names) {
    String name =
        outputs.size() < names.size()
            ? translator.target.column(names.get(outputs.size()).text())
            : column.name();
    String value = column.value().text();
    boolean labelled =
        name.isEmpty()
            || (column.value().stored()
                && (value.equals(name) || value.endsWith("." + name))
                && !value.contains("(")
                && !value.startsWith("CASE "));
    items.add(
        labelled || (value.equals(name) && column.value().constant() == null)
            ? value
            : value + " AS " + name);
    outputs.add(column);
  }

  private static boolean isSubtotal(Expr key) {
    return key instanceof Expr.Operation operation
        && Set.of("ROLLUP", "CUBE", "GROUPING SETS").contains(operation.operator());
  }

  private String groupBy(List<Expr> keys, Scope scope) {
    return keys.stream()
        .map(key -> translator.at(key, () -> groupingKey(key, scope)))
        .collect(Collectors.joining(", "));
  }

  private String groupingKey(Expr key, Scope scope) {
    if (key instanceof Expr.Operation group
        && (isSubtotal(key) || group.operator().equals("ROW"))) {
      Sql keys = Sql.word(groupBy(group.operands(), scope));
      return isSubtotal(key)
          ? translator.target.clause(
              Names.lower(group.operator()).replace(' ', '_'), group.operator(), keys)
          : "(" + keys.text() + ")";
    }
    Expr meant = selected(key.bare(), scope).bare();
    Sql value = translator.expressions.write(meant, scope);
    if (value.constant() != null || value.equals(Sql.NULL)) {
      // A bare number would be read as a position, and other literals are refused.
      return "CASE WHEN 1 = 1 THEN " + value.text() + " END";
    } else if (meant instanceof Expr.Reference column) {
      groupingColumns.add(column.parts().get(column.parts().size() - 1).key());
    } else {
      groupingKeys.add(value.text());
    }
    return value.text();
  }

  /** Returns the expression that a position or an alias stands for. A column hides an alias. */
  private Expr selected(Expr key, Scope scope) {
    if (key instanceof Expr.Literal literal && literal.token().kind() == Token.Kind.NUMBER) {
      int index = Sorting.index(translator.expressions.write(key, scope), select.items().size());
      if (select.items().subList(0, index + 1).stream()
          .anyMatch(item -> item.value() instanceof Expr.Star)) {
        throw Untranslatable.notPortable("Grouping by a position after a star");
      }
      return select.items().get(index).value();
    } else if (key instanceof Expr.Reference name
        && name.parts().size() == 1
        && !scope.hasColumn(name.parts().get(0).key())) {
      for (Select.Item item : select.items()) {
        Name alias = item.alias();
        if (alias != null && alias.key().equals(name.parts().get(0).key())) {
          return item.value();
        }
      }
    }
    return key;
  }
}
