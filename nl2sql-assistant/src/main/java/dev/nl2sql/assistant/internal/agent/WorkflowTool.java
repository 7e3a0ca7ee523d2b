package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.internal.request.PrivateValues;
import dev.nl2sql.assistant.internal.workflow.Workflows;
import dev.nl2sql.assistant.internal.workflow.Workflows.Summary;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.Tool;
import dev.nl2sql.view.MetricOutline;
import dev.nl2sql.view.UserView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Offers one user's workflows to the executor as a tool, and to the planner as examples. */
final class WorkflowTool {
  static final String NAME = "workflow";

  private static final List<String> COMMON = List.of("metric", "period", "segment");
  private static final int MAX_OFFERED = 20;
  private static final int MAX_DESCRIPTION = 300;

  private final Workflows workflows;
  private final List<MetricOutline> dated;
  private final List<Summary> offered;

  WorkflowTool(Workflows workflows, UserView view) {
    this.dated =
        view.semantics().outline().stream()
            .flatMap(dataset -> dataset.metrics().stream())
            .filter(metric -> metric.timeDimension().isPresent())
            .toList();
    this.workflows = workflows;
    this.offered =
        workflows.summaries().stream()
            .filter(workflow -> !dated.isEmpty() || !workflow.analysesMetrics())
            .filter(workflow -> namesNothingHidden(workflow, view))
            .limit(MAX_OFFERED)
            .toList();
  }

  private static boolean namesNothingHidden(Summary workflow, UserView view) {
    String words = example(workflow) + "\n" + ownParameters(workflow);
    return view.semantics().mayShow(words) && view.knowledge().mayShow(words, List.of());
  }

  /** The metrics that some workflow can analyse. */
  List<MetricOutline> metrics() {
    return offered.stream().anyMatch(Summary::analysesMetrics) ? dated : List.of();
  }

  /** The tool, unless there is no workflow. */
  Optional<Action> action() {
    if (offered.isEmpty()) {
      return Optional.empty();
    }
    ObjectNode schema = Json.mapper().createObjectNode().put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    properties
        .putObject("name")
        .put("type", "string")
        .set("enum", Json.cell(offered.stream().map(Summary::name).toList()));
    offered.stream()
        .flatMap(workflow -> workflow.parameters().stream())
        .forEach(parameter -> properties.putObject(key(parameter)).put("type", "string"));
    schema.putArray("required").add("name");
    String description =
        offered.stream()
            .map(
                workflow ->
                    workflow.name() + ownParameters(workflow) + ": " + description(workflow))
            .collect(
                joining("\n", "Runs a whole analysis. Give period and segment in words.\n", ""));
    return Optional.of(
        new Action(
            Tool.of(NAME, description, schema.toString()), Action.Kind.DATA, false, this::run));
  }

  /** A part of the planner's instructions; empty if there is no workflow. */
  String examples() {
    return Briefing.section(
        "Workflows. Run one that fits with the workflow tool, or borrow its steps",
        offered.stream().map(WorkflowTool::example).toList());
  }

  private Finding run(Arguments arguments, Desk desk) {
    String name = arguments.text("name");
    Summary workflow =
        offered.stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(() -> new Mistake("There is no such workflow."));
    Map<String, String> parameters = new LinkedHashMap<>();
    for (String parameter : workflow.parameters()) {
      arguments
          .optional(key(parameter))
          .ifPresent(value -> parameters.put(parameter, desk.results().fill(value)));
    }
    // With no words of the message to read, it does the same again after a pause.
    Reply reply = workflows.run(desk.request().nested().withText(name), name, parameters);

    // A conclusion is prose, so it is kept from the model whole if any value in it may be private.
    boolean shown =
        desk.session().showsValues() && !new PrivateValues(desk.session()).readBy(reply.steps());
    if (reply.status() != Reply.Status.ANSWERED) {
      ProblemCode code = reply.problem().map(Problem::code).orElse(ProblemCode.TOOL_FAILED);
      String advice =
          shown
              ? Texts.clipWhole(reply.text(), 500)
              : "The workflow failed as " + code + ". Check its arguments.";
      // The core's code for a bad argument would make the dialogue forget the user's message.
      throw code.equals(ProblemCode.INVALID_QUESTION)
          ? new Mistake(advice)
          : new Mistake(Problem.of(code, advice));
    }
    Finding finding = shown ? new Finding(reply.text()) : withheld(reply.text());
    finding.charts = reply.charts();
    finding.sources = reply.sources();
    finding.warnings = reply.warnings();
    finding.steps = reply.steps();
    return finding;
  }

  private static Finding withheld(String conclusion) {
    QueryResult cell =
        QueryResult.of(List.of(ResultColumn.of("conclusion", "")), List.of(List.of(conclusion)));
    return new Finding("").withSummary(conclusion).withTable(cell, Set.of(0));
  }

  private static String example(Summary workflow) {
    return "%s: %s (%s)"
        .formatted(workflow.name(), description(workflow), String.join(" > ", workflow.steps()));
  }

  private static String description(Summary workflow) {
    return Texts.clipWhole(Texts.oneLine(workflow.description()), MAX_DESCRIPTION);
  }

  private static String ownParameters(Summary workflow) {
    List<String> own =
        workflow.parameters().stream()
            .filter(name -> !COMMON.contains(name))
            .map(WorkflowTool::key)
            .toList();
    return own.isEmpty() ? "" : "(" + String.join(", ", own) + ")";
  }

  /** A workflow's parameter may itself be called "name". */
  private static String key(String parameter) {
    return parameter.equals("name") ? "name_parameter" : parameter;
  }
}
