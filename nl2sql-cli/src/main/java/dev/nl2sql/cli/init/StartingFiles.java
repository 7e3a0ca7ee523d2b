package dev.nl2sql.cli.init;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.nl2sql.internal.text.Sensitivity;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes the files that need no model: blanks to fill in, and the database's own comments. */
final class StartingFiles {
  static final String SCHEMA = "knowledge.schema.json";

  private static final String GENERAL =
      """
      # Everything here is optional. Markdown documents and CSV data dictionaries in this
      # folder are read too.

      business_overview:   # what the business does; goes into every prompt
      warehouse_overview:  # conventions such as time zone, currency and layers; likewise

      glossary:  # what words mean; a term named as a table or metric lends it its synonyms
      #  churned:
      #    definition: A customer with no order for 90 days.
      #    synonyms: [lapsed, lost]
      #    columns: [orders.placed]

      datasets:  # metrics that mean the same in every answer, and need no model
      #  sales:
      #    tables: [orders, customers]
      #    entities:  # what is ranked or counted, as in "top 5 customers"
      #      customer: {sql: customers.id, shown_as: customer_name}
      #    time_dimensions:
      #      order_date: orders.placed
      #    dimensions:  # what to group and filter by
      #      customer_name: customers.name
      #      region: customers.region
      #    metrics:
      #      revenue: {sql: SUM(orders.amount), aliases: [turnover]}

      joins:  # only those that the database does not declare
      #  - {from: orders.customer_id, to: customers.id}

      examples:
      #  - question: How many orders are open?
      #    sql: SELECT count(*) FROM orders WHERE status = 'open'
      """;

  private final Folder folder;
  private final Catalog catalog;
  private final SchemaText schema;

  /** Writes nothing yet. */
  StartingFiles(Folder folder, Catalog catalog) {
    this.folder = folder;
    this.catalog = catalog;
    this.schema = new SchemaText(catalog);
  }

  /** Writes a file for each table that no reviewed knowledge describes yet. */
  void write(List<Table> tables, Knowledge known) {
    folder.create(SCHEMA, () -> Optional.of(jsonSchema()));
    folder.create("knowledge.yaml", () -> Optional.of(Yaml.file(0) + GENERAL));
    Set<TableName> described =
        known.tables().stream()
            .filter(notes -> !notes.isDraft())
            .flatMap(notes -> catalog.find(notes.table().name()).stream())
            .map(Table::name)
            .collect(toSet());
    for (Table table : tables) {
      folder.create(
          "tables/" + schema.fileName(table.name()),
          () -> described.contains(table.name()) ? Optional.empty() : Optional.of(notes(table)));
    }
  }

  private String notes(Table table) {
    Yaml yaml =
        Yaml.file(1)
            .key(0, "tables")
            .key(1, schema.name(table.name()))
            .blank(2, "purpose", table.comment(), "")
            .blank(2, "kind", "", "fact or dimension")
            .blank(2, "grain", "", "what one row stands for")
            .line(2, "# Also: aliases, use_when, avoid_when, layer, cost, retention, rules")
            .blank(
                2, "columns", "", "a meaning, or {meaning, aliases, role, values, sensitive, ...}");
    for (Column column : table.columns()) {
      yaml.blank(3, column.name(), column.comment(), hint(column));
    }
    return yaml.toString();
  }

  private static String hint(Column column) {
    return column.kind() == Column.Kind.TEXT && Sensitivity.byName(column.name())
        ? column.type() + "; if it is private, write {sensitive: true}"
        : column.type();
  }

  private static String jsonSchema() {
    try (InputStream in = requireNonNull(Knowledge.class.getResourceAsStream(SCHEMA))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
