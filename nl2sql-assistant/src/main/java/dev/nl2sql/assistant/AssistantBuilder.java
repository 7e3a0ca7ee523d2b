package dev.nl2sql.assistant;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Budget;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Question;
import dev.nl2sql.User;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.assistant.agent.AgentTool;
import dev.nl2sql.assistant.agent.BashOptions;
import dev.nl2sql.assistant.agent.WorkspaceOptions;
import dev.nl2sql.assistant.dashboard.Dashboard;
import dev.nl2sql.assistant.internal.agent.Agent;
import dev.nl2sql.assistant.internal.agent.Workbench;
import dev.nl2sql.assistant.internal.dashboard.DashboardAdvice;
import dev.nl2sql.assistant.internal.knowledge.KnowledgeAnswers;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.Parts;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.routing.Router;
import dev.nl2sql.assistant.internal.routing.RoutingExamples;
import dev.nl2sql.assistant.internal.suggest.Suggestions;
import dev.nl2sql.assistant.internal.workflow.WorkflowSettings;
import dev.nl2sql.assistant.internal.workflow.Workflows;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds an {@link Assistant}. Not thread-safe. */
public final class AssistantBuilder {
  private final Nl2Sql nl2sql;
  private final Workbench.Settings workbench = new Workbench.Settings();
  private final WorkflowSettings workflowSettings = new WorkflowSettings();
  private final Agent.Settings agentSettings = new Agent.Settings();
  private final List<RoutingExamples.Example> routingExamples = new ArrayList<>();
  private boolean modelRouting = true;
  private int dialogueTokens = 600;
  private final List<Dashboard> knownDashboards = new ArrayList<>();
  private boolean suggestsFollowUps = true;
  private @Nullable Budget budget;

  AssistantBuilder(Nl2Sql nl2sql) {
    this.nl2sql = requireNonNull(nl2sql, "nl2sql");
  }

  /**
   * Sets what one message may spend in all: routing, queries, workflows and the agent. By default
   * it is the budget of one of the instance's questions. {@link Question#withBudget} replaces it.
   */
  public AssistantBuilder budget(Budget budget) {
    this.budget = requireNonNull(budget, "budget");
    return this;
  }

  /**
   * Adds an example to those that the router shows its model. A message in these very words takes
   * the route with no model call, whatever the rules say. Any user's prompt may hold it.
   *
   * @throws IllegalArgumentException if it has no words, or more than 300 characters
   */
  public AssistantBuilder routingExample(String message, Route route) {
    routingExamples.add(new RoutingExamples.Example(message, route));
    return this;
  }

  /**
   * Adds the {@linkplain #routingExample examples} of a YAML or JSON file, which lists them under
   * {@code query}, {@code analysis}, {@code dashboard} and {@code knowledge}.
   *
   * @throws dev.nl2sql.ConfigurationException if the file cannot be read or is something else
   */
  public AssistantBuilder routingExamples(Path file) {
    routingExamples.addAll(RoutingExamples.read(file));
    return this;
  }

  /** Sets whether the model routes the messages that the rules cannot; true by default. */
  public AssistantBuilder modelRouting(boolean modelRouting) {
    this.modelRouting = modelRouting;
    return this;
  }

  /**
   * Sets the tokens that the conversation may add to the router's prompt; 600 by default. Earlier
   * messages are shortened to fit, and the earliest are left out.
   *
   * @throws IllegalArgumentException if it is less than 50
   */
  public AssistantBuilder dialogueTokens(int tokens) {
    if (tokens < 50) {
      throw new IllegalArgumentException("dialogueTokens must be at least 50: " + tokens);
    }
    this.dialogueTokens = tokens;
    return this;
  }

  /**
   * Adds skills in the Agent Skills format: the one whose {@code SKILL.md} is in the folder, or
   * else one for each subfolder. {@link #build()} reads and checks them. Every user's agent can
   * read all their files. One with a built-in skill's name replaces it.
   */
  public AssistantBuilder skills(Path folder) {
    workbench.skills(folder);
    return this;
  }

  /**
   * Adds skills as {@link #skills(Path)} does, from a folder among the application's resources, in
   * a jar or not: {@code skills(App.class.getResource("/skills"))}. {@link #build()} refuses a null
   * {@code folder} as one that was not found.
   */
  public AssistantBuilder skills(@Nullable URL folder) {
    workbench.skills(folder);
    return this;
  }

  /** Says whether the agent has the library's own skills; true by default. */
  public AssistantBuilder builtInSkills(boolean offered) {
    workbench.builtInSkills(offered);
    return this;
  }

