package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.lucene.internal.graph.Link;
import dev.nl2sql.lucene.internal.graph.TableGraph;
import dev.nl2sql.lucene.internal.tables.Field.Source;
import dev.nl2sql.lucene.internal.text.NameAnalyzer;
import dev.nl2sql.lucene.internal.text.Vocabulary;
import dev.nl2sql.lucene.internal.text.Word;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Analyses each table's names and descriptions into fields, while an index is built. */
final class FieldReader {
  private final Corpus corpus;
  private final TableGraph graph;
  private final NameAnalyzer analyzer;
  private final Vocabulary vocabulary;
  private final Map<String, List<int[]>> names = new HashMap<>();
  private final Map<String, List<int[]>> prose = new HashMap<>();

  FieldReader(Corpus corpus, TableGraph graph, NameAnalyzer analyzer, Vocabulary vocabulary) {
    this.corpus = corpus;
    this.graph = graph;
    this.analyzer = analyzer;
    this.vocabulary = vocabulary;
  }

  Field[] fields(int position) {
    Table table = corpus.tables().get(position);
    List<Field> fields = new ArrayList<>();
    add(fields, Source.NAME, Field.NO_COLUMN, "", graph.localName(position));
    add(fields, Source.AREA, Field.NO_COLUMN, "", graph.areaName(position));
    add(fields, Source.DESCRIPTION, Field.NO_COLUMN, "", table.comment());
    Set<String> keys = new HashSet<>();
    for (Link link : graph.links(position)) {
      if (link.from() == position && link.kind() != Link.Kind.SHARED) {
        keys.add(link.column());
      }
    }
    Map<String, Integer> columns = new HashMap<>();
    for (int c = 0; c < table.columns().size(); c++) {
      Column column = table.columns().get(c);
      String name = column.name();
      columns.put(name, c);
      add(fields, keys.contains(name) ? Source.KEY : Source.COLUMN, c, name, name);
      add(fields, Source.COLUMN_DESCRIPTION, c, name, column.comment());
    }
    for (Corpus.Text text : corpus.texts().getOrDefault(table.name(), List.of())) {
      Integer column =
          text.column().isEmpty() ? Integer.valueOf(Field.NO_COLUMN) : columns.get(text.column());
      if (column != null) {
        add(fields, text.source(), column, text.label(), text.text());
      }
    }
    return fields.toArray(Field[]::new);
  }

  /** The table in words, for an embedding model; never blank. */
  String passage(int position) {
    Table table = corpus.tables().get(position);
    List<String> about = new ArrayList<>(List.of(table.comment()));
    List<String> details = new ArrayList<>();
    for (Corpus.Text text : corpus.texts().getOrDefault(table.name(), List.of())) {
      if (text.source() != Source.AVOID_WHEN && text.source() != Source.VALUE) {
        (text.column().isEmpty() ? about : details).add(text.text());
      }
    }
    table.columns().forEach(column -> details.add(column.comment()));
    List<String> parts = new ArrayList<>();
    parts.add(spoken(graph.areaName(position)));
    parts.add(spoken(graph.localName(position)));
    parts.addAll(about);
    parts.add(
        String.join(", ", table.columns().stream().map(column -> spoken(column.name())).toList()));
    parts.addAll(details);
    String passage =
        String.join(". ", parts.stream().filter(part -> !part.isBlank()).distinct().toList());
    return passage.isEmpty() ? "table " + table.name().name() : passage;
  }

  private String spoken(String name) {
    return name.codePoints().anyMatch(Character::isIdeographic)
        ? name
        : String.join(" ", analyzer.words(name));
  }

  private void add(List<Field> fields, Source source, int column, String label, String text) {
    if (text.isBlank()) {
      return;
    }
    List<int[]> readings =
        source.form == Field.Form.PROSE
            ? prose.computeIfAbsent(text, k -> List.of(terms(texts(Word.inProse(text)))))
            : names.computeIfAbsent(text, this::readings);
    for (int[] terms : readings) {
      if (terms.length > 0) {
        fields.add(new Field(source, column, label, terms));
      }
    }
  }

  /** A split can be wrong ("password" is no "pass word"), so a name is also kept as written. */
  private List<int[]> readings(String name) {
    int[] analysed = terms(analyzer.words(name));
    int[] written = terms(texts(Word.inName(name)));
    return written.length < analysed.length ? List.of(analysed, written) : List.of(analysed);
  }

  private static List<String> texts(List<Word> words) {
    return words.stream().map(Word::text).toList();
  }

  private int[] terms(List<String> words) {
    return words.stream().mapToInt(vocabulary::add).distinct().toArray();
  }
}
