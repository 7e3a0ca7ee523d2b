package dev.nl2sql.cli.eval;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.eval.Evaluation;
import dev.nl2sql.eval.Run;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.LanguageModelProvider;
import java.nio.file.Path;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where an evaluation's SQL comes from: the model, a recording of it, or a file of predictions. */
public final class EvalSource {
  /** What a replay does with a prompt that was not recorded. */
  public enum Changed {
    REPORT,
    REUSE,
    ASK
  }

  @Option(
      names = "--predictions",
      paramLabel = "PATH",
      description = "Score this SQL; call no model.")
  private @Nullable Path predictions;

  @Option(
      names = "--system",
      paramLabel = "NAME",
      description = "Whose predictions, if there are several systems'.")
  private String system = "";

  @Option(
      names = "--record",
      paramLabel = "FILE",
      description = "Save the prompts and the model's replies.")
  private @Nullable Path recordTo;

  @Option(
      names = "--replay",
      paramLabel = "FILE",
      description = "Take the replies from a recording.")
  private @Nullable Path replay;

  @Option(
      names = "--changed-prompts",
      paramLabel = "HOW",
      description = "In a replay: report them (default), reuse the old reply, or ask the model.")
  private @Nullable Changed changed;

  @Option(
      names = "--label",
      paramLabel = "TEXT",
      description = "A name for the run. Default: the model and effort.")
  private @Nullable String label;

  /** Runs the evaluation, which {@code settings} describes for its label. */
  Run run(Evaluation evaluation, String settings, Console console) {
    if (predictions == null && !system.isEmpty()) {
      throw new ConfigurationException(
          "--system chooses among predictions; add --predictions PATH.");
    }
    if (replay == null && changed != null) {
      throw new ConfigurationException("--changed-prompts is for a replay; add --replay FILE.");
    }
    evaluation.label(label == null ? defaultLabel(settings, console) : label);
    Optional.ofNullable(recordTo).ifPresent(evaluation::recordTo);
    if (predictions != null) {
      evaluation.predictions(predictions, system);
    }
    if (replay == null) {
      return evaluation.run();
    }
    return switch (changed == null ? Changed.REPORT : changed) {
      case REPORT -> evaluation.replay(replay).run();
      case REUSE -> evaluation.replayLoosely(replay).run();
      case ASK -> replayWithModel(evaluation, replay, console);
    };
  }

  private String defaultLabel(String settings, Console console) {
    if (predictions != null) {
      return system.isEmpty() ? String.valueOf(predictions.getFileName()) : system;
    }
    String model = console.environment().getOrDefault("NL2SQL_MODEL", "no model");
    if (replay == null) {
      return model + ", " + settings;
    }
    return replay.getFileName()
        + (changed == Changed.ASK ? " and " + model : changed == Changed.REUSE ? " loosely" : "")
        + ", "
        + settings;
  }

  private static Run replayWithModel(Evaluation evaluation, Path recording, Console console) {
    LanguageModel model =
        ServiceLoader.load(LanguageModelProvider.class).stream()
            .flatMap(provider -> provider.get().fromEnvironment(console.environment()).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    new ConfigurationException(
                        "--changed-prompts ask needs a model; set NL2SQL_MODEL and your provider's key."));
    try {
      return evaluation.replay(recording, model).run();
    } finally {
      if (model instanceof AutoCloseable closeable) {
        try {
          closeable.close();
        } catch (Exception e) {
          console.tell("Warning: The model could not be closed: " + e.getMessage());
        }
      }
    }
  }
}
