package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the table or common table expression that a name in FROM means. */
final class TableLookup {
  private final Resolver resolver;

  TableLookup(Resolver resolver) {
    this.resolver = resolver;
  }

  Relation resolve(Source.Named node, Scope scope) {
    Source.Alias alias = node.alias();
    Name name = alias == null ? node.name() : alias.name();
    List<Scope> scopes = scope.outward();
    resolver.spend(scopes.size());
    for (Scope level : scopes) {
      CommonTable cte = level.cte();
      Relation relation = cte == null ? null : cte.relation;
      if (cte != null
          && relation != null
          && node.parts().size() == 1
          && cte.name.key().equals(node.name().key())) {
        cte.read = true;
        String written = resolver.resolution.written(node.nameSpan());
        resolver.resolution.text.replace(
            node.nameSpan(), cte.generatedName + (alias == null ? " " + written : ""));
        return resolver.sources.derived(
            relation.fields(),
            relation.broken(),
            alias != null ? alias : new Source.Alias(name, List.of()));
      }
    }
    Table table = find(node);
    if (table == null) {
      resolver.report(
          Violation.Kind.UNKNOWN_TABLE,
          node.nameSpan(),
          () -> new Hints(resolver).unknownTable(node, scope));
      return new Relation(name, List.of(), null, true);
    }
    return stored(table, node);
  }

  Relation stored(Table table, Source.Named node) {
    resolver.spend(20L * table.columns().size());
    TableUse use = new TableUse(table, node);
    resolver.resolution.uses.add(use);
    List<Field> fields = new ArrayList<>(table.columns().size());
    for (Column column : table.columns()) {
      ColumnName name = new ColumnName(table.name(), column.name());
      fields.add(new Field(column.name(), resolver.key(column.name()), Set.of(name), name, use));
    }
    Source.Alias alias = node.alias();
    use.readWhole = alias != null && !alias.columns().isEmpty();
    return new Relation(
        alias == null ? node.name() : alias.name(),
        resolver.sources.renamed(fields, alias, false),
        use,
        false);
  }

  private @Nullable Table find(Source.Named node) {
    Catalog catalog = resolver.vocabulary.catalog();
    Name name = node.name();
    List<Table> candidates = new ArrayList<>(catalog.named(name.key()));
    candidates.removeIf(table -> !resolver.key(table.name().name()).equals(name.key()));
    // MySQL can have Orders beside orders.
    candidates.sort(Comparator.comparing(table -> !table.name().name().equals(name.text())));
    if (node.parts().size() > 1) {
      return node.parts().size() > 2
          ? null
          : candidates.stream()
              .filter(table -> isInSchema(table, node.parts().get(0)))
              .findFirst()
              .orElse(null);
    }
    for (String schema : catalog.searchPath()) {
      for (Table table : candidates) {
        if (table.name().schema().equals(schema)) {
          return table;
        }
      }
    }
    return candidates.stream()
        .filter(table -> table.name().schema().isEmpty())
        .findFirst()
        .orElse(null);
  }

  boolean isInSchema(Table table, Name schema) {
    String stored = table.name().schema();
    return stored.isEmpty()
        ? resolver.has(SqlFeature.MAIN_SCHEMA) && schema.key().equals("main")
        : resolver.key(stored).equals(schema.key());
  }
}
