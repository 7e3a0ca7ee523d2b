package dev.nl2sql.internal.evidence;

import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.retrieval.RetrievalRequest;
import dev.nl2sql.retrieval.SchemaRetriever;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses tables: the retriever's best, or else the catalog's, and what joins them. */
final class TableSelector {
  private static final int TABLES_CONNECTED = 5;

  private final Optional<SchemaRetriever> retriever;
  private final JoinGraph joins;

  TableSelector(Optional<SchemaRetriever> retriever, JoinGraph joins) {
    this.retriever = retriever;
    this.joins = joins;
  }

  List<RankedTable> rank(RetrievalRequest request, Degradations degradations) {
    Catalog catalog = request.view().catalog();
    Optional<List<RankedTable>> found =
        retriever.flatMap(
            r -> degradations.attempt("The schema retriever", () -> r.retrieve(request)));
    List<RankedTable> visible =
        distinct(found.orElse(List.of())).stream()
            .filter(table -> catalog.table(table.name()).isPresent())
            .filter(table -> Retention.covers(request, table.name()))
            .limit(request.maxTables())
            .toList();
    if (!visible.isEmpty()) {
      return visible;
    }
    if (found.isPresent() || retriever.isEmpty()) {
      degradations.note(
          found.isPresent()
              ? "The schema retriever found no table, so tables were taken from the catalog."
              : "The schema is larger than the token budget and there is no retriever; add nl2sql-retrieval-lucene.");
    }
    return fromCatalog(request);
  }

  List<RankedTable> fromCatalog(RetrievalRequest request) {
    List<Table> tables =
        request.view().catalog().tables().stream()
            .filter(table -> Retention.covers(request, table.name()))
            .toList();
    return new CatalogRanking(request.question() + " " + String.join(" ", request.hints()))
        .best(tables, joins, request.maxTables(), Why.CATALOG.in(request.language()));
  }

  /** Puts before each of the best tables those that it takes to join it to the better ones. */
  List<RankedTable> connect(List<RankedTable> ranking, Locale language) {
    List<RankedTable> connected = new ArrayList<>();
    Set<TableName> placed = new HashSet<>();
    Map<TableName, RankedTable> ranked = byName(ranking);
    for (int i = 0; i < ranking.size(); i++) {
      RankedTable table = ranking.get(i);
      if (i > 0 && i < TABLES_CONNECTED && !placed.contains(table.name())) {
        for (TableName bridge : joins.between(table.name(), placed)) {
          placed.add(bridge);
          connected.add(
              ranked.getOrDefault(
                  bridge,
                  RankedTable.of(bridge, 0)
                      .withReason(Why.BRIDGE.with(table.name()).in(language))));
        }
      }
      placed.add(table.name());
      connected.add(table);
    }
    return distinct(connected);
  }

  /** Keeps each table's first place. */
  static List<RankedTable> distinct(List<RankedTable> tables) {
    return List.copyOf(byName(tables).values());
  }

  private static Map<TableName, RankedTable> byName(List<RankedTable> tables) {
    Map<TableName, RankedTable> byName = new LinkedHashMap<>();
    for (RankedTable table : tables) {
      byName.merge(
          table.name(),
          table,
          (first, later) ->
              first.columnScores().isEmpty()
                  ? first.withColumnScores(later.columnScores())
                  : first);
    }
    return byName;
  }
}
