package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.internal.time.QuestionPeriod;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.lucene.internal.tables.Precedents.Precedent;
import dev.nl2sql.lucene.internal.tables.Query.Clue;
import dev.nl2sql.lucene.internal.values.StoredValues;
import dev.nl2sql.lucene.internal.vectors.EmbeddedTexts;
import dev.nl2sql.lucene.internal.vectors.Embedder;
import dev.nl2sql.lucene.internal.vectors.VectorSet;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.retrieval.RetrievalRequest;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.sql.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The steps from one question to its tables. */
final class Ranking {
  private static final int LONGEST_QUESTION = 4_000;
  private static final int BY_MEANING = 30;

  /** Below this a vector alone is no reason to offer a table. */
  private static final float LEAST_MEANING = 0.1f;

  private final TableIndex index;
  private final RetrievalRequest request;
  private final Embedder.@Nullable Calls calls;
  private final StoredValues values;
  private final String question;
  private final QuestionPeriod period;
  private final Optional<float[]> vector;
  private final List<Clue> clues;
  private final BitSet expired;
  private final Shortlist shortlist;
  private final FieldMatcher matcher;

  Ranking(
      TableIndex index,
      RetrievalRequest request,
      Embedder.@Nullable Calls calls,
      StoredValues values) {
    this.index = index;
    this.request = request;
    this.calls = calls;
    this.values = values;
    question =
        request.question().substring(0, Math.min(request.question().length(), LONGEST_QUESTION));
    period = QuestionPeriod.of(question, request.today());
    vector = calls == null ? Optional.empty() : calls.question(question);
    clues = Query.read(question, request.hints(), period, index, vector.isPresent() ? calls : null);
    expired =
        request
            .earliestDate()
            .or(period::earliest)
            .map(day -> index.expired(day, request.today()))
            .orElseGet(BitSet::new);
    shortlist = new Shortlist(index, clues, expired);
    matcher = new FieldMatcher(index, clues);
  }

  List<RankedTable> tables() {
    List<Candidate> ranked = candidates();
    // The cheapest table takes the place, and the score, of the one that it stands in for.
    double[] scores = ranked.stream().mapToDouble(Candidate::score).toArray();
    new CheapestTable(index, clues, period.grain()).promote(ranked);
    leadWithFact(ranked);
    keepNamedTable(ranked, request.maxTables());
    Reasons reasons = new Reasons(index, clues, request.language());
    List<RankedTable> tables = new ArrayList<>();
    for (Candidate candidate : ranked.subList(0, Math.min(ranked.size(), request.maxTables()))) {
      double score = Math.round(1000 * Math.max(0.001, scores[tables.size()])) / 1000.0;
      tables.add(
          RankedTable.of(index.tables.get(candidate.table).name(), score)
              .withReason(reasons.of(candidate))
              .withColumnScores(matcher.columnScores(candidate)));
    }
    return List.copyOf(tables);
  }

  List<Candidate> candidates() {
    Optional<VectorSet.Probe> meaning = probe(index.meanings.tables);
    Map<Integer, Precedent> precedents =
        index.precedents.like(question, probe(index.precedents.questions));
    Map<Integer, List<StoredValue>> stored = storedValues();

    List<Integer> suggested = new ArrayList<>(precedents.keySet());
    meaning.ifPresent(probe -> Arrays.stream(probe.nearest(BY_MEANING)).forEach(suggested::add));
    suggested.addAll(stored.keySet());
    Map<Integer, Candidate> candidates = new LinkedHashMap<>();
    for (int table : shortlist.tables(suggested, request.maxTables())) {
      Candidate candidate = matcher.examine(table);
      candidate.set(Signal.BM25, shortlist.bm25(table));
      meaning.ifPresent(
          probe -> candidate.set(Signal.MEANING, Math.max(0, probe.similarity(table))));
      Precedent precedent = precedents.get(table);
      if (precedent != null) {
        candidate.set(Signal.PRECEDENT, precedent.likeness());
        candidate.remarks.add(
            new Wording("it answers the similar question \"%s\"", "它回答过相似的问题“%s”")
                .with(precedent.question()));
      }
      stored.getOrDefault(table, List.of()).forEach(value -> credit(candidate, value));
      candidates.put(table, candidate);
    }
    List<Candidate> ranked = Fusion.rank(index, clues, candidates);
    ranked.removeIf(candidate -> !isRelevant(candidate));
    return ranked;
  }

