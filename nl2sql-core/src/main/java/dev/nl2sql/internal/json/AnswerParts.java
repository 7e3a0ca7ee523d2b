package dev.nl2sql.internal.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Clarification;
import dev.nl2sql.Problem;

/** The JSON that answers, replies and their conversations have in common. */
public final class AnswerParts {
  private AnswerParts() {}

  /** Returns a problem's code, message and detail. */
  public static ObjectNode problem(Problem problem) {
    return Json.mapper()
        .createObjectNode()
        .put("code", problem.code().name())
        .put("message", problem.message())
        .put("detail", problem.detail());
  }

  /** Returns a question and its options. */
  public static ObjectNode clarification(Clarification asked) {
    ObjectNode node = Json.mapper().createObjectNode().put("question", asked.question());
    asked.options().forEach(node.putArray("options")::add);
    return node;
  }
}
