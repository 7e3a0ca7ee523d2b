package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.agent.AgentTool;
import dev.nl2sql.assistant.agent.ToolContext;
import dev.nl2sql.assistant.agent.ToolResult;
import dev.nl2sql.assistant.internal.request.PrivateValues;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.model.Tool;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns the application's tools, and those over the workspace, into the executor's. */
final class Toolbox {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");

  private Toolbox() {}

  /** These take the model's words as they are: a file must never hold a hidden value. */
  static Action ofWorkspace(AgentTool tool) {
    return new Action(
        declared(tool),
        Action.Kind.FILE,
        tool.needsApproval(),
        (arguments, desk) -> {
          String text = call(tool, arguments, desk).text();
          if (!tool.name().equals("skill")) {
            return new Finding(text);
          }
          // The numbers in instructions are examples.
          Finding instructions = new Finding("").withSummary(text);
          instructions.cautions = text;
          return instructions;
        });
  }

  static Action ofApplication(AgentTool tool) {
    return new Action(
        declared(tool),
        tool.isReadOnly() && !tool.needsApproval() ? Action.Kind.DATA : Action.Kind.EFFECT,
        tool.needsApproval(),
        (arguments, desk) -> {
          ToolResult result = call(tool, arguments.withTexts(desk.results()::fill), desk);
          Finding finding = new Finding(result.text());
          return result
              .table()
              .map(table -> finding.withTable(table, hidden(table, desk)))
              .orElse(finding);
        });
  }

  private static ToolResult call(AgentTool tool, Arguments arguments, Desk desk) {
    return tool.call(
        ToolContext.of(desk.session(), arguments.json(), desk.workspace())
            .withCancellation(desk.session().cancellation()));
  }

  private static Set<Integer> hidden(QueryResult table, Desk desk) {
    if (!desk.session().showsValues()) {
      return Finding.allColumns(table);
    }
    PrivateValues sensitive = new PrivateValues(desk.session());
    return Finding.allColumns(table).stream()
        .filter(column -> sensitive.isNameOfOne(table.columns().get(column).name()))
        .collect(toSet());
  }

  private static Tool declared(AgentTool tool) {
    Tool declared = Tool.of(tool.name(), tool.description(), tool.parameters());
    if (!NAME.matcher(declared.name()).matches()) {
      throw new ConfigurationException(
          "A tool's name has 1 to 64 ASCII letters, digits, hyphens and underscores: '"
              + declared.name()
              + "'.");
    }
    String fault =
        "The parameters of the tool '"
            + declared.name()
            + "' are not a JSON Schema of type object.";
    try {
      if (!Json.mapper().readTree(declared.parameters()).path("type").asText().equals("object")) {
        throw new ConfigurationException(fault);
      }
    } catch (JsonProcessingException e) {
      throw new ConfigurationException(fault, e);
    }
    return declared;
  }
}
