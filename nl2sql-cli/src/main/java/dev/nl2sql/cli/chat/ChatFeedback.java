package dev.nl2sql.cli.chat;

import dev.nl2sql.Answer;
import dev.nl2sql.Session;
import dev.nl2sql.cli.feedback.EntryText;
import dev.nl2sql.feedback.Feedback;
import dev.nl2sql.feedback.FeedbackException;
import dev.nl2sql.feedback.FeedbackLoop;
import dev.nl2sql.knowledge.Term;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The commands of a chat that give feedback. */
public final class ChatFeedback {
  private static final Pattern COMMAND =
      Pattern.compile("(?isU)\\s*/(good|bad|fix|term)(?:\\s+(.*))?");

  private final Optional<FeedbackLoop> loop;
  private final Session session;
  private @Nullable Answer last;
  private boolean replied;

  public ChatFeedback(Optional<FeedbackLoop> loop, Session session) {
    this.loop = loop;
    this.session = session;
  }

  /** Feedback after any other reply must not go to the query before it. */
  void replied(Optional<Answer> query) {
    last = query.orElse(null);
    replied = true;
  }

  /** Returns what to tell the user, or empty if the line is no such command. */
  Optional<String> obey(String line) {
    Matcher command = COMMAND.matcher(line);
    if (!command.matches()) {
      return Optional.empty();
    }
    String text = command.group(2) == null ? "" : command.group(2);
    try {
      FeedbackLoop store =
          loop.orElseThrow(
              () -> mistake("Feedback needs a store; start the chat with --feedback FILE."));
      return Optional.of(
          EntryText.outcome(
              store.give(session, feedback(command.group(1).toLowerCase(Locale.ROOT), text))));
    } catch (FeedbackException e) {
      return Optional.of("Nothing was stored. " + e.getMessage());
    }
  }

  private Feedback feedback(String command, String text) {
    if (command.equals("term")) {
      String[] parts = text.split("[=＝]", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw mistake("Write it as /term NAME = DEFINITION.");
      }
      return Feedback.defining(Term.builder(parts[0]).definition(parts[1]).build());
    }
    if (last == null) {
      throw mistake(
          replied
              ? "Feedback is for queries, and the last reply was none."
              : "Ask a question first.");
    }
    Feedback feedback = Feedback.on(last);
    return switch (command) {
      case "good" -> feedback.thumbsUp().withComment(text);
      case "bad" -> feedback.thumbsDown().withComment(text);
      default -> feedback.thumbsDown().withCorrectedSql(text);
    };
  }

  private static FeedbackException mistake(String message) {
    return new FeedbackException(FeedbackException.Kind.INVALID, message);
  }
}