  private Optional<VectorSet.Probe> probe(EmbeddedTexts texts) {
    return calls == null || vector.isEmpty() ? Optional.empty() : texts.probe(vector.get(), calls);
  }

  /** Looks among stored values for the words that no name explains. */
  private Map<Integer, List<StoredValue>> storedValues() {
    List<String> unexplained =
        clues.stream()
            .filter(clue -> clue.isSubject() && index.vocabulary.find(clue.word.stem()) < 0)
            .map(clue -> clue.word.text())
            .toList();
    Map<Integer, List<StoredValue>> found = new LinkedHashMap<>();
    for (StoredValue value : values.known(request.view(), question, unexplained)) {
      Integer table = index.positions.get(value.column().table());
      if (table != null) {
        found.computeIfAbsent(table, k -> new ArrayList<>()).add(value);
      }
    }
    return found;
  }

  private void credit(Candidate candidate, StoredValue value) {
    Table table = index.tables.get(candidate.table);
    String column = value.column().column();
    int position = table.column(column).map(table.columns()::indexOf).orElseThrow();
    Field field =
        new Field(Field.Source.VALUE, position, "'" + value.value() + "' of " + column, new int[0]);
    String mention = value.mention().orElseThrow();
    for (int c = 0; c < clues.size(); c++) {
      if (mention.contains(clues.get(c).written)) {
        candidate.match(c, field, Field.Source.VALUE.weight * (float) value.score());
        candidate.holds[c] = Math.max(candidate.holds[c], (float) value.score());
      }
    }
  }

  /** In a small area that stands out from others, any table may be needed. */
  private boolean isInSmallArea(Candidate candidate) {
    int area = index.graph.area(candidate.table);
    return shortlist.matchesArea(area)
        && index.graph.members(area).size()
            <= Math.min(request.maxTables(), index.tables.size() / 4);
  }

  private boolean isRelevant(Candidate candidate) {
    return candidate.get(Signal.FIELDS) > 0
        || candidate.get(Signal.NEIGHBOUR) > 0
        || candidate.get(Signal.PRECEDENT) > 0
        || candidate.get(Signal.MEANING) >= LEAST_MEANING
        || (candidate.get(Signal.AREA) > 0.5f && isInSmallArea(candidate));
  }

  /** A fact table goes before its dimensions, if it explains a word better than they do. */
  private void leadWithFact(List<Candidate> ranked) {
    List<Candidate> dimensions =
        ranked.stream()
            .takeWhile(above -> index.traits(above.table).is(TableNotes.Kind.DIMENSION))
            .toList();
    if (dimensions.size() == ranked.size()) {
      return;
    }
    Candidate fact = ranked.get(dimensions.size());
    for (int c = 0; c < clues.size() && index.traits(fact.table).is(TableNotes.Kind.FACT); c++) {
      int clue = c;
      if (clues.get(c).isSubject()
          && dimensions.stream().allMatch(above -> above.matches[clue] < fact.matches[clue])) {
        ranked.add(0, ranked.remove(dimensions.size()));
        return;
      }
    }
  }

  /**
   * Areas can be wrong, and questions can span them. The last place therefore goes to a table that
   * the question names in full, if no table above it matches that name at all.
   */
  private void keepNamedTable(List<Candidate> ranked, int places) {
    for (int i = places; places > 2 && i < ranked.size(); i++) {
      Candidate named = ranked.get(i);
      for (int c = 0; c < clues.size(); c++) {
        int clue = c;
        if (named.matches[c] > 0.99f
            && clues.get(c).isSubject()
            && ranked.subList(0, places).stream().allMatch(above -> above.matches[clue] == 0)) {
          ranked.add(places - 1, ranked.remove(i));
          return;
        }
      }
    }
  }
}
