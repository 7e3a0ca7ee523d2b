package dev.nl2sql.internal.assembly;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.database.Database;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.generation.SemanticLayer;
import dev.nl2sql.internal.datasets.DatasetSections;
import dev.nl2sql.internal.pipeline.Snapshot;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.Join;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.SemanticModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Reads the catalog and the knowledge, and holds the latest reading. Thread-safe. */
final class SchemaState {
  private final Database database;
  private final AccessPolicy policy;
  private final List<Supplier<Knowledge>> sources;
  private final List<String> functions;
  private final Optional<SemanticLayer> layer;
  private volatile Snapshot current;

  SchemaState(
      Database database,
      AccessPolicy policy,
      List<Supplier<Knowledge>> sources,
      List<String> functions,
      Optional<SemanticLayer> layer) {
    this.database = database;
    this.policy = policy;
    this.sources = List.copyOf(sources);
    this.functions = List.copyOf(functions);
    this.layer = layer;
    this.current = read(false);
  }

  Snapshot current() {
    return current;
  }

  /** Questions go on with the old reading until the new one is indexed, and if anything fails. */
  synchronized void refresh(Consumer<Snapshot> index) {
    Snapshot fresh = read(true);
    index.accept(fresh);
    current = fresh;
  }

  private Snapshot read(boolean lenient) {
    Knowledge written =
        sources.stream().map(Supplier::get).reduce(Knowledge::plus).orElseGet(Knowledge::empty);
    SqlGuard declared = guard(catalog());
    BoundKnowledge knowledge =
        lenient
            ? BoundKnowledge.bindLeniently(written, declared)
            : BoundKnowledge.bind(written, declared);
    SqlGuard guard =
        knowledge.joins().isEmpty()
            ? declared
            : guard(withJoins(declared.catalog(), knowledge.joins()));
    policy.verify(guard);
    Snapshot snapshot =
        new Snapshot(guard, knowledge, semantics(written, knowledge, guard, lenient));
    snapshot
        .withheld()
        .forEach(
            why ->
                LoggerFactory.getLogger(SchemaState.class).warn("Knowledge was left out: {}", why));
    return snapshot;
  }

  private SemanticModel semantics(
      Knowledge written, BoundKnowledge bound, SqlGuard guard, boolean lenient) {
    if (layer.isEmpty() && written instanceof DatasetSections declared) {
      throw declared
          .sections()
          .get(0)
          .error(
              "needs nl2sql-semantic; add it and leave discovery on, or call semanticLayer on the builder.");
    }
    return layer
        .map(
            present ->
                lenient
                    ? present.reopen(written, bound, guard)
                    : present.open(written, bound, guard))
        .orElseGet(SemanticModel::none);
  }

  private Catalog catalog() {
    Catalog catalog;
    try {
      catalog = withoutFeedback(database.readCatalog());
    } catch (DatabaseException e) {
      throw new ConfigurationException(String.valueOf(e.getMessage()), e);
    }
    if (catalog.tables().isEmpty()) {
      throw new ConfigurationException(
          "The database has no tables that this account can read; check the database and schema in the URL, and the account's grants.");
    }
    return catalog;
  }

  /** The JDBC feedback store may share the database, and holds every user's questions. */
  private static Catalog withoutFeedback(Catalog catalog) {
    List<Table> tables =
        catalog.tables().stream()
            .filter(table -> !table.name().name().equalsIgnoreCase("nl2sql_feedback"))
            .toList();
    return tables.size() == catalog.tables().size()
        ? catalog
        : Catalog.of(tables, catalog.searchPath());
  }

  private SqlGuard guard(Catalog catalog) {
    return SqlGuard.builder(database.dialect(), catalog)
        .allowFunctions(functions.toArray(String[]::new))
        .build();
  }

  private static Catalog withJoins(Catalog catalog, List<Join> joins) {
    Map<TableName, List<ForeignKey>> added =
        joins.stream()
            .collect(
                Collectors.groupingBy(
                    Join::fromTable, Collectors.mapping(Join::asForeignKey, Collectors.toList())));
    List<Table> tables =
        catalog.tables().stream()
            .map(table -> withKeys(table, added.getOrDefault(table.name(), List.of())))
            .toList();
    return Catalog.of(tables, catalog.searchPath());
  }

  private static Table withKeys(Table table, List<ForeignKey> keys) {
    return keys.isEmpty()
        ? table
        : table.toBuilder()
            .foreignKeys(
                Stream.concat(table.foreignKeys().stream(), keys.stream()).distinct().toList())
            .build();
  }
}
