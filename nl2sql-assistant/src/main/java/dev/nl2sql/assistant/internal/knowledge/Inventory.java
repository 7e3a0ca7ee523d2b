package dev.nl2sql.assistant.internal.knowledge;

import dev.nl2sql.assistant.Source;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.DatasetOutline;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lists what a user may ask about. */
final class Inventory {
  private static final int MAX_LISTED = 100;
  private static final int MAX_LINE = 200;

  private final Facts facts;
  private final Voice voice;

  Inventory(Facts facts, Voice voice) {
    this.facts = facts;
    this.voice = voice;
  }

  /** A restaurant's database has tables of another kind. */
  boolean tablesAreData() {
    return facts.view().catalog().tables().stream()
        .anyMatch(table -> table.name().name().matches("(?i)table|(?:.*_)?tables"));
  }

  Telling tables() {
    Schema schema = facts.schema();
    List<Table> tables = facts.view().catalog().tables();
    return new Telling(
        voice.say("Tables that you can ask about (%s):", "您可以查询的表（%s 张）：", tables.size())
            + voice.bullets(
                tables,
                MAX_LISTED,
                table ->
                    line(
                        schema.name(table),
                        facts
                            .view()
                            .knowledge()
                            .table(table.name())
                            .map(TableNotes::aliases)
                            .orElse(List.of()),
                        schema.purpose(table))),
        List.of(Source.of("catalog", voice.say("The database's catalog", "数据库目录"))));
  }

  Telling metrics() {
    return ofDatasets(
        voice.say("Metrics", "指标"),
        dataset ->
            dataset.metrics().stream()
                .map(metric -> line(metric.name(), metric.aliases(), metric.description())));
  }

  Telling dimensions() {
    return ofDatasets(
        voice.say("Dimensions", "维度"),
        dataset ->
            dataset.fields().stream()
                .map(field -> line(field.name(), field.aliases(), field.description())));
  }

  Telling datasets() {
    return ofDatasets(
        voice.say("Datasets", "数据集"),
        dataset -> Stream.of(line(dataset.name(), dataset.aliases(), dataset.description())));
  }

  Telling terms() {
    return list(
        voice.say("Terms", "术语"),
        facts.view().knowledge().terms().stream()
            .map(
                term ->
                    line(
                        term.name(),
                        term.synonyms(),
                        facts.declared().reviewed(term.definition(), term.isDraft())))
            .toList(),
        List.of(Source.of("glossary", voice.say("The glossary", "术语表"))));
  }

  private Telling ofDatasets(String heading, Function<DatasetOutline, Stream<String>> lines) {
    List<DatasetOutline> datasets = facts.view().semantics().outline();
    return list(
        heading,
        datasets.stream().flatMap(lines).distinct().toList(),
        datasets.stream()
            .limit(MAX_LISTED)
            .map(each -> Source.of("dataset", each.name()))
            .toList());
  }

  private Telling list(String heading, List<String> lines, List<Source> sources) {
    return lines.isEmpty()
        ? new Telling(voice.say("%s: none are declared.", "%s：尚未声明。", heading), List.of())
        : new Telling(
            voice.say("%s (%s):", "%s（%s 个）：", heading, lines.size())
                + voice.bullets(lines, MAX_LISTED, line -> line),
            sources);
  }

  private String line(String name, List<String> aliases, String text) {
    return voice.labelled(
        facts.declared().withGloss(name, voice.name(name, aliases)), Texts.clip(text, MAX_LINE));
  }
}
