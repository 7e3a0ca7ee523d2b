package dev.nl2sql.cli.query;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.cli.answer.AnswerReply;
import dev.nl2sql.cli.answer.ChartOptions;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Reply;
import dev.nl2sql.cli.feedback.FeedbackOptions;
import dev.nl2sql.cli.feedback.LastAnswer;
import dev.nl2sql.cli.session.ModelOptions;
import dev.nl2sql.feedback.FeedbackLoop;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "ask",
    description = "Answer a question.",
    footer = {
      "",
      "The model comes from NL2SQL_MODEL, with OPENAI_BASE_URL and OPENAI_API_KEY, or with ANTHROPIC_BASE_URL and ANTHROPIC_API_KEY.",
      "Without one, rules answer the questions that they fully understand.",
      "Example: nl2sql ask \"Top 5 products by revenue last month\""
    })
public final class AskCommand extends TaskCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "QUESTION",
      description = "In English or Chinese; - reads it from standard input.")
  private @Nullable String question;

  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private FeedbackOptions feedback = new FeedbackOptions();
  @Mixin private ChartOptions chart = new ChartOptions();

  public AskCommand(Console console) {
    super(console);
  }

  @Override
  public String field() {
    return "question";
  }

  @Override
  @Nullable String argument() {
    return question;
  }

  @Override
  Consumer<Nl2SqlBuilder> settings(Console console) {
    chart.check(runsOnce(), true);
    Consumer<Nl2SqlBuilder> settings = model.settings(console);
    if (!feedback.isGiven()) {
      return settings;
    }
    FeedbackLoop loop = feedback.loop(console).build();
    return settings.andThen(builder -> builder.liveKnowledge(loop));
  }

  @Override
  User user(User asker) {
    return feedback.user(asker, console);
  }

  @Override
  boolean reportsStages() {
    return true;
  }

  @Override
  void illustrate(Answer answer, String text, Session session, Format format) {
    chart.show(answer, text, session, format, console);
  }

  @Override
  public Reply reply(Session session, String text) {
    User asker = session.view().user();
    Answer answer = session.ask(model.question(text));
    if (feedback.isGiven() && question != null) {
      try {
        new LastAnswer(console, feedback.store(), asker).keep(answer);
      } catch (IOException e) {
        console.tell("Warning: The answer could not be kept for 'feedback give': " + e);
      }
    }
    return new AnswerReply(answer, true);
  }
}
