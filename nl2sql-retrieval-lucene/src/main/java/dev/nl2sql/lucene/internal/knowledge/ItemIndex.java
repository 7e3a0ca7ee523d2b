package dev.nl2sql.lucene.internal.knowledge;

import dev.nl2sql.knowledge.Concept;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.lucene.internal.text.Lexicon;
import dev.nl2sql.lucene.internal.text.Vocabulary;
import dev.nl2sql.lucene.internal.text.Vocabulary.Variant;
import dev.nl2sql.lucene.internal.text.Word;
import dev.nl2sql.lucene.internal.vectors.EmbeddedTexts;
import dev.nl2sql.sql.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.NoMergeScheduler;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/**
 * A Lucene index of the items that one view shows. It lives on the heap and starts no thread, so it
 * needs no closing. Thread-safe.
 */
final class ItemIndex {
  private static final String WORDS = "words";
  private static final int MOST_WORDS = 96;
  private static final int MOST_PER_TERM = 500;
  private static final float SLIGHT = 0.3f;

  final List<Entry> entries;
  final EmbeddedTexts meanings;

  private final Vocabulary vocabulary = new Vocabulary();
  private final List<List<int[]>> names = new ArrayList<>();
  private final IndexSearcher searcher;

  /** What is searched of an item, as a plain value. */
  record Entry(
      String id,
      Item.Kind kind,
      List<String> names,
      String text,
      List<TableName> tables,
      List<String> related) {
    static Entry of(Item item) {
      List<String> others =
          item instanceof Term term
              ? term.synonyms()
              : item instanceof Concept concept ? concept.aliases() : List.of();
      List<String> related =
          item instanceof Concept concept
              ? concept.relations().stream().map(Concept.Relation::target).toList()
              : List.of();
      return new Entry(
          item.id(),
          item.kind(),
          Stream.concat(Stream.of(item.title()), others.stream()).toList(),
          // An example is sought by its question; its SQL would match every question on its tables.
          item.kind() == Item.Kind.EXAMPLE ? item.title() : item.text(),
          Stream.concat(
                  item.tables().stream(), item.columns().stream().map(column -> column.table()))
              .distinct()
              .toList(),
          related);
    }
  }

  /**
   * How a question's words match each item.
   *
   * @param bm25 from 0 up
   * @param covered the share of the question's words that the item has
   * @param named the share that the question says of one of the item's names
   */
  @SuppressWarnings("ArrayRecordComponent") // Lives for one search, and is never compared.
  record Matches(float[] bm25, float[] covered, float[] named) {}

  ItemIndex(List<Entry> entries) {
    this.entries = entries;
    meanings =
        new EmbeddedTexts(
            entries.stream().map(entry -> entry.text.isBlank() ? entry.id : entry.text).toList());
    Directory directory = new ByteBuffersDirectory();
    // Without merges, a document's number is its position among the entries.
    try (WhitespaceAnalyzer analyzer = new WhitespaceAnalyzer();
        IndexWriter writer =
            new IndexWriter(
                directory,
                new IndexWriterConfig(analyzer)
                    .setMergePolicy(NoMergePolicy.INSTANCE)
                    .setMergeScheduler(NoMergeScheduler.INSTANCE))) {
      for (Entry entry : entries) {
        names.add(entry.names.stream().map(name -> terms(Word.inProse(name))).toList());
        String text = String.join("\n", entry.names) + "\n" + entry.text;
        Document document = new Document();
        document.add(
            new TextField(
                WORDS,
                Word.inProse(text).stream()
                    .map(word -> Integer.toString(vocabulary.add(word.text())))
                    .collect(Collectors.joining(" ")),
                Field.Store.NO));
        writer.addDocument(document);
      }
      writer.commit();
      searcher = new IndexSearcher(DirectoryReader.open(directory));
      searcher.setQueryCache(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Matches match(String question) {
    Matches matches =
        new Matches(
            new float[entries.size()], new float[entries.size()], new float[entries.size()]);
    Map<String, Word> words = new LinkedHashMap<>();
    Word.inProse(question).forEach(word -> words.putIfAbsent(word.stem(), word));
    Map<Integer, Float> said = new HashMap<>();
    for (Word word : words.values().stream().limit(MOST_WORDS).toList()) {
      float weight = Lexicon.isOperator(word.text()) ? SLIGHT : 1;
      Map<Integer, Float> scores = new HashMap<>();
      Map<Integer, Float> strengths = new HashMap<>();
      for (Variant variant : vocabulary.variants(word)) {
        said.merge(variant.term(), variant.strength(), Math::max);
        for (ScoreDoc hit : variant.strength() < 0.5f ? new ScoreDoc[0] : search(variant)) {
          scores.merge(hit.doc, hit.score, Math::max);
          strengths.merge(hit.doc, variant.strength(), Math::max);
        }
      }
      scores.forEach((item, score) -> matches.bm25[item] += weight * score);
      strengths.forEach(
          (item, strength) -> matches.covered[item] += weight * strength / words.size());
    }
    for (int item = 0; item < entries.size(); item++) {
      for (int[] name : matches.bm25[item] > 0 ? names.get(item) : List.<int[]>of()) {
        float share = 0;
        for (int term : name) {
          share += said.getOrDefault(term, 0f) / name.length;
        }
        matches.named[item] = Math.max(matches.named[item], share);
      }
    }
    return matches;
  }

  private ScoreDoc[] search(Variant variant) {
    TermQuery query =
        new TermQuery(new org.apache.lucene.index.Term(WORDS, Integer.toString(variant.term())));
    try {
      return searcher.search(new BoostQuery(query, variant.strength()), MOST_PER_TERM).scoreDocs;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int[] terms(List<Word> words) {
    return words.stream().mapToInt(word -> vocabulary.add(word.text())).distinct().toArray();
  }
}
