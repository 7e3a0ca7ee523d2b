package dev.nl2sql.semantic.internal.declared;

import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code datasets} sections, read against a catalog.
 *
 * @param misfits what was left out, each with file, line and cause
 */
public record Declarations(List<Dataset> datasets, List<String> misfits) {
  /** Reads all that fits. */
  public static Declarations read(List<Node> sections, BoundKnowledge knowledge, SqlGuard guard) {
    Findings findings = new Findings();
    Map<String, Node> seen = new HashMap<>();
    List<Dataset> datasets = new ArrayList<>();
    for (Node section : sections) {
      findings
          .attempt(section, section::entries)
          .orElse(Map.of())
          .forEach(
              (name, node) -> {
                Node earlier = seen.putIfAbsent(Label.key(name), node);
                if (earlier == null || !isSameFileTwice(earlier, node)) {
                  findings
                      .attempt(
                          node,
                          () -> {
                            requireFree(name, node, earlier, guard.catalog());
                            return new DatasetReader(knowledge, guard, findings).read(name, node);
                          })
                      .ifPresent(datasets::add);
                }
              });
    }
    return new Declarations(List.copyOf(datasets), findings.messages());
  }

  private static boolean isSameFileTwice(Node earlier, Node node) {
    return earlier.location().equals(node.location()) && !node.location().equals(Location.CODE);
  }

  /** Were a dataset named like a table, SQL could mean either. */
  private static void requireFree(String name, Node node, @Nullable Node earlier, Catalog catalog) {
    if (earlier != null) {
      throw node.error("is also declared in " + earlier.location() + ". Keep one of the two.");
    }
    for (Table table : catalog.named(name.strip())) {
      if (catalog.searchPath().isEmpty() || catalog.searchPath().contains(table.name().schema())) {
        throw node.error(
            "is the name of a table. Give the dataset a name of its own, such as '"
                + name
                + "_data'.");
      }
    }
  }
}
