package dev.nl2sql.assistant.internal.agent;

import dev.nl2sql.assistant.internal.workspace.StoredWorkspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The tool that hands a task to a sub-agent, with a context and state of its own. */
final class Delegation {
  static final String NAME = "delegate";

  private static final int MAX_STEPS = 8;

  private final Map<String, Action> permitted = new LinkedHashMap<>();
  private final Progress progress;
  private final String skills;

  private Delegation(Collection<Action> parents, Progress progress, String skills) {
    // It cannot pause, so it gets nothing that needs the user.
    parents.stream()
        .filter(action -> action.kind() != Action.Kind.CONTROL && !action.needsApproval())
        .forEach(action -> permitted.put(action.name(), action));
    this.progress = progress;
    this.skills = skills;
  }

  static Action of(Collection<Action> parents, Progress progress, String skills) {
    String list = "{'type':'array','items':{'type':'string'}}";
    return Action.of(
        Action.Kind.CONTROL,
        NAME,
        "Has a sub-agent do a separate task of several steps. It knows only the task and the results in data.",
        Action.texts("task") + ",'data':" + list + ",'tools':" + list,
        List.of("task"),
        new Delegation(parents, progress, skills)::delegate);
  }

  private Finding delegate(Arguments arguments, Desk parent) {
    Map<String, Action> actions = new LinkedHashMap<>(permitted);
    List<String> wanted = arguments.texts("tools");
    if (!actions.keySet().containsAll(wanted)) {
      throw new Mistake("A sub-agent can only have: " + String.join(", ", actions.keySet()) + ".");
    }
    actions.keySet().removeIf(name -> !wanted.isEmpty() && !wanted.contains(name));
    if (progress.stepsLeft() < 2) {
      throw new Mistake("There are too few steps left for a sub-agent.");
    }
    try (StoredWorkspace workspace = parent.workspace().child()) {
      Desk desk = Desk.of(parent.request().nested(), workspace);
      List<String> given = new ArrayList<>();
      for (String name : arguments.texts("data")) {
        Result result = parent.results().get(name);
        desk.keep(result);
        given.add(parent.results().conceal(result.preview()));
      }
      desk.figures().adopt(String.join("\n", given), parent.figures());
      return run(arguments.text("task"), given, actions, desk, parent);
    }
  }

  private Finding run(
      String task, List<String> given, Map<String, Action> actions, Desk desk, Desk parent) {
    Calls calls = new Calls(desk, progress, true);
    String prompt =
        Briefing.data(desk.request(), task)
            + Briefing.section("Results", given)
            + Briefing.section("Task", List.of(task))
            + "\n\nIn your conclusion, name the results that matter, such as r1.";
    ToolChat chat =
        new ToolChat(
            desk.session().model().orElseThrow(),
            actions.values().stream().map(Action::tool).toList(),
            "sub-agent",
            Executor.instructions(actions.containsKey("skill") ? skills : ""),
            prompt);
    int stepsToLeave = Math.max(1, progress.stepsLeft() - MAX_STEPS);
    Ending ending =
        new Executor(desk, progress, calls, actions, chat, Optional.empty(), stepsToLeave).run();

    Finding finding =
        new Finding(ending instanceof Ending.Concluded concluded ? concluded.text() : "");
    List<String> notes = new ArrayList<>();
    if (ending instanceof Ending.Stopped stopped) {
      notes.add(
          "The sub-agent did not finish: " + desk.results().conceal(stopped.problem().detail()));
      finding.summary = parent.request().worded(stopped.problem()).message();
    } else {
      finding.summary = desk.results().fill(finding.text);
    }
    for (Result result : returned(finding.text, desk, parent)) {
      parent.keep(result);
      String preview = desk.results().conceal(result.preview());
      parent.figures().adopt(preview, desk.figures());
      notes.add(preview);
      progress.log.replaceAll(
          entry ->
              entry.result().equals(result.name())
                  ? new PausedState.Entry(entry.tool(), entry.arguments(), entry.result(), false)
                  : entry);
    }
    finding.cautions = String.join("\n", notes);
    finding.steps = calls.steps();
    return finding;
  }

  /** The new results that the summary names, or else the last one. */
  private static List<Result> returned(String summary, Desk desk, Desk parent) {
    List<String> known = parent.results().all().stream().map(Result::name).toList();
    List<Result> made =
        desk.results().all().stream().filter(result -> !known.contains(result.name())).toList();
    List<Result> named =
        made.stream()
            .filter(
                result ->
                    Pattern.compile("(?<![A-Za-z])" + result.name() + "(?!\\d)")
                        .matcher(summary)
                        .find())
            .toList();
    return named.isEmpty() ? made.subList(Math.max(0, made.size() - 1), made.size()) : named;
  }
}
