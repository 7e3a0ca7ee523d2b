package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds what a column's name or a star means, from the innermost query outward. */
final class ColumnLookup {
  private static final Set<String> ROW_IDS = Set.of("rowid", "oid", "_rowid_");

  /**
   * What a reference means.
   *
   * @param fields the candidates: one, unless the name is ambiguous
   * @param qualifierLength how many of the reference's parts name the relation
   * @param excused whether a broken relation might have had the column
   */
  private record Match(List<Field> fields, int qualifierLength, boolean excused) {
    static final Match NONE = new Match(List.of(), 0, false);
    static final Match EXCUSED = new Match(List.of(), 0, true);

    boolean isFound() {
      return excused || !fields.isEmpty();
    }
  }

  private final Resolver resolver;

  ColumnLookup(Resolver resolver) {
    this.resolver = resolver;
  }

  /** Binds a reference and returns its lineage, or reports it. */
  Set<ColumnName> resolve(Expr.Reference reference, Scope scope) {
    List<Name> parts = reference.parts();
    Match match = find(parts, scope);
    if (match.fields().size() > 1) {
      resolver.report(
          Violation.Kind.AMBIGUOUS_COLUMN,
          reference.span(),
          () -> new Hints(resolver).ambiguous(reference, match.fields(), scope));
    } else if (!match.fields().isEmpty()) {
      return bind(reference, match);
    } else if (!match.excused()) {
      List<Relation> rows =
          resolver.has(SqlFeature.WHOLE_ROW_REFERENCES) && parts.size() == 1
              ? relations(parts, scope)
              : List.of();
      if (!rows.isEmpty()) {
        Set<ColumnName> lineage = new LinkedHashSet<>();
        readWhole(rows, reference.span()).forEach(field -> lineage.addAll(field.lineage()));
        return lineage;
      }
      resolver.report(
          Violation.Kind.UNKNOWN_COLUMN,
          reference.span(),
          () -> new Hints(resolver).unknownColumn(reference, scope));
    }
    return Set.of();
  }

  private Set<ColumnName> bind(Expr.Reference reference, Match match) {
    Field field = match.fields().get(0);
    resolver.read(field);
    int start = reference.span().start();
    int length = match.qualifierLength();
    if (length + 1 == reference.parts().size()) {
      resolver.resolution.bindings.put(reference, field);
    }
    TableUse use = field.use();
    ColumnName origin = field.origin();
    if (use != null && origin != null) {
      use.mentions.put(new Span(start, reference.parts().get(length).token() + 1), origin.column());
      if (length > 0) {
        use.qualifiers.add(new Span(start, reference.parts().get(length - 1).token() + 1));
      }
    }
    return field.lineage();
  }

  boolean exists(Expr.Reference reference, Scope scope) {
    return find(reference.parts(), scope).isFound();
  }

