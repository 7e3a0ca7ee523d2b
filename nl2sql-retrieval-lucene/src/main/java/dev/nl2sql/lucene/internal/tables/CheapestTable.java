package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.internal.time.TimeGrain;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.lucene.internal.tables.Candidate.Neighbour;
import dev.nl2sql.lucene.internal.tables.Query.Clue;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Chooses among tables that hold the same facts at different grains. A table is adequate if it
 * divides time finely enough and has, itself or through the tables that it refers to, whatever the
 * question mentions and any of its rivals has. The cheapest adequate table goes first.
 */
final class CheapestTable {
  private static final int CONSIDERED = 30;

  /** From here on, a table counts as having what a word names. */
  private static final float HOLDS = 0.6f;

  /** From here on, its descriptions at least speak of it. */
  private static final float MENTIONS = 0.4f;

  /** An earlier question this much alike has settled the choice. */
  private static final float SETTLED = 0.7f;

  private final TableIndex index;
  private final List<Clue> clues;
  private final Optional<TimeGrain> neededGrain;

  @SuppressWarnings("ArrayRecordComponent") // Lives for one search, and is never compared.
  private record Rival(Candidate candidate, boolean fineEnough, float[] holds, double cost) {}

  CheapestTable(TableIndex index, List<Clue> clues, Optional<TimeGrain> neededGrain) {
    this.index = index;
    this.clues = clues;
    this.neededGrain = neededGrain;
  }

  /** Moves the cheapest adequate table to the place of the best-matching one of its kind. */
  void promote(List<Candidate> ranked) {
    List<Candidate> facts = ranked.stream().limit(CONSIDERED).filter(this::hasCost).toList();
    if (facts.size() < 2 || facts.get(0).get(Signal.PRECEDENT) >= SETTLED) {
      return;
    }
    Candidate leader = facts.get(0);
    List<Rival> rivals =
        facts.stream().filter(other -> overlap(leader, other)).map(this::rival).toList();
    List<Rival> fine = rivals.stream().filter(Rival::fineEnough).toList();
    Rival chosen =
        Collections.min(
            fine.isEmpty() ? rivals : fine,
            Comparator.comparingDouble((Rival rival) -> lacking(rival, rivals))
                .thenComparingDouble(rival -> rival.candidate.get(Signal.AVOIDED))
                .thenComparingDouble(Rival::cost));
    if (rivals.stream().anyMatch(rival -> rival.cost > chosen.cost)) {
      String cost = BigDecimal.valueOf(chosen.cost).stripTrailingZeros().toPlainString();
      chosen.candidate.remarks.add(
          new Wording("it is the cheapest table that can answer (cost %s)", "它是能回答的表中成本最低的（成本 %s）")
              .with(cost));
    } else if (!chosen.candidate.equals(leader)) {
      chosen.candidate.remarks.add(
          new Wording("cheaper tables lack the detail that the question needs", "成本更低的表缺少问题所需的明细"));
    }
    int place = ranked.indexOf(leader);
    ranked.remove(chosen.candidate);
    ranked.add(place, chosen.candidate);
  }

  private boolean hasCost(Candidate candidate) {
    Corpus.Traits traits = index.traits(candidate.table);
    return traits.cost().isPresent() && !traits.is(TableNotes.Kind.DIMENSION);
  }

  /**
   * Whether the two hold the same facts: they share a metric or, where the knowledge names none,
   * {@code other} matches every word that {@code leader} does.
   */
  private boolean overlap(Candidate leader, Candidate other) {
    List<String> metrics = index.traits(leader.table).metrics();
    List<String> otherMetrics = index.traits(other.table).metrics();
    if (!metrics.isEmpty() && !otherMetrics.isEmpty()) {
      return !Collections.disjoint(metrics, otherMetrics);
    }
    boolean any = false;
    for (int c = 0; c < clues.size(); c++) {
      if (namesData(c) && leader.holds[c] >= MENTIONS) {
        if (other.matches[c] == 0) {
          return false;
        }
        any = true;
      }
    }
    return any || leader.equals(other);
  }

  /** Words such as "daily" have their say through the grain. */
  private boolean namesData(int clue) {
    return clues.get(clue).isSubject() && !TimeGrain.isNamedBy(clues.get(clue).word.text());
  }

  private Rival rival(Candidate candidate) {
    float[] holds = candidate.holds.clone();
    for (Neighbour neighbour : candidate.neighbours) {
      if (neighbour.link().from() == candidate.table && !hasCost(neighbour.candidate())) {
        for (int c = 0; c < holds.length; c++) {
          holds[c] = Math.max(holds[c], neighbour.candidate().holds[c]);
        }
      }
    }
    boolean fineEnough =
        neededGrain.isEmpty() || grain(candidate.table).addsUpTo(neededGrain.get());
    return new Rival(
        candidate, fineEnough, holds, index.traits(candidate.table).cost().orElseThrow());
  }

  /** The weight of the words that another rival has and this one does not. */
  private double lacking(Rival rival, List<Rival> rivals) {
    double lacking = 0;
    for (int c = 0; c < clues.size(); c++) {
      float best = 0;
      for (Rival other : rivals) {
        best = Math.max(best, other.holds[c]);
      }
      if (best >= HOLDS && rival.holds[c] < 0.7f * best && namesData(c)) {
        lacking += clues.get(c).amongTables;
      }
    }
    return lacking;
  }

  /** As its notes or its name say, or else as finely as its columns can. */
  private TimeGrain grain(int position) {
    Table table = index.tables.get(position);
    List<TimeGrain> byColumns = new ArrayList<>();
    for (Column column : table.columns()) {
      Optional<TimeGrain> named = TimeGrain.in(column.name());
      switch (column.kind()) {
        case TIMESTAMP, TIME -> byColumns.add(TimeGrain.INSTANT);
        case DATE -> byColumns.add(named.orElse(TimeGrain.DAY));
        default -> named.ifPresent(byColumns::add);
      }
    }
    return TimeGrain.in(index.traits(position).grain())
        .or(() -> TimeGrain.in(table.name().name()))
        .orElse(byColumns.isEmpty() ? TimeGrain.INSTANT : Collections.min(byColumns));
  }
}
