package dev.nl2sql.semantic.internal.declared;

import static java.util.Objects.requireNonNull;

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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    Map<String, Node> nodes = new HashMap<>();
    Set<Location> read = new HashSet<>();
    for (Node section : sections) {
      // One file may have been named twice, as by itself and through its folder.
      if (!read.add(section.location()) && !section.location().equals(Location.CODE)) {
        continue;
      }

      findings
          .attempt(section, section::entries)
          .orElse(Map.of())
          .forEach(
              (name, node) -> {
                Node earlier = seen.putIfAbsent(Label.key(name), node);

                findings
                    .attempt(
                        node,
                        () -> {
                          requireFree(name, node, earlier, guard.catalog());
                          return new DatasetReader(knowledge, guard, findings).read(name, node);
                        })
                    .ifPresent(
                        dataset -> {
                          datasets.add(dataset);
                          nodes.put(dataset.name(), node);
                        });
              });
    }
    FunnelReader funnels = new FunnelReader(datasets, findings);
    List<Dataset> whole =
        datasets.stream()
            .map(each -> funnels.addTo(each, requireNonNull(nodes.get(each.name()))))
            .toList();
    return new Declarations(whole, findings.messages());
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
