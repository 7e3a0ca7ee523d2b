package dev.nl2sql.benchmarks.retrieval;

import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The modelled warehouse of {@code warehouse.txt}, as a catalog's tables and their knowledge. */
final class Warehouse {
  final List<Table> tables = new ArrayList<>();
  final Set<String> facts = new HashSet<>();
  final Knowledge.Builder knowledge = Knowledge.builder();

  private final Map<String, String> types = new HashMap<>();
  private final Map<String, ColumnNotes> meanings = new HashMap<>();

  Warehouse() throws IOException {
    for (List<String> row : rows("warehouse.txt")) {
      List<String> head = List.of(row.get(0).split(" "));
      switch (head.get(0)) {
        case "column" -> addColumn(head, row);
        case "table" -> addTable(head.get(1), row);
        default ->
            knowledge.term(
                Term.builder(head.get(1))
                    .synonyms(row.get(1).split(", "))
                    .definition(row.get(2))
                    .build());
      }
    }
  }

  /** Reads a resource whose lines are cells separated by bars. */
  static List<List<String>> rows(String resource) throws IOException {
    try (InputStream in = Warehouse.class.getResourceAsStream(resource)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> List.of(line.split(" *\\| *", -1)))
          .toList();
    }
  }

  private void addColumn(List<String> head, List<String> row) {
    ColumnNotes.Role role =
        head.contains("metric") ? ColumnNotes.Role.METRIC : ColumnNotes.Role.DIMENSION;
    types.put(head.get(1), head.get(2));
    meanings.put(
        head.get(1),
        ColumnNotes.builder(head.get(1))
            .role(role)
            .aliases(row.get(1).split(", "))
            .meaning(row.get(2))
            .build());
  }

  private void addTable(String name, List<String> row) {
    Table.Builder table = Table.builder(TableName.of(name));
    TableNotes.Builder notes =
        TableNotes.builder(name)
            .grain(row.get(3))
            .aliases(row.get(4).split(", "))
            .purpose(row.get(5))
            .useWhen(row.get(6))
            .avoidWhen(row.get(7));
    if (row.get(1).isEmpty()) {
      notes.kind(TableNotes.Kind.DIMENSION);
    } else {
      facts.add(name);
      notes
          .kind(TableNotes.Kind.FACT)
          .cost(Double.parseDouble(row.get(1)))
          .retention(Period.parse(row.get(2)));
    }
    for (String column : row.get(8).split(" ", -1)) {
      String[] typed = column.split(":", -1);
      table.column(typed[0], typed.length > 1 ? typed[1] : types.getOrDefault(column, "VARCHAR"));
      if (meanings.containsKey(column)) {
        notes.column(meanings.get(column));
      }
    }
    tables.add(table.build());
    knowledge.table(notes.build());
  }
}
