package dev.nl2sql.cli.session;

import dev.nl2sql.Budget;
import dev.nl2sql.Effort;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Question;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.option.Ranges;
import dev.nl2sql.retry.RetryPolicy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that call a language model. */
public final class ModelOptions {
  private static final int DEFAULT_ATTEMPTS = 3;

  @Option(
      names = "--effort",
      paramLabel = "EFFORT",
      description =
          "fast (one model call), balanced (three; the default) or thorough (a vote of three candidates).")
  private Effort effort = Effort.BALANCED;

  @Option(
      names = "--generator",
      paramLabel = "WHO",
      description =
          "Who writes the SQL: rules, model, both, or metrics-first (the default: rules for declared metrics, or for everything if there is no model).")
  private GenerationMode generator = GenerationMode.METRICS_FIRST;

  @Option(
      names = "--max-attempts",
      paramLabel = "N",
      description = "How often to write or repair the SQL. Default: ${DEFAULT-VALUE}.")
  private int maxAttempts = DEFAULT_ATTEMPTS;

  @Option(
      names = "--templates",
      paramLabel = "DIR",
      description = "A folder of prompt templates that replace the standard ones.")
  private @Nullable Path templates;

  @Option(
      names = "--portable-sql",
      description = "Have the model write ANSI SQL, and translate it for the database.")
  private boolean portableSql;

  @Option(
      names = "--dataset",
      paramLabel = "NAME",
      description = "Answer from this dataset of the knowledge alone. Repeatable.")
  private List<String> datasets = new ArrayList<>();

  @Mixin private BudgetOptions budgetOptions = new BudgetOptions();

  public Question question(String text) {
    return limit(Question.of(text));
  }

  public Question limit(Question question) {
    return question.withDatasets(datasets);
  }

  public boolean allowsModel() {
    return generator != GenerationMode.RULES;
  }

  /** Names the effort, and the other options that differ from their defaults. */
  public String describe() {
    return effort.name().toLowerCase(Locale.ROOT)
        + (maxAttempts == DEFAULT_ATTEMPTS ? "" : ", " + maxAttempts + " attempts")
        + (templates == null ? "" : ", templates " + templates)
        + (portableSql ? ", portable SQL" : "")
        + (datasets.isEmpty() ? "" : ", datasets " + datasets);
  }

  public Consumer<Nl2SqlBuilder> settings(Console console) {
    Ranges.within("--max-attempts", maxAttempts, 1, RetryPolicy.ATTEMPT_LIMIT);
    Budget budget = budgetOptions.budget(console.environment());
    return builder -> {
      builder
          .generation(generator)
          .effort(effort)
          .budget(budget)
          .portableSql(portableSql)
          .retryPolicy(RetryPolicy.maxAttempts(maxAttempts));
      Optional.ofNullable(templates).ifPresent(builder::templates);
    };
  }
}
