package dev.nl2sql.eval;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.eval.internal.store.Scored;
import dev.nl2sql.internal.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Two runs on the questions that both scored, which are paired by their words and gold SQL.
 * Immutable.
 */
public final class Comparison {
  private final Run baseline;
  private final List<Scored> before = new ArrayList<>();
  private final List<Scored> after = new ArrayList<>();

  Comparison(Run baseline, Run run) {
    if (baseline.rule() != run.rule()) {
      throw new ConfigurationException(
          "The runs cannot be compared: their rules are "
              + baseline.rule()
              + " and "
              + run.rule()
              + ".");
    }
    this.baseline = baseline;
    Map<String, List<Scored>> unpaired = new HashMap<>();
    for (Scored earlier : baseline.scored()) {
      unpaired.computeIfAbsent(earlier.fingerprint(), unused -> new ArrayList<>()).add(earlier);
    }
    for (Scored later : run.scored()) {
      List<Scored> alike = unpaired.getOrDefault(later.fingerprint(), List.of());
      if (!alike.isEmpty()) {
        before.add(alike.remove(0));
        after.add(later);
      }
    }
    if (after.isEmpty()) {
      throw new ConfigurationException(
          "The runs cannot be compared: no question was scored in both.");
    }
  }

  /** The baseline's totals on the shared questions. */
  public Totals before() {
    return new Totals(before);
  }

  /** The run's totals on the shared questions. */
  public Totals after() {
    return new Totals(after);
  }

  /** The run's outcomes that are right, and were not. */
  public List<Outcome> fixed() {
    return changedTo(true);
  }

  /** The run's outcomes that are not right, and were. */
  public List<Outcome> broken() {
    return changedTo(false);
  }

  /** The gain in accuracy, from -1 to 1. */
  public double difference() {
    return (double) (fixed().size() - broken().size()) / after.size();
  }

  /**
   * How often chance alone would split the changed questions this unevenly (McNemar's exact test).
   * Above 0.05, the difference may well be noise.
   */
  public double pValue() {
    int fewer = Math.min(fixed().size(), broken().size());
    int changed = fixed().size() + broken().size();
    double logTerm = -changed * Math.log(2);
    double tail = 0;
    for (int k = 0; k <= fewer; k++) {
      tail += Math.exp(logTerm);
      logTerm += Math.log((changed - k) / (k + 1.0));
    }
    return Math.min(1, 2 * tail);
  }

  /** Returns one line of JSON. */
  public String toJson() {
    ObjectNode json =
        Json.mapper().createObjectNode().put("difference", difference()).put("pValue", pValue());
    json.set("baseline", baseline.heading().toJson());
    json.set("before", before().toJson());
    json.set("after", after().toJson());
    fixed().stream().map(Outcome::id).forEach(json.putArray("fixed")::add);
    broken().stream().map(Outcome::id).forEach(json.putArray("broken")::add);
    return json.toString();
  }

  /** Returns a summary for people, with the questions that changed. */
  @Override
  public String toString() {
    StringJoiner lines = new StringJoiner("\n");
    lines.add("Baseline: " + baseline.title());
    lines.add(
        String.format(
            Locale.ROOT,
            "On %d shared questions: %s to %s, %+.1f points (%d fixed, %d broken; p = %.3f%s)",
            after.size(),
            Totals.percent(before().accuracy().orElseThrow()),
            Totals.percent(after().accuracy().orElseThrow()),
            100 * difference(),
            fixed().size(),
            broken().size(),
            pValue(),
            pValue() > 0.05 ? ", so it may be chance" : ""));
    lines.add("Cost before: " + Run.cost(before())).add("Cost after: " + Run.cost(after()));
    broken().forEach(outcome -> lines.add("Broken: " + Run.describe(outcome)));
    fixed().forEach(outcome -> lines.add("Fixed: " + Run.describe(outcome)));
    return lines.toString();
  }

  private List<Outcome> changedTo(boolean right) {
    return IntStream.range(0, after.size())
        .filter(i -> isRight(after.get(i)) == right && isRight(before.get(i)) != right)
        .<Outcome>mapToObj(after::get)
        .toList();
  }

  private static boolean isRight(Outcome outcome) {
    return outcome.verdict() == Outcome.Verdict.RIGHT;
  }
}
