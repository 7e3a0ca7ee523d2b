package dev.nl2sql.assistant.internal.agent;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.agent.AgentTool;
import dev.nl2sql.assistant.internal.knowledge.Voice;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.workflow.Workflows;
import dev.nl2sql.assistant.internal.workspace.StoredWorkspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers the analyses that no workflow covers, with a model and tools. Thread-safe. */
public final class Agent implements Handler {
  private final Map<String, Action> actions;
  private final Workbench workbench;
  private final Workflows workflows;
  private final Seals seals;
  private final int maxSteps;
  private final String planning;

  private Agent(Settings settings, Workbench workbench, Workflows workflows) {
    List<Action> all =
        new ArrayList<>(List.of(DataTools.query(), DataTools.calculate(), DataTools.chart()));
    all.addAll(AnalysisTools.all(workflows.forecaster()));
    all.add(Briefing.searchKnowledge());
    all.addAll(Executor.controls());
    workbench.tools().stream().map(Toolbox::ofWorkspace).forEach(all::add);
    List<Action> own = settings.tools.stream().map(Toolbox::ofApplication).toList();
    String builtIn =
        all.stream()
            .map(Action::name)
            .filter(name -> !name.equals(Executor.REPLAN))
            .collect(joining(", "));
    all.addAll(own);

    Map<String, Action> byName = new LinkedHashMap<>();
    for (Action action : all) {
      if (List.of(Delegation.NAME, WorkflowTool.NAME).contains(action.name())
          || byName.put(action.name(), action) != null) {
        throw new ConfigurationException(
            "The agent already has a tool named '" + action.name() + "'.");
      }
    }
    this.actions = Collections.unmodifiableMap(byName);
    this.workbench = workbench;
    this.workflows = workflows;
    this.seals = settings.seals == null ? Seals.local() : settings.seals;
    this.maxSteps = settings.maxSteps;
    this.planning =
        Planner.INSTRUCTIONS
            + "\n\nTools: "
            + builtIn
            + ", "
            + Delegation.NAME
            + own.stream()
                .map(action -> "\n" + action.name() + ": " + action.tool().description())
                .collect(joining());
  }

  @Override
  public Reply reply(Request request) {
    if (request.text().isBlank() || request.text().length() > Question.MAX_LENGTH) {
      return request
          .failed(
              Route.ANALYSIS,
              Problem.of(ProblemCode.INVALID_QUESTION, "The message is blank or too long."))
          .build();
    }
    WorkflowTool flows = new WorkflowTool(workflows, request.session().view());
    if (request.session().model().isEmpty()) {
      return withoutModel(request, flows);
    }
    Optional<PausedState> paused;
    try {
      paused = request.pausedState().map(PausedState::fromJson);
    } catch (IllegalArgumentException e) {
      return request
          .failed(
              Route.ANALYSIS, Problem.of(ProblemCode.CANNOT_RESUME, String.valueOf(e.getMessage())))
          .build();
    }
    try (StoredWorkspace workspace = workbench.newWorkspace()) {
      Progress progress = new Progress(maxSteps);
      Map<String, Action> offered = new LinkedHashMap<>(actions);

      flows.action().ifPresent(action -> offered.put(action.name(), action));
      offered.put(
          Delegation.NAME, Delegation.of(offered.values(), progress, workbench.skillsPrompt()));
      Investigation investigation =
          new Investigation(
              Desk.of(request, workspace),
              progress,
              offered,
              seals,
              planning + flows.examples(),
              workbench.skillsPrompt());
      return paused.map(investigation::resume).orElseGet(investigation::begin);
    }
  }

  /** The message may only have misnamed a metric, so the reply lists them. */
  private static Reply withoutModel(Request request, WorkflowTool flows) {
    Voice voice = new Voice(request.language());
    List<String> metrics =
        flows.metrics().stream()
            .map(metric -> voice.name(metric.name(), metric.aliases()))
            .distinct()
            .toList();
    String message =
        voice.sentences(
            List.of(
                Says.NEEDS_MODEL.in(request.language()),
                voice.aboutSome("Without one, I can analyse %s.", "没有模型时，可以分析这些指标：%s。", metrics)));
    Problem problem =
        Problem.of(
            ProblemCode.NO_MODEL,
            "No workflow covers the message, and the agent needs a language model.");
    return request.failed(Route.ANALYSIS, problem.withMessage(message)).build();
  }

  /** What the assistant's builder was told. */
  public static final class Settings {
    private static final int MOST_STEPS = 100;

    private final List<AgentTool> tools = new ArrayList<>();
    private int maxSteps = 20;
    private @Nullable Seals seals;

    public void tool(AgentTool tool) {
      tools.add(requireNonNull(tool, "tool"));
    }

    public void maxSteps(int steps) {
      if (steps < 1 || steps > MOST_STEPS) {
        throw new IllegalArgumentException(
            "maxAgentSteps must be from 1 to " + MOST_STEPS + ": " + steps);
      }
      maxSteps = steps;
    }

    public void sharedApprovals(byte[] key, Predicate<String> firstUse) {
      seals = Seals.shared(key, firstUse);
    }

    /** Checks the tools. */
    public Agent build(Workbench workbench, Workflows workflows) {
      return new Agent(this, workbench, workflows);
    }
  }
}
