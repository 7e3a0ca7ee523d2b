package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Words violations so that their reader can mend the query. It sees only the visible catalog. */
final class Hints {
  private static final int MAX_LISTED = 12;

  private final Resolver resolver;
  private final Dialect dialect;
  private final Catalog catalog;

  Hints(Resolver resolver) {
    this.resolver = resolver;
    this.dialect = resolver.dialect;
    this.catalog = resolver.vocabulary.catalog();
  }

  String unknownTable(Source.Named node, Scope scope) {
    String name = node.name().text();
    if (node.parts().size() > 2) {
      return "Name a table as schema.table, without its database or catalog.";
    }
    List<String> known = new ArrayList<>();
    for (Scope level : scope.outward()) {
      CommonTable cte = level.cte();
      if (cte != null && cte.relation == null && cte.name.key().equals(node.name().key())) {
        return "There is no table "
            + name
            + ". A WITH query can name itself only after WITH RECURSIVE and a UNION.";
      } else if (cte != null
          && !Spelling.nearest(name, List.of(cte.name.text()), text -> text).isEmpty()) {
        known.add(cte.name.text());
      }
    }
    Spelling.nearest(name, catalog.tables(), table -> table.name().name())
        .forEach(table -> known.add(dialect.tableName(table.name(), catalog)));
    return "There is no table " + Name.join(node.parts()) + "." + didYouMean(known);
  }

  String unknownFunction(String name) {
    return "The function "
        + name
        + " is unknown in "
        + dialect.displayName()
        + " or not allowed."
        + didYouMean(Spelling.nearest(name, dialect.functions(), function -> function));
  }

  String unknownQualifier(List<Name> qualifier, Scope scope) {
    List<Relation> relations = inScope(scope);
    for (Relation relation : relations) {
      TableUse use = relation.use();
      if (use != null
          && use.node().alias() != null
          && use.node().name().key().equals(qualifier.get(qualifier.size() - 1).key())) {
        return "The table "
            + use.node().name().text()
            + " is called "
            + relation.label()
            + " here; use that alias.";
      }
    }
    String available =
        relations.isEmpty()
            ? ""
            : " It can use: " + list(relations.stream().map(Relation::label).toList()) + ".";
    return "This part of the query has no table or alias " + Name.join(qualifier) + "." + available;
  }

  String unknownColumn(Expr.Reference reference, Scope scope) {
    List<Name> parts = reference.parts();
    List<Name> qualifier = parts.subList(0, parts.size() - 1);
    Name name = parts.get(parts.size() - 1);
    List<Relation> searched =
        qualifier.isEmpty() ? inScope(scope) : resolver.columns.relations(qualifier, scope);
    if (searched.isEmpty() && !qualifier.isEmpty()) {
      return "There is no column " + Name.join(parts) + ". " + unknownQualifier(qualifier, scope);
    }
    String where =
        searched.isEmpty() ? "" : " in " + list(searched.stream().map(Hints::describe).toList());
    List<String> labels =
        searched.stream()
            .flatMap(relation -> relation.fields().stream())
            .map(Field::label)
            .filter(label -> !label.isEmpty())
            .distinct()
            .toList();
    String advice =
        didYouMean(
                Spelling.nearest(name.text(), labels, label -> label).stream()
                    .map(dialect::identifier)
                    .toList())
            + elsewhere(name, searched, scope);
    if (advice.isEmpty()
        && qualifier.isEmpty()
        && resolver.resolution.written(reference.span()).startsWith("\"")) {
      advice = " If it is text, put it in single quotes.";
    } else if (advice.isEmpty() && searched.size() == 1 && !labels.isEmpty()) {
      advice = " Its columns are " + list(labels.stream().map(dialect::identifier).toList()) + ".";
    }
    return "There is no column " + name.text() + where + "." + advice;
  }

  private String elsewhere(Name name, List<Relation> searched, Scope scope) {
    for (Relation relation : inScope(scope)) {
      if (relation.name() != null
          && relation.fields().stream().anyMatch(field -> field.key().equals(name.key()))) {
        return " That column is in "
            + describe(relation)
            + ": write "
            + relation.label()
            + "."
            + name.text()
            + ".";
      }
    }
    List<TableName> own =
        new From(searched, List.of()).uses().stream().map(use -> use.table().name()).toList();
    List<String> tables =
        catalog.tables().stream()
            .filter(table -> !own.contains(table.name()) && table.column(name.text()).isPresent())
            .sorted(
                Comparator.comparing(
                    table ->
                        table.foreignKeys().stream().noneMatch(key -> own.contains(key.target()))))
            .limit(3)
            .map(table -> dialect.tableName(table.name(), catalog))
            .toList();
    return tables.isEmpty()
        ? ""
        : " That column is in table " + String.join(" and in table ", tables) + ".";
  }

  String ambiguous(Expr.Reference reference, List<Field> candidates, Scope scope) {
    List<String> spellings = new ArrayList<>();
    for (Relation relation : inScope(scope)) {
      if (relation.name() != null && relation.fields().stream().anyMatch(candidates::contains)) {
        spellings.add(relation.label() + "." + dialect.identifier(candidates.get(0).label()));
      }
    }
    List<String> distinct = spellings.stream().distinct().limit(MAX_LISTED).toList();
    return "The column "
        + Name.join(reference.parts())
        + " is ambiguous; "
        + (distinct.size() > 1
            ? "write " + String.join(" or ", distinct) + "."
            : "give the tables or columns of that name different aliases.");
  }

  private static List<Relation> inScope(Scope scope) {
    return scope.outward().stream().flatMap(level -> level.from().relations().stream()).toList();
  }

  private static String describe(Relation relation) {
    TableUse use = relation.use();
    return use == null || use.node().alias() == null
        ? relation.label()
        : use.table().name().name() + " (" + relation.label() + ")";
  }

  private static String didYouMean(List<String> names) {
    return names.isEmpty() ? "" : " Did you mean " + String.join(" or ", names) + "?";
  }

  private static String list(List<String> mentions) {
    // A subquery may read the same table as the query around it.
    List<String> names = mentions.stream().distinct().toList();
    return names.size() <= MAX_LISTED
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, MAX_LISTED)) + " and more";
  }
}
