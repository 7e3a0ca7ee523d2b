package dev.nl2sql.cli.chat;

import static java.util.Objects.requireNonNullElse;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Dialogue;
import dev.nl2sql.cli.console.ExitStatus;
import dev.nl2sql.cli.console.Progress;
import dev.nl2sql.cli.console.Tally;
import dev.nl2sql.cli.text.Lines;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One conversation: reads messages until they end, and replies to each. */
public final class Chat {
  private static final Set<String> GOODBYES = Set.of("/quit", "/exit", "quit", "exit");
  private static final Pattern SAVE = Pattern.compile("(?isU)\\s*/save(?:\\s+(.*))?");
  private static final String HELP =
      """
      Ask for figures, for an analysis (why? what next?), for a dashboard, or what something means.
      Follow up as you like, and answer a question back in words or by number.
        /new    forget the conversation
        /steps  show the steps of the last analysis, with their SQL
        /save   followed by FILE.html: save the last reply as a page
        /good   the last answer was right; /bad: it was wrong. A comment may follow.
        /fix    followed by the SQL that would have been right
        /term   followed by NAME = DEFINITION
        /help   show this
        /quit   leave (or Ctrl-D)
      Ctrl-C cancels the question that is being answered.\
      """;

  private final Assistant assistant;
  private final ChatFeedback feedback;
  private final Function<String, Question> questions;
  private final ChatInput input;
  private final ChatOutput output;
  private final Progress progress;
  private final Tally tally = new Tally();
  private Dialogue dialogue = Dialogue.empty();

  public Chat(
      Assistant assistant,
      ChatFeedback feedback,
      Function<String, Question> questions,
      ChatInput input,
      ChatOutput output,
      Progress progress) {
    this.assistant = assistant;
    this.feedback = feedback;
    this.questions = questions;
    this.input = input;
    this.output = output;
    this.progress = progress;
  }

  public int run() throws IOException {
    for (Lines.Line line = input.next(); line != null; line = input.next()) {
      if (GOODBYES.contains(line.text().strip().toLowerCase(Locale.ROOT))) {
        break;
      }
      Optional<String> outcome = line.fault().isEmpty() ? obey(line.text()) : Optional.empty();
      if (outcome.isPresent()) {
        progress.erase();
        output.say(outcome.get());
      } else if (!line.isBlank()) {
        AssistantReply reply = reply(line);
        feedback.replied(reply.query());
        tally.add(reply);
        output.show(line.text().strip(), reply);
      }
      if (output.isBroken()) {
        return ExitStatus.NOT_ANSWERED;
      }
    }
    return tally.exitStatus();
  }

  /** Returns what to tell the user, or empty if the line is no command. */
  private Optional<String> obey(String line) {
    Matcher save = SAVE.matcher(line);
    if (save.matches()) {
      return Optional.of(output.save(requireNonNullElse(save.group(1), "").strip()));
    }
    String command = line.strip().toLowerCase(Locale.ROOT);
    if (command.equals("/new")) {
      dialogue = Dialogue.empty();
      return Optional.of("Started a new conversation.");
    }
    if (command.equals("/steps")) {
      return Optional.of(output.steps());
    }
    return feedback
        .obey(line)
        .or(() -> Optional.of(HELP).filter(help -> command.matches("/[a-z?]*")));
  }

  private AssistantReply reply(Lines.Line line) {
    if (!line.fault().isEmpty()) {
      return AssistantReply.failed(
          Problem.of(ProblemCode.INVALID_QUESTION, "Line " + line.number() + " " + line.fault()));
    }
    try {
      AssistantReply reply = progress.during(() -> send(questions.apply(line.text())));
      dialogue = reply.reply().dialogue();
      return reply;
    } catch (CancellationException e) {
      return AssistantReply.failed(Problem.of(ProblemCode.CANCELLED, "Cancelled."));
    }
  }

  private AssistantReply send(Question question) {
    var pending = assistant.replyAsync(question, dialogue);
    input.onInterrupt(() -> pending.cancel(true));
    return new AssistantReply(pending.join());
  }
}
