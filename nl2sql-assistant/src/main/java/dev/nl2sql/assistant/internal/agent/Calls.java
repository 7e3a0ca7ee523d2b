package dev.nl2sql.assistant.internal.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Problem;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.internal.text.Digests;
import dev.nl2sql.internal.text.Logs;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.ModelException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one agent's tool calls, and keeps their record for the model, the user and a pause. */
final class Calls {
  private static final Logger LOG = LoggerFactory.getLogger(Calls.class);
  private static final int MAX_OUTPUT = 8_000;
  private static final int MAX_ERROR = 4_000;
  private static final int MAX_LOGGED = 700;
  private static final Pattern FROM = Pattern.compile("(?i)\\bFROM\\b");
  private static final Pattern SELECTED_NUMBER =
      Pattern.compile(
          "(?i)(?:\\bSELECT|,)\\s*'?-?(\\d+(?:\\.\\d+)?)'?\\s*(?=\\bAS\\b|\\bFROM\\b|\\bUNION\\b|$)");

  private final Desk desk;
  private final Progress progress;
  private final boolean inner;
  private final List<ReplyStep> steps = new ArrayList<>();
  private final List<String> log = new ArrayList<>();
  private final Map<String, String> made = new HashMap<>();
  private final Set<Double> authored = new HashSet<>();
  private boolean begun;

  Calls(Desk desk, Progress progress, boolean inner) {
    this.desk = desk;
    this.progress = progress;
    this.inner = inner;
  }

  /** Why a call must not be made again, if it must not. */
  Optional<String> repetition(Action action, Arguments arguments) {
    String fingerprint = fingerprint(action, arguments);
    if (progress.effects.contains(fingerprint)) {
      return Optional.of("This call was already made, and is not made twice.");
    }
    return Optional.ofNullable(made.get(fingerprint));
  }

  /** Makes a call, and returns what the model is told. */
  String make(Action action, Arguments arguments) {
    long start = System.nanoTime();
    String fingerprint = fingerprint(action, arguments);
    if (action.kind() == Action.Kind.EFFECT) {
      if (progress.effects.size() >= PausedState.MAX_EFFECTS) {
        throw new Mistake("This analysis has made as many changes as it may.");
      }
      // Even a call that fails may have had its effect.
      progress.effects.add(fingerprint);
    }
    if (action.kind() == Action.Kind.FILE) {
      // A file may have changed in between, so only the very same call again is a repetition.
      made.keySet().removeIf(known -> known.startsWith("file"));
    }
    made.put(fingerprint, "This call has already failed. Change it.");
    Finding finding = work(action, arguments);
    String name = finding.table == null ? "" : progress.newResultName();
    made.put(
        fingerprint,
        "This call was already made"
            + (name.isEmpty() ? "" : " and gave " + name)
            + ". Go on, or conclude.");
    return record(action, arguments, finding, name, start);
  }

  /** Does again, as the present user, what was done before a pause: only ever a read. */
  void replay(PausedState.Entry entry, Optional<Action> found) {
    if (found.isEmpty() || found.get().kind() != Action.Kind.DATA) {
      progress.log.add(new PausedState.Entry(entry.tool(), "", "", entry.inner()));
      found.ifPresent(
          action -> log.add(action.name() + " -> done before the pause; its output was not kept"));
      return;
    }
    Action action = found.get();
    long start = System.nanoTime();
    try {
      Arguments arguments = Arguments.ofRecipe(entry.arguments(), action.tool().parameters());
      Finding finding = work(action, arguments);
      String name =
          finding.table == null
              ? ""
              : entry.result().isEmpty() ? progress.newResultName() : entry.result();
      record(action, arguments, finding, name, start);
      if (entry.inner()) {
        log.remove(log.size() - 1);
        progress.log.set(progress.log.size() - 1, entry);
      }
    } catch (Mistake mistake) {
      failed(action.name(), entry.arguments(), mistake.problem());
    }
  }

  /** Records a call that failed or was not made, and returns what the model is told. */
  String failed(String tool, String arguments, Problem problem) {
    String name = Texts.clip(Texts.oneLine(tool), 64);
    String told = "Error: " + desk.results().conceal(problem.detail());
    report(
        ReplyStep.builder(name.isEmpty() ? "unknown" : name)
            .arguments(shown(arguments))
            .problem(desk.request().worded(problem))
            .build());
    note(name + " " + brief(arguments) + " -> " + told);
    return told;
  }

  /** Counts a call with side effects as made, though it is not made now. */
  void forbid(Action action, Arguments arguments) {
    progress.effects.add(fingerprint(action, arguments));
    begun = true;
  }

  void report(ReplyStep step) {
    steps.add(step);
    desk.request().report(step);
  }

  /** Adds a line to the log that the planner reads. */
  void note(String line) {
    log.add(Texts.clipWhole(line, MAX_LOGGED));
    desk.leave("log", log);
  }

  /** Whether a tool has given anything, or the user has decided on a call. */
  boolean hasBegun() {
    return begun;
  }

