package dev.nl2sql.assistant.agent;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.ToolCall;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A model with a script for each role. A planner whose script has run out keeps to a bare plan. */
final class ScriptedAgent implements LanguageModel {
  private final Map<String, Deque<Function<ModelRequest, ModelReply>>> scripts = new HashMap<>();
  private final List<ModelRequest> requests = new ArrayList<>();
  private String role = "agent";

  /** Makes what follows the script of the calls with this purpose. */
  ScriptedAgent as(String purpose) {
    role = purpose;
    return this;
  }

  ScriptedAgent then(Function<ModelRequest, ModelReply> turn) {
    scripts.computeIfAbsent(role, unused -> new ArrayDeque<>()).add(turn);
    return this;
  }

  ScriptedAgent says(String text) {
    return then(request -> ModelReply.of(text));
  }

  /** Backticks stand for double quotes. */
  ScriptedAgent calls(String tool, String arguments) {
    return then(request -> call(tool, arguments));
  }

  ScriptedAgent runs(String sql) {
    return calls("query", "{`sql`: `" + sql + "`}");
  }

  static ModelReply call(String tool, String arguments) {
    return ModelReply.of(
        Message.assistant("")
            .withToolCalls(List.of(new ToolCall("call", tool, arguments.replace('`', '"')))));
  }

  @Override
  public synchronized ModelReply complete(ModelRequest request) {
    requests.add(request);
    Function<ModelRequest, ModelReply> turn =
        scripts.getOrDefault(request.purpose(), new ArrayDeque<>()).poll();
    if (turn != null) {
      return turn.apply(request);
    }
    assertThat(request.purpose())
        .as("a call past the script:%n%s", text(request))
        .isEqualTo("planning");
    return ModelReply.of("{\"plan\": [\"query: look at the data\"]}");
  }

  List<ModelRequest> requests(String purpose) {
    return requests.stream().filter(request -> request.purpose().equals(purpose)).toList();
  }

  ModelRequest last(String purpose) {
    return requests(purpose).get(requests(purpose).size() - 1);
  }

  /** What the tools told the executor, by its last call. */
  List<String> told() {
    return last("agent").messages().stream()
        .filter(message -> message.role() == Message.Role.TOOL)
        .map(Message::text)
        .toList();
  }

  String everythingSent() {
    return requests.stream().map(ScriptedAgent::text).collect(joining("\n"));
  }

  static String text(ModelRequest request) {
    return request.messages().stream().map(Message::toString).collect(joining("\n"));
  }
}
