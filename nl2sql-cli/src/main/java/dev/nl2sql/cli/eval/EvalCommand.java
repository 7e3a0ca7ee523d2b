package dev.nl2sql.cli.eval;

import static java.util.stream.Collectors.toSet;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Progress;
import dev.nl2sql.cli.option.Ranges;
import dev.nl2sql.cli.session.ModelOptions;
import dev.nl2sql.cli.session.SharedOptions;
import dev.nl2sql.eval.Evaluation;
import dev.nl2sql.eval.QuestionSet;
import dev.nl2sql.eval.Run;
import dev.nl2sql.eval.ScoringRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "eval",
    description = "Measure accuracy on questions whose answers are known.",
    footer = {
      "",
      "With --db, {db} in the URL stands for each question's database.",
      "Examples:",
      "  nl2sql eval questions.csv --db shop.db --out run.jsonl --min-accuracy 90%%",
      "  nl2sql eval spider/ --predictions predicted.sql",
      "  nl2sql eval --report after.jsonl --baseline before.jsonl"
    })
public final class EvalCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(
      arity = "0..1",
      paramLabel = "QUESTIONS",
      description =
          "JSON Lines or CSV with question and gold_sql, or the folder of Spider, BIRD or Spider 2.0-lite.")
  private @Nullable Path questions;

  @Option(
      names = "--only",
      paramLabel = "DB",
      split = ",",
      description = "Only the questions about these databases.")
  private List<String> only = new ArrayList<>();

  @Option(names = "--sample", paramLabel = "N", description = "Only N questions, drawn at random.")
  private @Nullable Integer sample;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The sample's seed. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(
      names = "--rule",
      paramLabel = "RULE",
      description = "standard, spider, bird or spider2. Default: the set's own.")
  private @Nullable ScoringRule rule;

  @Option(names = "--parallel", paramLabel = "N", description = "Ask N questions at once.")
  private int parallel = 1;

  @Option(
      names = "--max-compared-rows",
      paramLabel = "N",
      description = "The most rows read to compare a result. Default: 100000.")
  private @Nullable Integer maxComparedRows;

  @Option(names = "--out", paramLabel = "FILE", description = "Save each outcome as it comes.")
  private @Nullable Path out;

  @Option(names = "--resume", description = "Go on with the run in --out.")
  private boolean resume;

  @Option(
      names = "--report",
      paramLabel = "RUN",
      description = "Report on a saved run; ask nothing.")
  private @Nullable Path saved;

  @Mixin private EvalSource source = new EvalSource();
  @Mixin private EvalReport report = new EvalReport();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private SharedOptions shared = new SharedOptions();

  public EvalCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    report.prepare();
    Run run;
    if (saved != null && questions == null) {
      run = Run.read(saved);
    } else if (questions != null && saved == null) {
      run = evaluate(select(QuestionSet.read(questions)));
    } else {
      throw new ConfigurationException(
          "Give either a question set or --report RUN; see 'nl2sql eval --help'.");
    }
    return report.write(run, shared.format(Format.TABLE), console);
  }

  private QuestionSet select(QuestionSet all) {
    Set<String> databases =
        all.entries().stream().map(QuestionSet.Entry::database).collect(toSet());
    for (String name : only) {
      if (!databases.contains(name)) {
        throw new ConfigurationException(
            "--only names " + name + ", and no question is about that database.");
      }
    }
    QuestionSet chosen =
        only.isEmpty() ? all : all.filter(entry -> only.contains(entry.database()));
    return sample == null ? chosen : chosen.sample(Ranges.positive("--sample", sample), seed);
  }

  private Run evaluate(QuestionSet set) {
    ScoringRule chosenRule = rule == null ? set.rule() : rule;
    report.check(set, chosenRule);
    if (!set.faults().isEmpty()) {
      console.tell(
          "Warning: Lines left out: "
              + set.faults().size()
              + ". The first is "
              + set.faults().get(0));
    }
    Progress progress = shared.progress(console);
    Evaluation evaluation =
        Evaluation.of(set)
            .configure(shared.settings(console, progress))
            .configure(model.settings(console))
            .configureQuestions(model::limit)
            .user(shared.user())
            .clock(console.clock())
            .rule(chosenRule)
            .parallelism(Ranges.within("--parallel", parallel, 1, 64))
            .resume(resume)
            .observer(new EvalProgress(progress));
    if (maxComparedRows != null) {
      evaluation.maxComparedRows(Ranges.positive("--max-compared-rows", maxComparedRows));
    }
    if (shared.namesDatabase()) {
      evaluation.jdbcUrl(shared.databaseUrl(console));
    } else if (set.entries().stream().anyMatch(entry -> entry.database().isEmpty())) {
      String sampleShop = shared.databaseUrl(console);
      console.tell("Questions that name no database go to the sample shop; --db names another.");
      evaluation.configure(builder -> shared.connect(builder, sampleShop, console));
    }
    Optional.ofNullable(out).ifPresent(evaluation::saveTo);
    progress.show("Starting on " + set.entries().size() + " questions");
    try {
      return source.run(evaluation, model.describe(), console);
    } finally {
      progress.erase();
    }
  }
}
