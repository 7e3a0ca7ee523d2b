package dev.nl2sql.cli.eval;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.ExitStatus;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.text.Printable;
import dev.nl2sql.eval.Comparison;
import dev.nl2sql.eval.Outcome;
import dev.nl2sql.eval.QuestionSet;
import dev.nl2sql.eval.Run;
import dev.nl2sql.eval.ScoringRule;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Texts;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What becomes of a finished evaluation: its report, comparison, submission and exit status. */
final class EvalReport {
  private static final Pattern THRESHOLD =
      Pattern.compile("(\\d{1,3}(?:\\.\\d+)?|\\.\\d+)\\s*(%)?");
  private static final int QUESTION_WIDTH = 60;
  private static final int NOTE_WIDTH = 200;

  @Option(names = "--baseline", paramLabel = "RUN", description = "Compare with this saved run.")
  private @Nullable Path baselineFile;

  @Option(
      names = "--submission",
      paramLabel = "PATH",
      description = "Write the SQL in the benchmark's format.")
  private @Nullable Path submission;

  @Option(
      names = "--min-accuracy",
      paramLabel = "SHARE",
      description = "Exit with 1 below this, such as 90%% or 0.9, or if anything is unscored.")
  private @Nullable String minAccuracy;

  private Optional<Run> baseline = Optional.empty();
  private Optional<Double> threshold = Optional.empty();

  /** Finds mistakes in the options before hours are spent on questions. */
  void prepare() {
    threshold = Optional.ofNullable(minAccuracy).map(EvalReport::share);
    baseline = Optional.ofNullable(baselineFile).map(Run::read);
  }

  /** Finds what would fail after a run of this set. */
  void check(QuestionSet set, ScoringRule rule) {
    if (submission != null
        && !set.isWhole()
        && (rule == ScoringRule.SPIDER || rule == ScoringRule.BIRD)) {
      throw new ConfigurationException(
          "--submission needs every question, since the benchmark goes by their order; leave out --only and --sample, and mend any bad line.");
    }
    if (baseline.isPresent() && baseline.get().rule() != rule) {
      throw new ConfigurationException(
          "--baseline was scored by another rule; add --rule "
              + lowerCase(baseline.get().rule())
              + ".");
    }
  }

  /** Returns the exit status. */
  int write(Run run, Format format, Console console) {
    Optional<Comparison> comparison = Optional.empty();
    try {
      comparison = baseline.map(run::comparedWith);
    } finally {
      // Runs that cannot be compared are no reason to lose this one.
      print(run, comparison, format, console);
    }
    Optional.ofNullable(submission).ifPresent(run::writeSubmission);
    Optional<String> shortfall = threshold.flatMap(run::shortfall);
    shortfall.ifPresent(console::tell);
    return shortfall.isPresent() ? ExitStatus.NOT_ANSWERED : ExitStatus.OK;
  }

  private static void print(
      Run run, Optional<Comparison> comparison, Format format, Console console) {
    String summary = run + comparison.map(compared -> "\n\n" + compared).orElse("");
    switch (format) {
      case JSON -> console.printJson(json(run, comparison));
      case CSV -> {
        format.writeRows(everyField(run), console);
        console.tell(summary);
      }
      case TABLE -> {
        format.writeRows(overview(run), console);
        console.out().println("\n" + Printable.lines(summary));
        console.out().flush();
      }
    }
  }

  private static String json(Run run, Optional<Comparison> comparison) {
    try {
      ObjectNode json = (ObjectNode) Json.mapper().readTree(run.toJson());
      if (comparison.isPresent()) {
        json.set("comparison", Json.mapper().readTree(comparison.get().toJson()));
      }
      return json.toString();
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static QueryResult overview(Run run) {
    Map<String, Function<Outcome, @Nullable Object>> columns = new LinkedHashMap<>();
    columns.put("id", Outcome::id);
    columns.put("verdict", outcome -> lowerCase(outcome.verdict()));
    columns.put(
        "recall",
        outcome ->
            outcome.tableRecall().isEmpty()
                ? ""
                : Math.round(100 * outcome.tableRecall().getAsDouble()) + "%");
    columns.put("calls", outcome -> outcome.usage().modelCalls());
    columns.put(
        "tokens", outcome -> outcome.usage().inputTokens() + outcome.usage().outputTokens());
    columns.put("ms", outcome -> outcome.duration().toMillis());
    columns.put(
        "question", outcome -> Texts.clip(Texts.oneLine(outcome.question()), QUESTION_WIDTH));
    columns.put("note", outcome -> Texts.clip(Texts.oneLine(outcome.note()), NOTE_WIDTH));
    return table(run, columns);
  }

  private static QueryResult everyField(Run run) {
    Map<String, Function<Outcome, @Nullable Object>> columns = new LinkedHashMap<>();
    columns.put("id", Outcome::id);
    columns.put("db", Outcome::database);
    columns.put("category", Outcome::category);
    columns.put("question", Outcome::question);
    columns.put("verdict", outcome -> lowerCase(outcome.verdict()));
    columns.put("note", Outcome::note);
    columns.put("sql", Outcome::sql);
    columns.put("gold_sql", Outcome::goldSql);
    columns.put("table_recall", outcome -> orNull(outcome.tableRecall()));
    columns.put("tables_used", outcome -> orNull(outcome.tablesUsed()));
    columns.put("model_calls", outcome -> outcome.usage().modelCalls());
    columns.put("input_tokens", outcome -> outcome.usage().inputTokens());
    columns.put("output_tokens", outcome -> outcome.usage().outputTokens());
    columns.put("millis", outcome -> outcome.duration().toMillis());
    columns.put("source", outcome -> lowerCase(run.source()));
    return table(run, columns);
  }

  private static QueryResult table(
      Run run, Map<String, Function<Outcome, @Nullable Object>> columns) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Outcome outcome : run.outcomes()) {
      List<@Nullable Object> row = new ArrayList<>();
      columns.values().forEach(column -> row.add(column.apply(outcome)));
      rows.add(row);
    }
    return QueryResult.of(
        columns.keySet().stream().map(name -> ResultColumn.of(name, "")).toList(), rows);
  }

  private static @Nullable Double orNull(OptionalDouble share) {
    return share.isPresent() ? share.getAsDouble() : null;
  }

  private static String lowerCase(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  /** Nobody means 0.9% by 0.9, or 9,000% by 90. */
  private static double share(String text) {
    Matcher parts = THRESHOLD.matcher(text.strip());
    if (parts.matches()) {
      BigDecimal number = new BigDecimal(parts.group(1));
      boolean percent = parts.group(2) != null || number.compareTo(BigDecimal.ONE) > 0;
      double share = (percent ? number.movePointLeft(2) : number).doubleValue();
      if (share <= 1) {
        return share;
      }
    }
    throw new ConfigurationException("--min-accuracy is '" + text + "'; write it like 90% or 0.9.");
  }
}
