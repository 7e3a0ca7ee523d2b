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
import dev.nl2sql.assistant.internal.request.History;
import dev.nl2sql.assistant.internal.request.Parts;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.routing.Destination;
import dev.nl2sql.assistant.internal.routing.Router;
import dev.nl2sql.assistant.internal.routing.RoutingExamples;
import dev.nl2sql.assistant.internal.suggest.Suggestions;
import dev.nl2sql.assistant.internal.workflow.WorkflowSettings;
import dev.nl2sql.assistant.internal.workflow.Workflows;
import dev.nl2sql.assistant.workflow.Workflow;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.sql.PermissionsException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds a conversation about data: it answers with a query, an analysis, a dashboard or what is
 * known. Immutable and thread-safe: build it once and share it.
 *
 * <pre>{@code
 * Assistant assistant = Assistant.builder(nl2sql).build();
 * Reply first = assistant.forUser(ana).reply("Revenue by week");
 * Reply next = assistant.forUser(ana).reply("Why did it drop last week?", first.dialogue());
 * }</pre>
 *
 * <p>It reaches data and models only as its user, so guard, policy and privacy hold throughout. One
 * {@link Budget} bounds all that a message leads to. Whatever becomes of a message is a {@link
 * Reply}, never an exception; but once the {@link Nl2Sql} is closed, every call throws {@link
 * IllegalStateException}. There is nothing else to close.
 */
public final class Assistant {
  private final Setup setup;
  private final User user;
  private final Consumer<ReplyStep> stepListener;

  /** What all users of an assistant share. */
  private record Setup(
      Workflows workflows, Nl2Sql nl2sql, Optional<Budget> budget, Parts parts, Router router) {}

  private Assistant(Setup setup, User user, Consumer<ReplyStep> stepListener) {
    this.setup = setup;
    this.user = user;
    this.stepListener = stepListener;
  }

  /** Starts an assistant. Nothing else is required, not even a model. */
  public static Builder builder(Nl2Sql nl2sql) {
    return new Builder(nl2sql);
  }

  /** Returns this assistant for one user, instead of the anonymous one. This is cheap. */
  public Assistant forUser(User user) {
    return new Assistant(setup, requireNonNull(user, "user"), stepListener);
  }

  /**
   * Returns this assistant with a listener that gets each step of an analysis as it finishes. It is
   * called on the thread that does the work; an exception is logged and otherwise ignored.
   */
  public Assistant withStepListener(Consumer<ReplyStep> listener) {
    return new Assistant(setup, user, requireNonNull(listener, "listener"));
  }

  /** Replies to a first message. */
  public Reply reply(String message) {
    return reply(message, Dialogue.empty());
  }

  /** Replies to the next message of a dialogue. */
  public Reply reply(String message, Dialogue dialogue) {
    return reply(Question.of(message), dialogue);
  }

  /**
   * Replies on the calling thread. The question's settings hold for all that the message leads to.
   * The dialogue takes the place of its {@link Question#conversation()}.
   */
  public Reply reply(Question question, Dialogue dialogue) {
    return new Exchange(open(question, dialogue), setup.parts()).reply(setup.router()::route);
  }

  /** Replies to a first message on the instance's executor. */
  public CompletableFuture<Reply> replyAsync(String message) {
    return replyAsync(Question.of(message), Dialogue.empty());
  }

  /**
   * Replies on the instance's executor. Cancelling the returned future stops the model call, the
   * query or the tool that is under way.
   */
  public CompletableFuture<Reply> replyAsync(Question question, Dialogue dialogue) {
    return new Exchange(open(question, dialogue), setup.parts()).replyAsync(setup.router()::route);
  }

  /**
   * Returns the route that a message would take, without replying to it; or nothing if the router
   * would ask back. It makes at most one model call.
   *
   * @throws dev.nl2sql.sql.PermissionsException if the policy does not admit the user
   * @throws dev.nl2sql.model.ModelException if the model refuses the key, or the deadline passes
   */
  public Optional<Route> route(String message, Dialogue dialogue) {
    Request request = open(Question.of(message), dialogue);
    try (Scope unused = request.session()) {
      Destination destination = setup.router().route(request);
      return destination.unsure() ? Optional.empty() : Optional.of(destination.route());
    }
  }

