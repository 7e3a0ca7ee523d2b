package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Clarification;
import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.workspace.StoredWorkspace;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.internal.text.Wording;
import java.util.Optional;

/** What one agent's tools work with. A sub-agent has its own, and shares only the request. */
record Desk(Request request, StoredWorkspace workspace, Results results, Figures figures) {
  static Desk of(Request request, StoredWorkspace workspace) {
    return new Desk(request, workspace, new Results(), new Figures(request.now().getYear()));
  }

  Scope session() {
    return request.session();
  }

  String say(Wording wording) {
    return wording.in(request.language());
  }

  /** Keeps a table for later steps: whole for tools, and as a file with what a model may see. */
  void keep(Result result) {
    results.add(result);
    try {
      workspace.write(result.path(), result.toJson());
      workspace.putTable(result.name(), result.data());
    } catch (ToolException full) {
      // The built-in tools still have it.
    }
  }

  /** A question without the statements that no tool bears out; empty if nothing usable is left. */
  Optional<Clarification> vetted(Clarification asked) {
    String question =
        Figures.sentences(asked.question())
            .filter(
                sentence ->
                    sentence.strip().matches("(?s).*[?？]") || figures.unfound(sentence).isEmpty())
            .collect(joining())
            .strip();
    return Optional.of(Clarification.of(question, asked.options()))
        .filter(kept -> !question.isEmpty() && results.dangling(kept.toString()).isEmpty());
  }

  /** Leaves a value for tools and scripts, if there is room. */
  void leave(String name, Object value) {
    try {
      workspace.putState(name, session().concealed(Json.cell(value).toString()));
    } catch (ToolException full) {
      // The agent does not read it back.
    }
  }
}
