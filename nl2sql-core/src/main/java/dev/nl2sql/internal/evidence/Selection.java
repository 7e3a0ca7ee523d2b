package dev.nl2sql.internal.evidence;

import dev.nl2sql.retrieval.KnowledgeHit;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.retrieval.RetrievalRequest;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.stage.Evidence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes evidence of some of the tables: adds what knowledge names and what joins them, and packs.
 */
final class Selection {
  private final RetrievalRequest request;
  private final Background background;
  private final TableSelector selector;
  private final SchemaPacker packer;
  private final Degradations degradations;

  Selection(
      RetrievalRequest request,
      Background background,
      TableSelector selector,
      SchemaPacker packer,
      Degradations degradations) {
    this.request = request;
    this.background = background;
    this.selector = selector;
    this.packer = packer;
    this.degradations = degradations;
  }

  Findings of(List<RankedTable> ranking, boolean secondLook) {
    return of(
        new Focus(ranking, Map.of(), background.knowledge(names(TableSelector.distinct(ranking)))),
        secondLook);
  }

  Findings of(Focus focus, boolean secondLook) {
    List<RankedTable> wanted = new ArrayList<>(focus.tables());
    Set<ColumnName> named = new HashSet<>();
    focus
        .columns()
        .forEach(
            (table, columns) ->
                columns.forEach(column -> named.add(new ColumnName(table, column))));
    for (KnowledgeHit hit : focus.knowledge()) {
      named.addAll(hit.item().columns());
      Stream.concat(
              hit.item().tables().stream(), hit.item().columns().stream().map(ColumnName::table))
          .forEach(
              table ->
                  wanted.add(
                      RankedTable.of(table, 0)
                          .withReason(
                              Why.KNOWLEDGE.with(hit.item().title()).in(request.language()))));
    }
    wanted.removeIf(table -> !Retention.covers(request, table.name()));
    List<RankedTable> offered =
        selector.connect(TableSelector.distinct(wanted), request.language()).stream()
            .filter(table -> Retention.covers(request, table.name()))
            .toList();
    List<StoredValue> values = background.values(names(offered));
    values.stream()
        .filter(value -> value.mention().isPresent())
        .forEach(value -> named.add(value.column()));
    List<Table> tables =
        packer.pack(
            offered, named, focus.columns().keySet(), new CatalogRanking(request.question()));
    Map<TableName, String> why = new LinkedHashMap<>();
    offered.forEach(
        table ->
            why.put(
                table.name(),
                table.reason().isEmpty() ? Why.RETRIEVER.in(request.language()) : table.reason()));
    Evidence evidence =
        Evidence.ofSelection(tables)
            .withKnowledge(focus.knowledge())
            .withValues(background.within(values, tables));
    return new Findings(evidence, why, degradations.warnings(), secondLook);
  }

  private static List<TableName> names(List<RankedTable> tables) {
    return tables.stream().map(RankedTable::name).toList();
  }
}
