package dev.nl2sql.cli.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Problem;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Texts;

/** What a tool gives back. It is an error if it holds a problem. */
record Outcome(ObjectNode json) {
  /** The most characters of JSON in a reply, which common clients take without cutting it. */
  static final int MAX_LENGTH = 40_000;

  private static final int MAX_MESSAGE_LENGTH = 1_000;

  static Outcome failed(Problem problem) {
    ObjectNode json = Json.mapper().createObjectNode().put("status", "failed");
    return new Outcome(json.set("problem", describe(problem)));
  }

  /** An agent is told what a developer would be, since it is the one to mend the SQL. */
  static ObjectNode describe(Problem problem) {
    return Json.mapper()
        .createObjectNode()
        .put("code", problem.code().name())
        .put("message", Texts.clip(problem.detail(), MAX_MESSAGE_LENGTH));
  }

  boolean isError() {
    return json.has("problem");
  }
}
