package dev.nl2sql.lucene.internal.graph;

import dev.nl2sql.lucene.internal.text.NameAnalyzer;
import dev.nl2sql.sql.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Recognises archives, backups and staging copies, such as {@code orders_bak} or {@code
 * old_orders}: they have another table's name with a word or two added, and that table's columns.
 */
public final class Copies {
  private static final int MOST_ADDED_WORDS = 2;
  private static final int FEWEST_COLUMNS = 3;
  private static final double SHARED_COLUMNS = 0.8;

  private record Name(String area, List<String> words) {}

  private Copies() {}

  /** Returns the position of each copy, and that of its original, which is in the same area. */
  public static Map<Integer, Integer> originals(
      List<Table> tables, TableGraph graph, NameAnalyzer analyzer) {
    List<Name> names = new ArrayList<>();
    Map<Name, Integer> byName = new HashMap<>();
    for (int t = 0; t < tables.size(); t++) {
      names.add(new Name(graph.areaName(t), analyzer.words(graph.localName(t))));
      byName.putIfAbsent(names.get(t), t);
    }
    Map<Integer, Integer> originals = new HashMap<>();
    for (int t = 0; t < tables.size(); t++) {
      List<String> words = names.get(t).words;
      for (int added = 1; added <= MOST_ADDED_WORDS && added < words.size(); added++) {
        for (int before = 0; before <= added; before++) {
          List<String> rest = words.subList(before, words.size() - added + before);
          Integer original = byName.get(new Name(names.get(t).area, rest));
          if (original != null && hasColumnsOf(tables.get(t), tables.get(original))) {
            originals.putIfAbsent(t, original);
          }
        }
      }
    }
    return originals;
  }

  private static boolean hasColumnsOf(Table table, Table original) {
    long shared =
        original.columns().stream()
            .filter(column -> table.column(column.name()).isPresent())
            .count();
    return shared >= FEWEST_COLUMNS && shared >= SHARED_COLUMNS * original.columns().size();
  }
}
