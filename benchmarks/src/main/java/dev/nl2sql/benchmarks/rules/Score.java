package dev.nl2sql.benchmarks.rules;

import dev.nl2sql.benchmarks.rules.Examiner.Outcome;
import dev.nl2sql.benchmarks.rules.Examiner.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The outcomes of one set of questions, as a row of a table. */
final class Score {
  static final String HEADER =
      "| Set | Questions | Answered | Right, of those | Asked back | Failed | Median ms |\n|---|---|---|---|---|---|---|";

  private final List<Trial> trials = new ArrayList<>();

  void add(Trial trial) {
    trials.add(trial);
  }

  String row(String name) {
    long answered = count(Outcome.RIGHT) + count(Outcome.WRONG);
    long median =
        trials.stream()
            .mapToLong(trial -> trial.time().toMillis())
            .sorted()
            .skip(trials.size() / 2)
            .findFirst()
            .orElse(0);
    return String.format(
        Locale.ROOT,
        "| %s | %d | %s | %s | %d | %d | %d |",
        name,
        trials.size(),
        share(answered, trials.size()),
        share(count(Outcome.RIGHT), answered),
        count(Outcome.ASKED_BACK),
        count(Outcome.FAILED),
        median);
  }

  private long count(Outcome outcome) {
    return trials.stream().filter(trial -> trial.outcome() == outcome).count();
  }

  private static String share(long part, long whole) {
    return whole == 0 ? "" : String.format(Locale.ROOT, "%d (%.1f%%)", part, 100.0 * part / whole);
  }
}
