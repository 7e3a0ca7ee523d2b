package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.lucene.internal.graph.Copies;
import dev.nl2sql.lucene.internal.graph.Link;
import dev.nl2sql.lucene.internal.graph.TableGraph;
import dev.nl2sql.lucene.internal.text.NameAnalyzer;
import dev.nl2sql.lucene.internal.text.Vocabulary;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The searchable form of one {@link Corpus}. Tables are known by their position. Thread-safe. */
final class TableIndex {
  final List<Table> tables;
  final Map<TableName, Integer> positions = new HashMap<>();
  final TableGraph graph;
  final Vocabulary vocabulary = new Vocabulary();
  final Field[][] fields;
  final Postings postings;
  final Glossary glossary;
  final Precedents precedents;
  final Meanings meanings;

  /** For each archive or other copy, the table that it copies. */
  final Map<Integer, Integer> originals;

  private final Corpus corpus;
  private final float[] rarity;
  private final Map<Period, BitSet> byRetention = new HashMap<>();

  TableIndex(Corpus corpus, boolean embedded) {
    this.corpus = corpus;
    tables = corpus.tables();
    Set<String> names = new HashSet<>();
    for (int t = 0; t < tables.size(); t++) {
      Table table = tables.get(t);
      positions.put(table.name(), t);
      names.add(table.name().name());
      table.columns().forEach(column -> names.add(column.name()));
      int position = t;
      corpus
          .traits()
          .getOrDefault(table.name(), Corpus.Traits.UNKNOWN)
          .retention()
          .ifPresent(
              period -> byRetention.computeIfAbsent(period, k -> new BitSet()).set(position));
    }
    NameAnalyzer analyzer = new NameAnalyzer(names);
    graph = new TableGraph(tables, positions, relatedLinks(corpus, positions), analyzer);
    originals = Copies.originals(tables, graph, analyzer);
    FieldReader reader = new FieldReader(corpus, graph, analyzer, vocabulary);
    fields = IntStream.range(0, tables.size()).mapToObj(reader::fields).toArray(Field[][]::new);
    postings = new Postings(fields, vocabulary.size());
    rarity = new float[vocabulary.size()];
    for (int term = 0; term < rarity.length; term++) {
      rarity[term] = 0.5f + Postings.idf(postings.end(term) - postings.start(term), tables.size());
    }
    glossary = new Glossary(corpus.glossary(), vocabulary);
    precedents = new Precedents(corpus.choices(), positions);
    List<String> passages =
        IntStream.range(0, embedded ? tables.size() : 0).mapToObj(reader::passage).toList();
    meanings = new Meanings(passages, embedded ? fields : new Field[0][], vocabulary);
  }

  Corpus.Traits traits(int table) {
    return corpus.traits().getOrDefault(tables.get(table).name(), Corpus.Traits.UNKNOWN);
  }

  /** How much of a name's meaning lies in this term: little in "id", much in "churn". */
  float rarity(int term) {
    return rarity[term];
  }

  /** The tables that no longer keep rows of {@code earliest}. */
  BitSet expired(LocalDate earliest, LocalDate today) {
    BitSet expired = new BitSet();
    byRetention.forEach(
        (retention, some) -> {
          if (earliest.isBefore(today.minus(retention))) {
            expired.or(some);
          }
        });
    return expired;
  }

  private static List<Link> relatedLinks(Corpus corpus, Map<TableName, Integer> positions) {
    List<Link> links = new ArrayList<>();
    for (Corpus.Relation relation : corpus.relations()) {
      Integer from = positions.get(relation.from());
      Integer to = positions.get(relation.to());
      if (from != null && to != null) {
        links.add(new Link(from, to, Link.Kind.RELATED, relation.label()));
      }
    }
    return links;
  }
}
