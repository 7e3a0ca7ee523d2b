package dev.nl2sql.internal.evidence;

import dev.nl2sql.internal.prompt.SchemaText;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Fits tables into the token budget, by leaving out whole columns and then whole tables. */
final class SchemaPacker {
  private static final int BEST_COLUMNS_KEPT = 3;

  private final UserView view;
  private final SchemaText text;
  private final int budget;

  SchemaPacker(UserView view, int budget) {
    this.view = view;
    this.text = new SchemaText(view);
    this.budget = budget;
  }

  boolean wholeSchemaFits() {
    // No table takes fewer tokens than this, which settles large catalogs without reading them.
    if (view.catalog().tables().size() > budget / 10) {
      return false;
    }
    int tokens = 0;
    for (Table table : view.catalog().tables()) {
      tokens += tokens(table, table.columns());
      if (tokens > budget) {
        return false;
      }
    }
    return true;
  }

  /**
   * Gives each table its essential columns, best table first, then shares out what is left among
   * those that are not {@code narrowed}.
   */
  List<Table> pack(
      List<RankedTable> ranking,
      Set<ColumnName> named,
      Set<TableName> narrowed,
      CatalogRanking lexical) {
    Set<TableName> offered = ranking.stream().map(RankedTable::name).collect(Collectors.toSet());
    Set<ColumnName> essential = new HashSet<>(named);
    List<Table> tables =
        ranking.stream().flatMap(ranked -> view.catalog().table(ranked.name()).stream()).toList();
    tables.forEach(table -> addKeys(table, offered, essential));

    List<Share> shares = new ArrayList<>();
    int left = budget;
    for (int i = 0; i < tables.size(); i++) {
      Map<String, Double> scores = ranking.get(i).columnScores();
      Share share =
          new Share(
              tables.get(i),
              essential,
              column ->
                  scores.isEmpty()
                      ? lexical.overlap(column.name())
                      : scores.getOrDefault(column.name(), 0.0));
      // The best table is offered whatever it costs, with as many columns as fit.
      if (shares.isEmpty()
          || tokens(share.table, share.waiting.stream().limit(share.essentials).toList()) <= left) {
        left -= text.headingTokens(share.table);
        left -= share.take(1, Integer.MAX_VALUE);
        left -= share.take(share.essentials - 1, left);
        if (narrowed.contains(share.table.name())) {
          share.waiting.clear();
        }
        shares.add(share);
      }
    }
    while (shares.stream().anyMatch(share -> !share.waiting.isEmpty())) {
      for (int i = 0; i < shares.size(); i++) {
        left -= shares.get(i).take(Math.max(1, 3 - i), left);
      }
    }
    return shares.stream().map(Share::pruned).toList();
  }

  private static void addKeys(Table table, Set<TableName> offered, Set<ColumnName> essential) {
    table.primaryKey().forEach(column -> essential.add(new ColumnName(table.name(), column)));
    for (ForeignKey key : table.foreignKeys()) {
      if (offered.contains(key.target())) {
        key.columns().forEach(column -> essential.add(new ColumnName(table.name(), column)));
        key.targetColumns().forEach(column -> essential.add(new ColumnName(key.target(), column)));
      }
    }
  }

  private int tokens(Table table, List<Column> columns) {
    return text.headingTokens(table)
        + columns.stream().mapToInt(column -> text.columnTokens(table, column)).sum();
  }

  /** One table's part of the budget. */
  private final class Share {
    final Table table;
    final Deque<Column> waiting;
    final int essentials;
    private final Set<String> kept = new HashSet<>();

    Share(Table table, Set<ColumnName> essential, ToDoubleFunction<Column> relevance) {
      this.table = table;
      Map<String, Double> priority = new HashMap<>();
      int required = 0;
      int relevant = 0;
      for (Column column : table.columns()) {
        boolean isRequired = essential.contains(new ColumnName(table.name(), column.name()));
        double score = relevance.applyAsDouble(column);
        required += isRequired ? 1 : 0;
        relevant += !isRequired && score > 0 ? 1 : 0;
        // Questions often need a date that they do not name.
        boolean dated = column.kind() == Column.Kind.DATE || column.kind() == Column.Kind.TIMESTAMP;
        priority.put(
            column.name(), isRequired ? Double.MAX_VALUE : score > 0 ? score : dated ? -1 : -2);
      }
      essentials = Math.max(1, required + Math.min(relevant, BEST_COLUMNS_KEPT));
      waiting =
          table.columns().stream()
              .sorted(
                  Comparator.comparingDouble(column -> -priority.getOrDefault(column.name(), 0.0)))
              .collect(Collectors.toCollection(ArrayDeque::new));
    }

    /** Considers the next columns, keeps those that fit, and returns the tokens that they took. */
    int take(int count, int available) {
      int spent = 0;
      for (int i = 0; i < count && !waiting.isEmpty(); i++) {
        Column column = waiting.remove();
        int cost = available - spent < 2 ? Integer.MAX_VALUE : text.columnTokens(table, column);
        if (cost <= available - spent) {
          kept.add(column.name());
          spent += cost;
        }
      }
      return spent;
    }

    Table pruned() {
      return table.toBuilder()
          .columns(table.columns().stream().filter(column -> kept.contains(column.name())).toList())
          .primaryKey(kept.containsAll(table.primaryKey()) ? table.primaryKey() : List.of())
          .foreignKeys(
              table.foreignKeys().stream().filter(key -> kept.containsAll(key.columns())).toList())
          .build();
    }
  }
}
