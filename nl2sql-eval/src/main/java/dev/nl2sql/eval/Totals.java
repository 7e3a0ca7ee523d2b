package dev.nl2sql.eval;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Usage;
import dev.nl2sql.eval.internal.store.Scored;
import dev.nl2sql.internal.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The sums over some outcomes. Shares run from 0 to 1. Immutable. */
public final class Totals {
  static final double Z_95 = 1.96;

  private final List<? extends Outcome> outcomes;

  Totals(List<? extends Outcome> outcomes) {
    this.outcomes = outcomes;
  }

  /** How many questions got this verdict. */
  public int count(Outcome.Verdict verdict) {
    return (int) outcomes.stream().filter(outcome -> outcome.verdict() == verdict).count();
  }

  /** How many questions are right, wrong or failed. */
  public int scored() {
    return outcomes.size() - count(Outcome.Verdict.UNSCORED);
  }

  /** The share of the scored questions that are right; empty if none was scored. */
  public OptionalDouble accuracy() {
    return scored() == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) count(Outcome.Verdict.RIGHT) / scored());
  }

  /** The lower end of the accuracy's 95% Wilson interval. */
  public double accuracyLow() {
    return wilson(-Z_95);
  }

  /** The upper end of the accuracy's 95% Wilson interval. */
  public double accuracyHigh() {
    return wilson(Z_95);
  }

  /** The mean of {@link Outcome#tableRecall()}. */
  public OptionalDouble tableRecall() {
    return outcomes.stream().flatMapToDouble(outcome -> outcome.tableRecall().stream()).average();
  }

  /** The mean of {@link Outcome#tablesUsed()}. */
  public OptionalDouble tablesUsed() {
    return outcomes.stream().flatMapToDouble(outcome -> outcome.tablesUsed().stream()).average();
  }

  /** All the model calls and tokens. */
  public Usage usage() {
    return outcomes.stream().map(Outcome::usage).reduce(Usage.none(), Usage::plus);
  }

  /** The sum of the answers' times. */
  public Duration duration() {
    return outcomes.stream().map(Outcome::duration).reduce(Duration.ZERO, Duration::plus);
  }

  /** Returns the accuracy and the counts on one line. */
  @Override
  public String toString() {
    String accuracy =
        scored() == 0
            ? "unknown"
            : percent(accuracy().orElseThrow())
                + " (95% interval "
                + percent(accuracyLow())
                + " to "
                + percent(accuracyHigh())
                + ")";
    return accuracy
        + ": "
        + Stream.of(Outcome.Verdict.values())
            .map(verdict -> count(verdict) + " " + verdict.name().toLowerCase(Locale.ROOT))
            .collect(joining(", "));
  }

  static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  ObjectNode toJson() {
    ObjectNode json = Json.mapper().createObjectNode().put("questions", outcomes.size());
    for (Outcome.Verdict verdict : Outcome.Verdict.values()) {
      json.put(verdict.name().toLowerCase(Locale.ROOT), count(verdict));
    }
    Scored.putShare(json, "accuracy", accuracy());
    json.put("accuracyLow", accuracyLow()).put("accuracyHigh", accuracyHigh());
    Scored.putShare(json, "tableRecall", tableRecall());
    Scored.putShare(json, "tablesUsed", tablesUsed());
    return Scored.putCost(json, usage(), duration());
  }

  /** Unlike the usual margin, this holds for small sets and near 0 or 100%. */
  private double wilson(double z) {
    double n = scored();
    double right = count(Outcome.Verdict.RIGHT);
    double spread = n == 0 ? 0 : right * (n - right) / n;
    double end = (right + z * z / 2 + z * Math.sqrt(spread + z * z / 4)) / (n + z * z);
    return Math.max(0, Math.min(1, end));
  }
}
