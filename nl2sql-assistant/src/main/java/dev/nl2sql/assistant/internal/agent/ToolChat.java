package dev.nl2sql.assistant.internal.agent;

import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.Tool;
import dev.nl2sql.model.ToolCall;
import java.util.ArrayList;
import java.util.List;

/** One agent's exchange with the model, kept within a size by forgetting the oldest outputs. */
final class ToolChat {
  private static final int MAX_TOKENS = 12_000;
  private static final int KEPT_WHOLE = 4;
  private static final int MAX_CALLS = 8;
  private static final int SHORTENED = 120;

  private final LanguageModel model;
  private final List<Tool> tools;
  private final String purpose;
  private final List<Message> messages = new ArrayList<>();

  ToolChat(LanguageModel model, List<Tool> tools, String purpose, String system, String task) {
    this.model = model;
    this.tools = tools;
    this.purpose = purpose;
    messages.add(Message.system(system));
    messages.add(Message.user(task));
  }

  /** Asks for the next turn, of whose calls the first few count. Each must then be answered. */
  ModelReply next() {
    if (messages.stream().mapToInt(message -> Texts.tokens(message.text())).sum() > MAX_TOKENS) {
      shorten(KEPT_WHOLE);
    }
    ModelReply reply;
    try {
      reply = complete();
    } catch (ModelException e) {
      if (e.kind() != ModelException.Kind.CONTEXT_OVERFLOW || !shorten(1)) {
        throw e;
      }
      reply = complete();
    }
    Message said = reply.message();
    List<ToolCall> calls = said.toolCalls().stream().limit(MAX_CALLS).toList();
    messages.add(
        calls.isEmpty()
            ? Message.assistant(said.text().isBlank() ? "…" : Texts.clipWhole(said.text(), 8_000))
            : said.withToolCalls(calls.stream().map(ToolChat::wellFormed).toList()));
    return ModelReply.of(said.withToolCalls(calls)).withFinishReason(reply.finishReason());
  }

  void answer(ToolCall call, String output) {
    messages.add(Message.toolResult(call.id(), output));
  }

  void tell(String text) {
    messages.add(Message.user(text));
  }

  private ModelReply complete() {
    return model.complete(
        ModelRequest.builder().messages(messages).tools(tools).purpose(purpose).build());
  }

  private boolean shorten(int keptWhole) {
    boolean shortened = false;
    for (int i = 0; i < messages.size() - keptWhole; i++) {
      Message message = messages.get(i);
      if (message.role() == Message.Role.TOOL && message.text().length() > SHORTENED) {
        messages.set(i, message.withText(Texts.clipWhole(message.text(), SHORTENED)));
        shortened = true;
      }
    }
    return shortened;
  }

  /** Servers refuse a whole request whose history has a call that they cannot parse. */
  private static ToolCall wellFormed(ToolCall call) {
    String name = call.name().matches("[A-Za-z0-9_-]{1,64}") ? call.name() : "unknown";
    try {
      Arguments.of(call.arguments(), "{}");
      return new ToolCall(call.id(), name, call.arguments().isBlank() ? "{}" : call.arguments());
    } catch (Mistake notAnObject) {
      return new ToolCall(call.id(), name, "{}");
    }
  }
}