  /** Gives a first message to the agent, wherever the router would have sent it. */
  public Reply investigate(String message) {
    return investigate(Question.of(message), Dialogue.empty());
  }

  /** Gives a message to the agent, which resumes if the dialogue is paused. It needs a model. */
  public Reply investigate(Question question, Dialogue dialogue) {
    return replyWith(Route.ANALYSIS, setup.parts().agent(), question, dialogue);
  }

  /**
   * Returns up to six questions to start with, which this user's data can answer: in Chinese for a
   * Chinese locale, and otherwise in English. No chat model is called. There are none for a user
   * whom the policy does not admit.
   */
  public List<String> suggestions(Locale language) {
    Request request = open(Question.of("?").withLanguage(language), Dialogue.empty());
    try (Scope unused = request.session()) {
      return new Suggestions(setup.parts().workflows()).starting(request);
    } catch (PermissionsException notAdmitted) {
      return List.of();
    }
  }

  /** The names of the workflows: the application's, and then the built-in ones. */
  public List<String> workflows() {
    return setup.workflows().summaries().stream().map(Workflows.Summary::name).toList();
  }

  /**
   * Runs a workflow by name, with no model. Each takes {@code metric}, {@code period} (such as
   * "last week") and {@code segment} (such as "east"), beside its own parameters. An unknown name
   * or a bad parameter gives a failed reply that says so.
   */
  public Reply runWorkflow(String name, Map<String, String> parameters) {
    return runWorkflow(name, parameters, Question.of(name), Dialogue.empty());
  }

  /**
   * Runs a workflow by name, with a question's settings. A metric, period or segment that the
   * parameters leave out is read from its text.
   */
  public Reply runWorkflow(
      String name, Map<String, String> parameters, Question question, Dialogue dialogue) {
    requireNonNull(name, "name");
    Map<String, String> given = Map.copyOf(parameters);
    return replyWith(
        Route.ANALYSIS, request -> setup.workflows().run(request, name, given), question, dialogue);
  }

  /** Replies with one handler, which the router does not choose. */
  private Reply replyWith(Route route, Handler handler, Question question, Dialogue dialogue) {
    return new Exchange(open(question, dialogue), setup.parts())
        .reply(request -> new Destination(route, handler, request));
  }

  /** Starts the clock. The request's session must be closed. */
  private Request open(Question asked, Dialogue dialogue) {
    History history = dialogue.history();
    Question question = asked.withLanguage(history.languageOf(asked));
    question = asked.budget().or(setup::budget).map(question::withBudget).orElse(question);
    Scope session = ((Scope.Source) setup.nl2sql().forUser(user)).open(question);
    return new Request(session, question, history, stepListener);
  }

  /** Builds an {@link Assistant}. Not thread-safe. */
  public static final class Builder {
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

    private Builder(Nl2Sql nl2sql) {
      this.nl2sql = requireNonNull(nl2sql, "nl2sql");
    }

    /**
     * Sets what one message may spend in all: routing, queries, workflows and the agent. By default
     * it is the budget of one of the instance's questions. {@link Question#withBudget} replaces it.
     */
    public Builder budget(Budget budget) {
      this.budget = requireNonNull(budget, "budget");
      return this;
    }

    /**
     * Adds an example to those that the router shows its model. A message in these very words takes
     * the route with no model call, whatever the rules say. Any user's prompt may hold it.
     *
     * @throws IllegalArgumentException if it has no words, or more than 300 characters
     */
    public Builder routingExample(String message, Route route) {
      routingExamples.add(new RoutingExamples.Example(message, route));
      return this;
    }

    /**
     * Adds the {@linkplain #routingExample examples} of a YAML or JSON file, which lists them under
     * {@code query}, {@code analysis}, {@code dashboard} and {@code knowledge}.
     *
     * @throws dev.nl2sql.ConfigurationException if the file cannot be read or is something else
     */
    public Builder routingExamples(Path file) {
      routingExamples.addAll(RoutingExamples.read(file));
      return this;
    }

