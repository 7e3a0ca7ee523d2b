package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Resolves the sources and joins of a FROM clause. */
final class FromResolver {
  private final Resolver resolver;

  FromResolver(Resolver resolver) {
    this.resolver = resolver;
  }

  /** Join conditions that can see the whole clause are left in {@code deferred} for the caller. */
  From resolve(List<Source> sources, Scope outer, List<Consumer<Scope>> deferred) {
    From from = From.NOTHING;
    for (Source source : sources) {
      from = from.plus(source(source, outer, from, deferred));
      resolver.spend(from.columns().size() + (long) from.relations().size());
    }
    return from;
  }

  private From source(Source source, Scope outer, From before, List<Consumer<Scope>> deferred) {
    if (source instanceof Source.Named named) {
      return From.of(resolver.tables.resolve(named, outer));
    } else if (source instanceof Source.Derived derived) {
      boolean lateral = derived.lateral() || resolver.has(SqlFeature.IMPLICIT_LATERAL);
      QueryResolver.Result result =
          resolver.queries.query(derived.query(), lateral ? outer.inner(before) : outer);
      return From.of(derived(result.fields(), result.broken(), derived.alias()));
    } else if (source instanceof Source.TableFunction function) {
      return From.of(function(function, outer.inner(before)));
    }
    resolver.enter(source);
    From from =
        source instanceof Source.Aliased aliased
            ? aliased(aliased, outer, before)
            : join((Source.Join) source, outer, before, deferred);
    resolver.leave();
    return from;
  }

  private From aliased(Source.Aliased aliased, Scope outer, From before) {
    List<Consumer<Scope>> conditions = new ArrayList<>();
    From inner = source(aliased.source(), outer, before, conditions);
    conditions.forEach(condition -> condition.accept(outer.inner(inner)));
    inner.columns().forEach(resolver::read);
    return From.of(derived(inner.columns(), inner.isBroken(), aliased.alias()));
  }

  /** Returns the relation that a subquery's columns make under an alias. */
  Relation derived(List<Field> columns, boolean broken, Source.@Nullable Alias alias) {
    resolver.spend(20L * columns.size());
    List<Field> fields = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    for (Field field : renamed(columns, alias, broken)) {
      boolean shadowed = !keys.add(field.key()) && resolver.has(SqlFeature.DUPLICATE_COLUMN_NAMES);
      fields.add(
          shadowed
              ? new Field(field.label(), "", field.lineage(), field.origin(), null)
              : field.exported());
    }
    return new Relation(alias == null ? null : alias.name(), fields, null, broken);
  }

  List<Field> renamed(List<Field> fields, Source.@Nullable Alias alias, boolean broken) {
    if (alias == null || alias.columns().isEmpty()) {
      return fields;
    }
    List<Name> names = alias.columns();
    if (names.size() > fields.size() && !broken) {
      resolver.report(
          Violation.Kind.SYNTAX_ERROR,
          alias.name().span(),
          () ->
              alias.name().text()
                  + " has "
                  + fields.size()
                  + " columns but "
                  + names.size()
                  + " names for them.");
    }
    List<Field> renamed = new ArrayList<>(fields);
    for (int i = 0; i < Math.min(names.size(), fields.size()); i++) {
      renamed.set(i, fields.get(i).named(names.get(i)));
    }
    return renamed;
  }

  private Relation function(Source.TableFunction function, Scope scope) {
    Expr.Call call = function.call();
    Source.Alias alias = function.alias();
    Name name =
        alias != null
            ? alias.name()
            : new Name(call.name(), resolver.key(call.name()), call.span().start());
    Set<ColumnName> lineage = new LinkedHashSet<>();
    call.children()
        .forEach(argument -> lineage.addAll(resolver.expressions.resolve(argument, scope)));
    resolver.resolution.functions.add(call.name());
    List<String> declared = resolver.dialect.tableFunctions().get(call.name());
    if (declared == null
        && !resolver.trusted
        && !resolver.vocabulary.extraFunctions().contains(call.name())) {
      resolver.report(
          Violation.Kind.FUNCTION_NOT_ALLOWED,
          call.span(),
          () ->
              "The function "
                  + call.name()
                  + " is not allowed in FROM; read from the listed tables.");
      return new Relation(name, List.of(), null, true);
    }
    List<Field> fields = new ArrayList<>();
    List<Name> given = alias == null ? List.of() : alias.columns();
    if (declared != null && !declared.isEmpty()) {
      declared.forEach(column -> fields.add(Field.computed(column, resolver.key(column), lineage)));
    } else {
      fields.add(Field.computed(name.text(), name.key(), lineage));
      if (given.isEmpty() && resolver.has(SqlFeature.WHOLE_ROW_REFERENCES)) {
        // Were the column named otherwise, PostgreSQL would take f.f for the call f(f).
        String written = resolver.dialect.quote(name.key());
        resolver.resolution.text.append(
            function.span(), (alias == null ? " " + written : "") + "(" + written + ")");
      }
    }
    // How many columns UNNEST yields depends on types, which only the engine knows.
    while (fields.size() < given.size() - (function.ordinality() ? 1 : 0)) {
      fields.add(Field.computed("", "", lineage));
    }
    if (function.ordinality()) {
      fields.add(Field.computed("ordinality", "ordinality", Set.of()));
    }
    return new Relation(name, renamed(fields, alias, false), null, false);
  }

  private From join(Source.Join join, Scope outer, From before, List<Consumer<Scope>> deferred) {
    From left = source(join.left(), outer, before, deferred);
    From right = source(join.right(), outer, before.plus(left), deferred);
    From both = left.plus(right);
    resolver.spend(2L * both.columns().size() + before.columns().size());
    List<TableUse> restricted =
        switch (join.type()) {
          case INNER, SEMI -> both.uses();
          case LEFT, ANTI -> right.uses();
          case RIGHT -> left.uses();
          case FULL, ASOF -> List.of();
        };
    Expr on = join.on();
    if (on != null) {
      Consumer<Scope> condition =
          scope -> {
            resolver.expressions.resolve(on, scope);
            new Conditions(resolver.resolution).restrict(on, restricted, scope.from().uses());
          };
      if (resolver.has(SqlFeature.FLAT_JOINS)) {
        deferred.add(condition);
      } else {
        condition.accept(
            (resolver.has(SqlFeature.IMPLICIT_LATERAL) ? outer.inner(before) : outer).inner(both));
      }
    }
    From joined =
        join.natural() || !join.using().isEmpty()
            ? new SharedColumns(resolver, join, left, right).merge(restricted)
            : both;
    switch (join.type()) {
      case LEFT -> right.uses().forEach(use -> use.optional = true);
      case RIGHT -> left.uses().forEach(use -> use.optional = true);
      case FULL -> both.uses().forEach(use -> use.optional = true);
      case ASOF -> right.uses().forEach(use -> use.matchedByNearness = true);
      case SEMI, ANTI -> joined = left;
      case INNER -> {}
    }
    return joined;
  }
}
