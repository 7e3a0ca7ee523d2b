package dev.nl2sql.assistant.internal.agent;

import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.assistant.agent.Workspace;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.internal.text.Wording;

/** What one agent's tools work with. A sub-agent has its own, and shares only the request. */
record Desk(Request request, Workspace workspace, Results results, Figures figures) {
  static Desk of(Request request, Workspace workspace) {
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

  /** Leaves a value for tools and scripts, if there is room. */
  void leave(String name, Object value) {
    try {
      workspace.putState(name, Json.cell(value).toString());
    } catch (ToolException full) {
      // The agent does not read it back.
    }
  }
}