    /** Sets whether the model routes the messages that the rules cannot; true by default. */
    public Builder modelRouting(boolean modelRouting) {
      this.modelRouting = modelRouting;
      return this;
    }

    /**
     * Sets the tokens that the conversation may add to the router's prompt; 600 by default. Earlier
     * messages are shortened to fit, and the earliest are left out.
     *
     * @throws IllegalArgumentException if it is less than 50
     */
    public Builder dialogueTokens(int tokens) {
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
    public Builder skills(Path folder) {
      workbench.skills(folder);
      return this;
    }

    /** Adds skills as {@link #skills(Path)} does, from a folder of the class path. */
    public Builder skills(ClassLoader loader, String folder) {
      workbench.skills(loader, folder);
      return this;
    }

    /** Says whether the agent has the library's own skills; true by default. */
    public Builder builtInSkills(boolean offered) {
      workbench.builtInSkills(offered);
      return this;
    }

    /** Sets where each request's workspace is made, and its limits. */
    public Builder workspace(WorkspaceOptions options) {
      workbench.workspace(options);
      return this;
    }

    /**
     * Turns on the agent's {@code bash} tool, which is off by default. Scripts run in bubblewrap;
     * where that does not work, {@link #build} fails with the reason.
     */
    public Builder bash(BashOptions options) {
      workbench.bash(options);
      return this;
    }

    /**
     * Gives the agent a tool of your own, for all users. {@link #build()} refuses one whose name is
     * taken or whose parameters are no JSON Schema.
     */
    public Builder tool(AgentTool tool) {
      agentSettings.tool(tool);
      return this;
    }

    /**
     * Sets how many tool calls the agent and its sub-agents may make for one message, 20 by
     * default.
     *
     * @throws IllegalArgumentException unless {@code steps} is from 1 to 100
     */
    public Builder maxAgentSteps(int steps) {
      agentSettings.maxSteps(steps);
      return this;
    }

    /**
     * Lets assistants in several processes honour each other's requests for approval. By default
     * only the assistant that asked does, and any other shows the call and asks again.
     *
     * @param key a secret of at least 32 random bytes, the same in every process
     * @param firstUse records an id in a store that they share, for at least 24 hours, and says
     *     atomically whether it was new
     * @throws IllegalArgumentException if the key is too short
     */
    public Builder sharedApprovals(byte[] key, Predicate<String> firstUse) {
      agentSettings.sharedApprovals(key, firstUse);
      return this;
    }

    /**
     * Adds dashboards to recommend, such as those of {@link Dashboard#load}. There are none by
     * default.
     */
    public Builder dashboards(List<Dashboard> dashboards) {
      knownDashboards.addAll(List.copyOf(dashboards));
      return this;
    }

    /**
     * Says whether replies suggest what to ask next; true by default. Suggestions call no model.
     */
    public Builder suggestFollowUps(boolean suggested) {
      suggestsFollowUps = suggested;
      return this;
    }

    /**
     * Adds the workflows of a YAML or JSON file, or of each such file in a folder. {@link #build()}
     * reads and checks them. They are tried in order, before the built-in ones.
     */
    public Builder workflows(Path path) {
      workflowSettings.add(requireNonNull(path, "path"));
      return this;
    }

    /** Adds a workflow, as {@link #workflows(Path)} does. */
    public Builder workflow(Workflow workflow) {
      workflowSettings.add(requireNonNull(workflow, "workflow"));
      return this;
    }

    /**
     * Says whether the workflows {@code why}, {@code unusual}, {@code forecast} and {@code related}
     * are there; true by default.
     */
    public Builder builtInWorkflows(boolean offered) {
      workflowSettings.builtIn(offered);
      return this;
    }

    /** Sets what forecasts the metrics that have none of their own; by default the standard one. */
    public Builder forecaster(Forecaster forecaster) {
      workflowSettings.forecaster(requireNonNull(forecaster, "forecaster"));
      return this;
    }

    /** Sets what gives the forecasts and expected values of the metric with exactly this name. */
    public Builder forecaster(String metric, Forecaster forecaster) {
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
          new Setup(workflows, nl2sql, Optional.ofNullable(budget), parts, router),
          User.anonymous(),
          step -> {});
    }
  }
}
