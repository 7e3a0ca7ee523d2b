package dev.nl2sql.internal.linking;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.nl2sql.intent.Intent;
import dev.nl2sql.internal.concurrent.Parallel;
import dev.nl2sql.internal.evidence.CatalogRanking;
import dev.nl2sql.internal.evidence.EvidenceGatherer;
import dev.nl2sql.internal.evidence.Findings;
import dev.nl2sql.internal.evidence.Focus;
import dev.nl2sql.internal.evidence.Why;
import dev.nl2sql.internal.linking.Chooser.Option;
import dev.nl2sql.internal.prompt.LinkingPrompts.Step;
import dev.nl2sql.internal.prompt.Prompts;
import dev.nl2sql.internal.prompt.SchemaText;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.retrieval.KnowledgeHit;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.stage.Inquiry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Lets the model lead retrieval for one question: it proposes words to search for, reranks the
 * tables that are found, and chooses among them, their columns and the knowledge.
 */
public final class SchemaLinker {
  private static final int TABLES_RANKED = 30;
  private static final int TABLES_JUDGED = 20;
  private static final int BATCH = 10;
  private static final int NARROW_TABLE = 8;
  private static final int TABLES_NARROWED = 5;
  private static final int COLUMNS_JUDGED = 150;
  private static final int PRECEDENTS = 3;

  private final Prompts prompts;
  private final EvidenceGatherer gatherer;
  private final Parallel parallel;
  private final Inquiry inquiry;
  private final SchemaText text;

  /** Creates the stage for an inquiry that has a model. */
  public SchemaLinker(
      Prompts prompts, EvidenceGatherer gatherer, Parallel parallel, Inquiry inquiry) {
    this.prompts = prompts;
    this.gatherer = gatherer;
    this.parallel = parallel;
    this.inquiry = inquiry;
    this.text = new SchemaText(inquiry.view());
  }

  /** Widens and then narrows what retrieval {@code found} alone. */
  public Linked link(Intent asked, Findings found) {
    Chooser chooser =
        new Chooser(
            prompts.linking(inquiry, asked, found.evidence()), inquiry.model().orElseThrow());
    Chooser.Terms terms = chooser.terms();
    EvidenceGatherer informed = gatherer.seeking(terms.columns(), terms.values());
    Findings retrieved = informed.gather(inquiry, asked);

    List<RankedTable> ranking = reranked(chooser, informed.ranking(inquiry, asked, TABLES_RANKED));
    List<RankedTable> tables = needed(chooser, ranking, precedents(asked));
    Findings chosen =
        tables.isEmpty()
            ? retrieved
            : informed.gather(
                inquiry,
                asked,
                new Focus(
                    tables,
                    columns(chooser, tables),
                    knowledge(chooser, retrieved.evidence().knowledge())));
    return new Linked(retrieved, chosen, chooser.warnings());
  }

  /** Blends the model's order with the retrieval scores, half and half. */
  private List<RankedTable> reranked(Chooser chooser, List<RankedTable> ranking) {
    if (ranking.size() <= BATCH) {
      return ranking;
    }
    List<RankedTable> preferred =
        chooser
            .choose(Step.RANKING, "", options(ranking, text::summary), List.of())
            .orElse(List.of());
    double best = ranking.stream().mapToDouble(RankedTable::score).max().orElse(0);
    ToDoubleFunction<RankedTable> blend =
        table ->
            (best > 0 ? table.score() / best : 0)
                + (preferred.contains(table)
                    ? 1 - (double) preferred.indexOf(table) / ranking.size()
                    : 0);
    return ranking.stream()
        .sorted(Comparator.comparingDouble(blend).reversed())
        .limit(TABLES_JUDGED)
        .toList();
  }

  /** Empty if the model chose nothing. A batch that it could not judge is kept only if it leads. */
  private List<RankedTable> needed(
      Chooser chooser, List<RankedTable> ranking, List<String> precedents) {
    if (ranking.size() < 2) {
      return ranking;
    }
    List<List<RankedTable>> batches = new ArrayList<>();
    for (int from = 0; from < ranking.size(); from += BATCH) {
      batches.add(ranking.subList(from, Math.min(ranking.size(), from + BATCH)));
    }
    List<Optional<List<RankedTable>>> choices =
        parallel.map(
            batches,
            batch -> chooser.choose(Step.TABLES, "", options(batch, text::profile), precedents));
    if (choices.get(0).isEmpty()) {
      return List.of();
    }
    Set<RankedTable> chosen =
        choices.stream().flatMap(Optional::stream).flatMap(List::stream).collect(toSet());
    return ranking.stream()
        .filter(chosen::contains)
        .map(table -> table.withReason(Why.MODEL.in(inquiry.language())))
        .toList();
  }

  private Map<TableName, Set<String>> columns(Chooser chooser, List<RankedTable> tables) {
    List<RankedTable> wide =
        tables.stream()
            .filter(ranked -> table(ranked).columns().size() > NARROW_TABLE)
            .limit(TABLES_NARROWED)
            .toList();
    List<List<String>> choices = parallel.map(wide, ranked -> columns(chooser, ranked));
    Map<TableName, Set<String>> chosen = new HashMap<>();
    for (int i = 0; i < wide.size(); i++) {
      if (!choices.get(i).isEmpty()) {
        chosen.put(wide.get(i).name(), Set.copyOf(choices.get(i)));
      }
    }
    return chosen;
  }

  private List<String> columns(Chooser chooser, RankedTable ranked) {
    Table table = table(ranked);
    List<Option<String>> options =
        table.columns().stream()
            .sorted(
                Comparator.comparingDouble(
                    column -> -ranked.columnScores().getOrDefault(column.name(), 0.0)))
            .limit(COLUMNS_JUDGED)
            .map(
                column ->
                    new Option<>(
                        inquiry.view().dialect().identifier(column.name()),
                        text.profile(table, column),
                        column.name()))
            .toList();
    return chooser
        .choose(Step.COLUMNS, text.name(table.name()), options, List.of())
        .orElse(List.of());
  }

  private static List<KnowledgeHit> knowledge(Chooser chooser, List<KnowledgeHit> hits) {
    if (hits.size() < 2) {
      return hits;
    }
    List<Option<KnowledgeHit>> options =
        IntStream.range(0, hits.size())
            .mapToObj(
                i ->
                    new Option<>(
                        String.valueOf(i + 1),
                        ". " + Texts.oneLine(hits.get(i).item().text()),
                        hits.get(i)))
            .toList();
    return chooser.choose(Step.KNOWLEDGE, "", options, List.of()).orElse(hits);
  }

  /** The examples of table choice whose questions share the most words with this one. */
  private List<String> precedents(Intent intent) {
    CatalogRanking words = new CatalogRanking(intent.standalone());
    return inquiry.view().knowledge().tableChoices().stream()
        .filter(choice -> words.overlap(choice.question()) > 0)
        .sorted(Comparator.comparingDouble(choice -> -words.overlap(choice.question())))
        .limit(PRECEDENTS)
        .map(
            choice ->
                Texts.oneLine(choice.question())
                    + " -> "
                    + choice.tables().stream().map(text::name).collect(joining(", ")))
        .toList();
  }

  private List<Option<RankedTable>> options(
      List<RankedTable> tables, Function<Table, String> description) {
    return tables.stream()
        .map(
            ranked ->
                new Option<>(text.name(ranked.name()), description.apply(table(ranked)), ranked))
        .toList();
  }

  private Table table(RankedTable ranked) {
    return inquiry.view().catalog().table(ranked.name()).orElseThrow();
  }
}
