package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one FROM clause. Joins by name become ON conditions, which all engines read alike. */
final class SourceWriter {
  /** A part of the clause, with its relations and the columns that a star stands for. */
  record From(String text, List<Scope.Relation> relations, List<Output> columns) {
    static final From NOTHING = new From("", List.of(), List.of());

    From plus(String separator, From other) {
      return new From(
          text.isEmpty() ? other.text : text + separator + other.text,
          Stream.concat(relations.stream(), other.relations.stream()).toList(),
          Stream.concat(columns.stream(), other.columns.stream()).toList());
    }
  }

  private final Translator translator;
  private final Scope outer;
  private final Layout layout;
  private final boolean padded;
  private final Set<String> shared = new HashSet<>();

  /** With {@code padded}, an outer join or a subtotal may put NULL in any column. */
  SourceWriter(Translator translator, Scope outer, Layout layout, boolean padded) {
    this.translator = translator;
    this.outer = outer;
    this.layout = layout;
    this.padded = padded;
  }

  static boolean hasOuterJoin(Source source) {
    return source instanceof Source.Join join
        && (join.type() != Source.JoinType.INNER
            || hasOuterJoin(join.left())
            || hasOuterJoin(join.right()));
  }

  /** Returns the keys of the columns that were joined by name. */
  Set<String> sharedColumns() {
    return Set.copyOf(shared);
  }

  From write(List<Source> sources) {
    From from = From.NOTHING;
    for (Source source : sources) {
      // SQLite binds a comma as tightly as JOIN.
      from =
          from.plus(
              ", ",
              from.text().isEmpty() || !hasOuterJoin(source)
                  ? source(source, from)
                  : enclosed(source, from));
    }
    return from;
  }

  private From enclosed(Source source, From before) {
    From from = source(source, before);
    return source instanceof Source.Join
        ? new From("(" + from.text() + ")", from.relations(), from.columns())
        : from;
  }

  private From source(Source source, From before) {
    return translator.at(
        source,
        () -> {
          if (source instanceof Source.Named named) {
            return named(named);
          } else if (source instanceof Source.Derived derived) {
            return derived(derived, before);
          } else if (source instanceof Source.Join join) {
            return join(join, before);
          }
          throw Untranslatable.notPortable(
              source instanceof Source.Aliased ? "An alias for a join" : "A function in FROM");
        });
  }

  private From named(Source.Named node) {
    Source.Alias alias = node.alias();
    if (alias != null && !alias.columns().isEmpty()) {
      throw Untranslatable.notPortable("A list of columns after a table's alias");
    }
    Target target = translator.target;
    Table table = translator.table(node).orElse(null);
    Scope.Relation relation =
        table == null ? outer.commonTables().get(node.name().key()) : stored(table);
    if (relation == null) {
      throw Untranslatable.notPortable("This use of " + node.name().text());
    }
    String text =
        table == null
            ? relation.name()
            : target.dialect().tableName(table.name(), translator.catalog);
    if (alias == null) {
      return relation(text, node.name().key(), relation.name(), relation.columns());
    }
    String name = target.local(alias.name().text());
    return relation(text + " " + name, alias.name().key(), name, relation.columns());
  }

  private Scope.Relation stored(Table table) {
    List<Output> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      String name = translator.target.column(column.name());
      boolean nullable =
          column.isNullable()
              || translator.masked.test(new ColumnName(table.name(), column.name()));
      columns.add(
          new Output(
              Names.lower(column.name()),
              name,
              new Sql(name, Precedence.ATOM, column.kind(), nullable, true, null)));
    }
    return new Scope.Relation("", translator.target.column(table.name().name()), columns);
  }

  private From derived(Source.Derived derived, From before) {
    Source.Alias alias = derived.alias();
    String lateral = derived.lateral() ? translator.target.clause("lateral", "LATERAL") + " " : "";
    Rows rows =
        translator.queries.query(
            derived.query(),
            derived.lateral() ? scope(before) : outer,
            Layout.INLINE,
            alias == null ? List.of() : alias.columns());
    String name =
        alias == null ? translator.freshAlias() : translator.target.local(alias.name().text());
    return relation(
        lateral + "(" + rows.text() + ") " + name,
        alias == null ? "" : alias.name().key(),
        name,
        rows.columns());
  }

  private From relation(String text, String key, String name, List<Output> columns) {
    List<Output> qualified =
        columns.stream()
            .map(
                column ->
                    column.withValue(
                        column
                            .value()
                            .named(name + "." + column.name())
                            .withNullable(padded || column.value().nullable())))
            .toList();
    return new From(text, List.of(new Scope.Relation(key, name, qualified)), qualified);
  }

  private From join(Source.Join join, From before) {
    From left = source(join.left(), before);
    From right = enclosed(join.right(), before.plus("", left));
    Expr on = join.on();
    boolean byName = join.natural() || !join.using().isEmpty();
    String keyword =
        switch (join.type()) {
          case INNER -> on == null && !byName ? "CROSS JOIN" : "JOIN";
          case LEFT -> "LEFT JOIN";
          case RIGHT -> translator.target.clause("right_join", "RIGHT JOIN");
          case FULL -> translator.target.clause("full_join", "FULL JOIN");
          case SEMI, ANTI, ASOF -> throw Untranslatable.notPortable(join.type() + " JOIN");
        };
    From both = left.plus(layout.separator + keyword + " ", right);
    if (byName) {
      return joinByName(join, left, right, both);
    } else if (on == null && join.type() != Source.JoinType.INNER) {
      throw new Untranslatable("An outer join needs an ON condition.");
    }
    String condition =
        on == null ? "" : " ON " + translator.expressions.write(on, scope(both)).text();
    return new From(both.text() + condition, both.relations(), both.columns());
  }

  private From joinByName(Source.Join join, From left, From right, From both) {
    List<String> keys =
        join.natural()
            ? left.columns().stream().map(Output::key).filter(key -> !key.isEmpty()).toList()
            : join.using().stream().map(Name::key).toList();
    List<Output> columns = new ArrayList<>();
    List<Output> others = new ArrayList<>(both.columns());
    List<Sql> conditions = new ArrayList<>();
    for (String key : keys) {
      Output one = withKey(left, key);
      Output other = withKey(right, key);
      if (one != null && other != null) {
        shared.add(key);
        conditions.add(translator.comparisons.compare("=", one.value(), other.value()));
        others.removeAll(List.of(one, other));
        Output either =
            one.withValue(
                translator.functions.write("coalesce", List.of(one.value(), other.value())));
        columns.add(
            join.type() == Source.JoinType.FULL
                ? either
                : join.type() == Source.JoinType.RIGHT ? other : one);
      }
    }
    if (conditions.isEmpty()) {
      throw new Untranslatable(
          "The two sides of this join share no column; write ON or CROSS JOIN.");
    }
    columns.addAll(others);
    return new From(
        both.text() + " ON " + translator.comparisons.connect("AND", conditions).text(),
        both.relations(),
        columns);
  }

  private static @Nullable Output withKey(From from, String key) {
    return from.columns().stream()
        .filter(column -> column.key().equals(key))
        .findFirst()
        .orElse(null);
  }

  /** SQLite lets a condition see later tables too, so its columns are always qualified. */
  private Scope scope(From from) {
    return outer.inner(
        from.relations(),
        from.columns(),
        from.columns().stream().map(Output::key).collect(Collectors.toSet()));
  }
}