  /** Sets where each request's workspace is made, and its limits. */
  public AssistantBuilder workspace(WorkspaceOptions options) {
    workbench.workspace(options);
    return this;
  }

  /**
   * Turns on the agent's {@code bash} tool, which is off by default. Scripts run in bubblewrap;
   * where that does not work, {@link #build} fails with the reason.
   */
  public AssistantBuilder bash(BashOptions options) {
    workbench.bash(options);
    return this;
  }

  /**
   * Gives the agent a tool of your own, for all users. {@link #build()} refuses one whose name is
   * taken or whose parameters are no JSON Schema.
   */
  public AssistantBuilder tool(AgentTool tool) {
    agentSettings.tool(tool);
    return this;
  }

  /**
   * Sets how many tool calls the agent and its sub-agents may make for one message, 20 by default.
   *
   * @throws IllegalArgumentException unless {@code steps} is from 1 to 100
   */
  public AssistantBuilder maxAgentSteps(int steps) {
    agentSettings.maxSteps(steps);
    return this;
  }

  /**
   * Lets assistants in several processes honour each other's requests for approval. By default only
   * the assistant that asked does, and any other shows the call and asks again.
   *
   * @param key a secret of at least 32 random bytes, the same in every process
   * @param firstUse records an id in a store that they share, for at least 24 hours, and says
   *     atomically whether it was new
   * @throws IllegalArgumentException if the key is too short
   */
  public AssistantBuilder sharedApprovals(byte[] key, Predicate<String> firstUse) {
    agentSettings.sharedApprovals(key, firstUse);
    return this;
  }

  /**
   * Adds dashboards to recommend, such as those of {@link Dashboard#load}. There are none by
   * default.
   */
  public AssistantBuilder dashboards(List<Dashboard> dashboards) {
    knownDashboards.addAll(List.copyOf(dashboards));
    return this;
  }

  /** Says whether replies suggest what to ask next; true by default. Suggestions call no model. */
  public AssistantBuilder suggestFollowUps(boolean suggested) {
    suggestsFollowUps = suggested;
    return this;
  }

  /**
   * Adds the workflows of a YAML or JSON file, or of each such file in a folder. {@link #build()}
   * reads and checks them. They are tried in order, before the built-in ones.
   */
  public AssistantBuilder workflows(Path path) {
    workflowSettings.add(requireNonNull(path, "path"));
    return this;
  }

  /** Adds a workflow, as {@link #workflows(Path)} does. */
  public AssistantBuilder workflow(Workflow workflow) {
    workflowSettings.add(requireNonNull(workflow, "workflow").name(), workflow.declaration());
    return this;
  }

  /**
   * Says whether the workflows {@code why}, {@code unusual}, {@code forecast} and {@code related}
   * are there; true by default.
   */
  public AssistantBuilder builtInWorkflows(boolean offered) {
    workflowSettings.builtIn(offered);
    return this;
  }

  /** Sets what forecasts the metrics that have none of their own; by default the standard one. */
  public AssistantBuilder forecaster(Forecaster forecaster) {
    workflowSettings.forecaster(requireNonNull(forecaster, "forecaster"));
    return this;
  }

  /** Sets what gives the forecasts and expected values of the metric with exactly this name. */
  public AssistantBuilder forecaster(String metric, Forecaster forecaster) {
    workflowSettings.forecaster(
        requireNonNull(metric, "metric"), requireNonNull(forecaster, "forecaster"));
    return this;
  }

  /**
   * Returns the assistant.
   *
   * @throws dev.nl2sql.ConfigurationException if something that was given cannot be used
   */
  public Assistant build() {
    Workflows workflows = workflowSettings.build(nl2sql);

    Handler agent = agentSettings.build(workbench.build(), workflows);

    Suggestions suggestions = new Suggestions(workflows);
    Handler knowledge = new KnowledgeAnswers(suggestions::starting);
    DashboardAdvice dashboards = new DashboardAdvice(knownDashboards);
    dashboards.check(nl2sql.forUser(User.anonymous()));
    BiFunction<Request, Reply, List<String>> followUps =
        suggestsFollowUps ? suggestions::after : (request, reply) -> List.of();

    Parts parts = new Parts(knowledge, dashboards, workflows, agent, followUps);
    Router router =
        new Router(parts, new RoutingExamples(routingExamples), modelRouting, dialogueTokens);
    return new Assistant(
        new Assistant.Setup(workflows, nl2sql, Optional.ofNullable(budget), parts, router),
        User.anonymous());
  }
}
