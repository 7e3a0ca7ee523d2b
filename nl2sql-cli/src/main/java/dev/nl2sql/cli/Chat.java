package dev.nl2sql.cli;

import dev.nl2sql.Answer;
import dev.nl2sql.Conversation;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.Session;
import dev.nl2sql.cli.text.Lines;
import dev.nl2sql.internal.json.Json;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** One conversation: reads messages until they end, and replies to each. */
final class Chat {
  private static final Set<String> GOODBYES = Set.of("/quit", "/exit", "quit", "exit");
  private static final String HELP =
      """
      Ask a question, or follow up on the last one. Answer a question back in words or by number.
        /new    forget the conversation
        /good   the last answer was right; /bad: it was wrong. A comment may follow.
        /fix    followed by the SQL that would have been right
        /term   followed by NAME = DEFINITION
        /help   show this
        /quit   leave (or Ctrl-D)
      Ctrl-C cancels the question that is being answered.\
      """;

  private final Session session;
  private final ChatFeedback feedback;
  private final Function<String, Question> questions;
  private final ChatInput input;
  private final Format format;
  private final Console console;
  private final Progress progress;
  private final Tally tally = new Tally();
  private Conversation conversation = Conversation.empty();

  Chat(
      Session session,
      ChatFeedback feedback,
      Function<String, Question> questions,
      ChatInput input,
      Format format,
      Console console,
      Progress progress) {
    this.session = session;
    this.feedback = feedback;
    this.questions = questions;
    this.input = input;
    this.format = format;
    this.console = console;
    this.progress = progress;
  }

  int run() throws IOException {
    for (Lines.Line line = input.next(); line != null; line = input.next()) {
      String command = line.text().strip().toLowerCase(Locale.ROOT);
      if (GOODBYES.contains(command)) {
        break;
      }
      Optional<String> thanks =
          line.fault().isEmpty() ? feedback.obey(line.text()) : Optional.empty();
      if (thanks.isPresent()) {
        progress.erase();
        say(thanks.get());
      } else if (command.matches("/[a-z?]*")) {
        obey(command);
      } else if (!line.isBlank()) {
        Answer answer = answer(line);
        feedback.answered(answer);
        Reply reply = new AnswerReply(answer, true);
        tally.add(reply);
        reply.print(format, console);
      }
      if (console.out().checkError()) {
        return ExitStatus.NOT_ANSWERED;
      }
    }
    return tally.exitStatus();
  }

  private void obey(String command) {
    String text = HELP;
    if (command.equals("/new")) {
      conversation = Conversation.empty();
      text = "Started a new conversation.";
    }
    say(text);
  }

  private void say(String text) {
    if (format == Format.JSON) {
      console.printJson(
          Json.mapper().createObjectNode().put("status", "command").put("text", text).toString());
    } else {
      console.tell(text);
    }
  }

  private Answer answer(Lines.Line line) {
    if (!line.fault().isEmpty()) {
      return Answer.failed(
          Problem.of(ProblemCode.INVALID_QUESTION, "Line " + line.number() + " " + line.fault()));
    }
    try {
      Answer answer = progress.during(() -> ask(questions.apply(line.text()).after(conversation)));
      if (!answer.conversation().turns().isEmpty()) {
        conversation = answer.conversation();
      }
      return answer;
    } catch (CancellationException e) {
      return Answer.failed(Problem.of(ProblemCode.CANCELLED, "Cancelled."));
    }
  }

  private Answer ask(Question question) {
    CompletableFuture<Answer> pending = session.askAsync(question);
    input.onInterrupt(() -> pending.cancel(true));
    return pending.join();
  }
}
