package dev.nl2sql.examples;

import dev.nl2sql.Answer;
import dev.nl2sql.Clarification;
import dev.nl2sql.Conversation;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Problem;
import dev.nl2sql.Question;
import dev.nl2sql.User;
import java.util.List;

/** Clarifications and follow-ups in a service that keeps nothing between requests. */
public final class StatelessChat {
  /**
   * What goes to the browser, which sends {@code state} back with its next message.
   *
   * @param warnings must be shown: they say that rows were cut off, or that the result is doubted
   */
  public record Reply(String text, List<String> options, List<String> warnings, String state) {}

  private final Nl2Sql nl2sql;

  public StatelessChat(Nl2Sql nl2sql) {
    this.nl2sql = nl2sql;
  }

  /**
   * Replies to a message.
   *
   * @param user comes from your sign-in, for each request: the state grants nothing
   * @param state is empty for the first message
   * @throws IllegalArgumentException if the state is damaged, which is the client's mistake
   */
  public Reply reply(User user, String message, String state) {
    Conversation before = state.isEmpty() ? Conversation.empty() : Conversation.fromJson(state);
    Answer answer = nl2sql.forUser(user).ask(Question.of(message).after(before));
    return new Reply(
        text(answer),
        answer.clarification().map(Clarification::options).orElse(List.of()),
        answer.warnings().stream().map(Problem::message).toList(),
        answer.conversation().toJson());
  }

  /** A problem's message is for users; its detail is for your log. */
  private static String text(Answer answer) {
    return switch (answer.status()) {
      case ANSWERED -> answer.result().orElseThrow().rows().toString();
      case NEEDS_CLARIFICATION -> answer.clarification().orElseThrow().question();
      default -> answer.problem().orElseThrow().message();
    };
  }
}