  /** Returns whether every name in an expression, outside its subqueries, is known in a scope. */
  boolean canResolveAll(Expr expression, Scope scope) {
    Deque<Node> pending = new ArrayDeque<>(List.of(expression));
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      resolver.spend(1);
      if (node instanceof Expr.Reference reference && !exists(reference, scope)) {
        return false;
      } else if (!(node instanceof Expr.Subquery)) {
        pending.addAll(node.children());
      }
    }
    return true;
  }

  private Match find(List<Name> parts, Scope scope) {
    // Parts after the column are fields of its value, where the dialect has such a thing.
    int shortest = resolver.has(SqlFeature.FIELD_ACCESS) ? 0 : parts.size() - 1;
    for (int length = Math.min(2, parts.size() - 1); length >= shortest; length--) {
      Match match =
          length == 0
              ? bare(parts.get(0), scope)
              : qualified(parts.subList(0, length), parts.get(length), scope);
      if (match.isFound()) {
        return match;
      }
    }
    return Match.NONE;
  }

  private Match bare(Name name, Scope scope) {
    for (Scope level = scope; level != null; level = level.parent()) {
      List<Field> fields = resolver.matching(level.from().columns(), name.key());
      if (fields.isEmpty() || (fields.size() > 1 && level.outputsBreakTies())) {
        List<Field> outputs = resolver.matching(level.outputs(), name.key());
        fields = outputs.isEmpty() ? fields : outputs.subList(0, 1);
      }
      Match match =
          fields.isEmpty()
              ? undeclared(name, level.from().relations())
              : new Match(fields, 0, false);
      if (match.isFound()) {
        return match;
      }
    }
    return Match.NONE;
  }

  private Match qualified(List<Name> qualifier, Name name, Scope scope) {
    for (Scope level = scope; level != null; level = level.parent()) {
      List<Relation> named = named(qualifier, level);
      List<Field> fields = new ArrayList<>(1);
      named.forEach(relation -> fields.addAll(resolver.matching(relation.fields(), name.key())));
      Match match =
          fields.isEmpty() ? undeclared(name, named) : new Match(fields, qualifier.size(), false);
      // PostgreSQL stops at the nearest t, and takes a t.x that it lacks for the call x(t).
      if (match.isFound()
          || (!named.isEmpty() && !resolver.has(SqlFeature.QUALIFIERS_SEARCH_OUTWARD))) {
        return match;
      }
    }
    return Match.NONE;
  }

  private Match undeclared(Name name, List<Relation> relations) {
    for (Relation relation : relations) {
      if (relation.broken()) {
        return Match.EXCUSED;
      }
    }
    TableUse use = relations.size() == 1 ? relations.get(0).use() : null;
    return use != null
            && !use.table().isView()
            && ROW_IDS.contains(name.key())
            && resolver.vocabulary.rowIds()
        ? new Match(List.of(Field.computed(name.text(), name.key(), Set.of())), 0, false)
        : Match.NONE;
  }

  private List<Relation> named(List<Name> qualifier, Scope level) {
    resolver.spend(level.from().relations().size() + 1L);
    List<Relation> named = new ArrayList<>(1);
    for (Relation relation : level.from().relations()) {
      TableUse use = relation.use();
      boolean schemaFits =
          qualifier.size() == 1
              || relation.broken()
              || (qualifier.size() == 2
                  && use != null
                  && use.node().alias() == null
                  && resolver.tables.isInSchema(use.table(), qualifier.get(0)));
      if (schemaFits && relation.isNamed(qualifier.get(qualifier.size() - 1))) {
        named.add(relation);
      }
    }
    return named;
  }

  /** Returns the nearest relations that a qualifier names. */
  List<Relation> relations(List<Name> qualifier, Scope scope) {
    return scope.outward().stream()
        .map(level -> named(qualifier, level))
        .filter(named -> !named.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private List<Field> readWhole(List<Relation> relations, Span qualifier) {
    List<Field> fields = new ArrayList<>();
    for (Relation relation : relations) {
      TableUse use = relation.use();
      if (use != null) {
        use.readWhole = true;
        use.qualifiers.add(qualifier);
      }
      fields.addAll(relation.fields());
    }
    fields.forEach(resolver::read);
    return fields;
  }

  /** Returns the columns that a star stands for; none if it is at fault. */
  List<Field> star(Expr.Star star, Scope scope) {
    List<Name> qualifier = star.qualifier();
    List<Relation> relations =
        qualifier.isEmpty() ? scope.from().relations() : relations(qualifier, scope);
    if (relations.isEmpty()) {
      resolver.report(
          Violation.Kind.UNKNOWN_TABLE,
          star.span(),
          () ->
              qualifier.isEmpty()
                  ? "A star needs a FROM clause."
                  : new Hints(resolver).unknownQualifier(qualifier, scope));
    }
    List<Field> fields =
        qualifier.isEmpty()
            ? new ArrayList<>(scope.from().columns())
            : readWhole(
                relations,
                new Span(star.span().start(), qualifier.get(qualifier.size() - 1).token() + 1));
    resolver.spend(20L * fields.size());
    fields.forEach(resolver::read);
    for (Name name : star.excluded()) {
      fields.removeAll(covered(name, fields));
    }
    for (Select.Item replacement : star.replaced()) {
      Set<ColumnName> lineage = resolver.expressions.resolve(replacement, scope);
      Name name = replacement.alias();
      for (Field field : name == null ? List.<Field>of() : covered(name, fields)) {
        fields.set(fields.indexOf(field), Field.computed(field.label(), field.key(), lineage));
      }
    }
    return fields;
  }

  private List<Field> covered(Name name, List<Field> fields) {
    List<Field> covered = resolver.matching(fields, name.key());
    if (covered.isEmpty()) {
      resolver.report(
          Violation.Kind.UNKNOWN_COLUMN,
          name.span(),
          () -> "The star has no column " + name.text() + ".");
    }
    return covered;
  }
}
