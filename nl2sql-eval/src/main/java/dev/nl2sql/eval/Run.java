package dev.nl2sql.eval;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.eval.internal.store.Heading;
import dev.nl2sql.eval.internal.store.RunData;
import dev.nl2sql.eval.internal.store.RunFile;
import dev.nl2sql.eval.internal.store.Scored;
import dev.nl2sql.eval.internal.store.Submission;
import dev.nl2sql.internal.text.Texts;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The outcomes of an {@link Evaluation}. Immutable. */
public final class Run {
  private static final int MAX_LISTED = 20;
  private static final int MAX_QUOTED = 200;

  private final RunData data;

  /**
   * Where the SQL came from. Only {@link #MODEL} measures what users would get. Releases may add
   * more.
   */
  public enum Source {
    /** The instance, with the model that it was given. */
    MODEL,
    /** The instance, with replies from a recording. */
    REPLAY,
    /** A file of SQL that was already written. */
    PREDICTIONS
  }

  Run(RunData data) {
    this.data = data;
  }

  /**
   * Reads what {@link Evaluation#saveTo} wrote. That a run is unfinished is one of its faults.
   *
   * @throws ConfigurationException if the file is no run, is damaged, or has an unknown version
   */
  public static Run read(Path file) {
    return new Run(RunFile.read(file));
  }

  /** Where the SQL came from. */
  public Source source() {
    return heading().source();
  }

  /** The rule that it was scored by. */
  public ScoringRule rule() {
    return heading().rule();
  }

  /** The name of its set-up, or empty. */
  public String label() {
    return heading().label();
  }

  /** Each question's outcome, in the set's order. */
  public List<Outcome> outcomes() {
    return List.copyOf(data.outcomes());
  }

  /** What kept questions or predictions out of the run, such as a bad line. */
  public List<String> faults() {
    return data.faults();
  }

  /** The sums over all questions. */
  public Totals totals() {
    return new Totals(data.outcomes());
  }

  /** The sums for each category, of the questions that have one. */
  public Map<String, Totals> totalsByCategory() {
    Map<String, Totals> totals = new TreeMap<>();
    data.outcomes().stream()
        .filter(outcome -> !outcome.category().isEmpty())
        .collect(groupingBy(Outcome::category))
        .forEach((category, outcomes) -> totals.put(category, new Totals(outcomes)));
    return Collections.unmodifiableMap(totals);
  }

  /**
   * Compares this run with an earlier one.
   *
   * @throws ConfigurationException if their rules differ, or no question was scored in both
   */
  public Comparison comparedWith(Run baseline) {
    return new Comparison(baseline, this);
  }

  /**
   * Says why the run does not reach an accuracy from 0 to 1, if it does not. A run with a fault or
   * an unscored question reaches none, since what is left out could be wrong.
   *
   * @throws IllegalArgumentException unless {@code accuracy} is from 0 to 1
   */
  public Optional<String> shortfall(double accuracy) {
    if (!(accuracy >= 0 && accuracy <= 1)) {
      throw new IllegalArgumentException("An accuracy is a share from 0 to 1: " + accuracy);
    }
    Totals totals = totals();
    if (!faults().isEmpty() || totals.count(Outcome.Verdict.UNSCORED) > 0) {
      return Optional.of(
          "The threshold cannot be met while some questions are unscored or unread.");
    }
    return totals.accuracy().orElse(0) >= accuracy
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "%d right of %d is below the threshold of %s.",
                totals.count(Outcome.Verdict.RIGHT),
                totals.scored(),
                Totals.percent(accuracy)));
  }

  /**
   * Fails a test if there is a {@link #shortfall}.
   *
   * @throws AssertionError with the summary, and the first questions that are not right
   */
  public void requireAccuracy(double accuracy) {
    Optional<String> shortfall = shortfall(accuracy);
    if (shortfall.isPresent()) {
      throw new AssertionError(
          shortfall.get()
              + "\n"
              + this
              + data.outcomes().stream()
                  .filter(outcome -> outcome.verdict() != Outcome.Verdict.RIGHT)
                  .limit(MAX_LISTED)
                  .map(Run::explain)
                  .collect(joining()));
    }
  }

  /**
   * Writes the SQL in the format that goes with the {@link #rule()}: Spider's query a line, BIRD's
   * JSON object, Spider 2.0's folder of files, or JSON Lines with {@code id} and {@code sql}.
   *
   * @throws ConfigurationException if it cannot be written, or Spider or BIRD was run in part
   */
  public void writeSubmission(Path path) {
    Submission.write(data, path);
  }

  /** Returns one line of JSON, with the totals and each outcome. */
  public String toJson() {
    ObjectNode json = heading().toJson().put("staleReplies", staleReplies());
    json.set("totals", totals().toJson());
    ObjectNode categories = json.putObject("categories");
    totalsByCategory().forEach((category, totals) -> categories.set(category, totals.toJson()));
    faults().forEach(json.putArray("faults")::add);
    json.putArray("outcomes").addAll(data.outcomes().stream().map(Scored::toJson).toList());
    return json.toString();
  }

  /** Returns a summary for people. */
  @Override
  public String toString() {
    Totals totals = totals();
    StringJoiner lines = new StringJoiner("\n").add(title()).add("Accuracy: " + totals);
    totalsByCategory().forEach((category, own) -> lines.add("  " + category + ": " + own));
    totals.tableRecall().ifPresent(share -> lines.add("Table recall: " + Totals.percent(share)));
    totals.tablesUsed().ifPresent(share -> lines.add("Gold tables used: " + Totals.percent(share)));
    lines.add("Cost: " + cost(totals));
    if (staleReplies() > 0) {
      lines.add(
          "Changed prompts given old replies: "
              + staleReplies()
              + ". What the model makes of the change is not measured.");
    }
    faults().stream().limit(MAX_LISTED).forEach(fault -> lines.add("Fault: " + fault));
    if (faults().size() > MAX_LISTED) {
      lines.add("In all, there are " + faults().size() + " faults.");
    }
    return lines.toString();
  }

  Heading heading() {
    return data.heading();
  }

  List<Scored> scored() {
    return data.outcomes().stream()
        .filter(outcome -> outcome.verdict() != Outcome.Verdict.UNSCORED)
        .toList();
  }

  String title() {
    String source =
        switch (source()) {
          case MODEL -> "Run";
          case REPLAY -> "Replayed run";
          case PREDICTIONS -> "Existing predictions";
        };
    return source
        + (label().isEmpty() ? "" : " (" + label() + ")")
        + ", scored by the "
        + rule().name().toLowerCase(Locale.ROOT)
        + " rule";
  }

  static String cost(Totals totals) {
    return String.format(
        Locale.ROOT, "%s, %.1f s", totals.usage(), totals.duration().toMillis() / 1000.0);
  }

  static String describe(Outcome outcome) {
    return "#" + outcome.id() + " " + quote(outcome.question());
  }

  private static String explain(Outcome outcome) {
    return "\n"
        + describe(outcome)
        + "\n  "
        + (outcome.verdict() + " " + quote(outcome.note())).strip()
        + "\n  SQL:  "
        + quote(outcome.sql())
        + "\n  Gold: "
        + quote(outcome.goldSql());
  }

  private static String quote(String text) {
    return Texts.clip(Texts.oneLine(text), MAX_QUOTED);
  }

  private int staleReplies() {
    return data.outcomes().stream().mapToInt(Scored::staleReplies).sum();
  }
}
