package dev.nl2sql.examples;

import dev.nl2sql.Answer;
import dev.nl2sql.Clarification;
import dev.nl2sql.Conversation;
import dev.nl2sql.Question;
import dev.nl2sql.Session;
import java.util.List;

/** Clarifications and follow-ups in a service that keeps nothing between requests. */
public final class StatelessChat {
  /** What goes to the browser, which sends {@code state} back with its next message. */
  public record Reply(String text, List<String> options, String state) {}

  private final Session session;

  public StatelessChat(Session session) {
    this.session = session;
  }

  /** Replies to a message; {@code state} is empty for the first one. */
  public Reply reply(String message, String state) {
    Conversation before = state.isEmpty() ? Conversation.empty() : Conversation.fromJson(state);
    Answer answer = session.ask(Question.of(message).after(before));
    String after = answer.conversation().toJson();
    return switch (answer.status()) {
      case ANSWERED -> new Reply(answer.result().orElseThrow().rows().toString(), List.of(), after);
      case NEEDS_CLARIFICATION -> {
        Clarification asked = answer.clarification().orElseThrow();
        yield new Reply(asked.question(), asked.options(), after);
      }
      default -> new Reply(answer.problem().orElseThrow().message(), List.of(), after);
    };
  }
}