  List<ReplyStep> steps() {
    return List.copyOf(steps);
  }

  List<String> log() {
    return List.copyOf(log);
  }

  private Finding work(Action action, Arguments arguments) {
    try {
      return action.work().apply(arguments, desk);
    } catch (ToolException e) {
      throw new Mistake(Texts.clipWhole(String.valueOf(e.getMessage()), MAX_ERROR));
    } catch (Mistake | ModelException e) {
      throw e;
    } catch (RuntimeException e) {
      // Its message may hold anything.
      LOG.warn("The tool {} failed", action.name(), Logs.withoutData(LOG, e));
      throw new Mistake(action.name() + " failed with " + e.getClass().getSimpleName() + ".");
    }
  }

  private String record(
      Action action, Arguments arguments, Finding finding, String name, long start) {
    String shown = Texts.clipWhole(finding.text, MAX_OUTPUT);
    String cautions = finding.cautions;
    begun = true;
    if (finding.table != null) {
      Result result = new Result(name, finding.table, finding.hidden);
      desk.keep(result);
      shown = (shown + "\n" + result.preview()).strip();
      if (!finding.hidden.isEmpty()) {
        cautions +=
            "\nValues in braces are private. Copy them as they are, and they will be filled in.";
      }
    }
    shown = desk.results().conceal(shown);
    learn(action, arguments, finding, shown);
    String told = (shown + "\n" + desk.results().conceal(cautions.strip())).strip();

    boolean replayed = action.kind() == Action.Kind.DATA;
    String recipe = finding.recipe.isEmpty() ? arguments.json() : finding.recipe;
    if (replayed || action.kind() == Action.Kind.EFFECT) {
      progress.log.add(
          new PausedState.Entry(
              action.name(), replayed ? recipe : "", replayed ? name : "", inner));
    }
    progress.charts.addAll(finding.charts);
    progress.sources.addAll(finding.sources);
    progress.warnings.addAll(finding.warnings);
    note(action.name() + " " + brief(arguments.json()) + " -> " + told);
    report(
        step(action, arguments, finding, name)
            .duration(Duration.ofNanos(System.nanoTime() - start))
            .build());
    return told.isEmpty() ? "Done." : told;
  }

  /**
   * A number that the model wrote into a file or a SELECT list does not become true on its way
   * back.
   */
  private void learn(Action action, Arguments arguments, Finding finding, String shown) {
    Set<Double> echoed = new HashSet<>();
    if (action.kind() == Action.Kind.FILE) {
      arguments
          .node()
          .valueStream()
          .filter(JsonNode::isTextual)
          .forEach(text -> authored.addAll(Figures.numbers(text.asText())));
      echoed.addAll(authored);
    }
    SELECTED_NUMBER
        .matcher(finding.sql)
        .results()
        .forEach(found -> echoed.add(Double.valueOf(found.group(1))));
    Matcher from = FROM.matcher(finding.sql);
    if (from.find()) {
      desk.figures()
          .learnConditions(
              SELECTED_NUMBER.matcher(finding.sql.substring(from.end())).replaceAll(" "));
    } else if (!finding.sql.isEmpty()) {
      return;
    }
    desk.figures().learn(shown, arguments.json() + finding.sql, echoed);
  }

  private ReplyStep.Builder step(Action action, Arguments arguments, Finding finding, String name) {
    ReplyStep.Builder step =
        ReplyStep.builder(action.name()).arguments(shown(arguments.json())).children(finding.steps);
    String summary = Texts.clip(finding.summary, MAX_OUTPUT);
    if (!finding.sql.isEmpty()) {
      step.sql(finding.sql);
    }
    finding.charts.stream().findFirst().ifPresent(step::chart);
    if (finding.table != null) {
      Result result = desk.results().get(name);
      String shape =
          desk.say(Says.ROWS.with(result.size(), String.join(", ", result.columnNames())));
      summary = (summary + " (" + name + ": " + shape + ")").strip();
      step.table(result.data()).figures(result.figures());
    }
    return step.summary(summary);
  }

  private static Map<String, String> shown(String arguments) {
    Map<String, String> shown = new LinkedHashMap<>();
    try {
      for (Map.Entry<String, JsonNode> field : Arguments.of(arguments, "{}").node().properties()) {
        JsonNode value = field.getValue();
        shown.put(
            field.getKey(),
            Texts.clip(value.isTextual() ? value.asText() : value.toString(), MAX_OUTPUT));
      }
    } catch (Mistake notAnObject) {
      shown.put("malformed", Texts.clip(arguments, MAX_LOGGED));
    }
    return shown;
  }

  private static String brief(String arguments) {
    return Texts.clipWhole(Texts.oneLine(arguments), 250);
  }

  /** A reference and its value make the same call. */
  private String fingerprint(Action action, Arguments arguments) {
    Arguments real =
        action.kind() == Action.Kind.EFFECT ? arguments.withTexts(desk.results()::fill) : arguments;
    return (action.kind() == Action.Kind.FILE ? "file" : "")
        + Digests.of(List.of(action.name(), real.json()));
  }
}
