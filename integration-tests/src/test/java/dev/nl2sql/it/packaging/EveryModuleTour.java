package dev.nl2sql.it.packaging;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.eval.Evaluation;
import dev.nl2sql.eval.QuestionSet;
import dev.nl2sql.feedback.Feedback;
import dev.nl2sql.feedback.FeedbackLoop;
import dev.nl2sql.feedback.FeedbackStore;
import dev.nl2sql.opentelemetry.OpenTelemetryListener;
import io.opentelemetry.api.OpenTelemetry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Uses the modules that the starter lacks. The environment chooses the models. */
public final class EveryModuleTour {
  private static final String QUESTION = "Which customers have never ordered?";

  private EveryModuleTour() {}

  public static void main(String[] arguments) throws IOException {
    String jdbcUrl = arguments[0];
    Path folder = Files.createTempDirectory(Path.of("."), "tour");
    FeedbackLoop loop =
        FeedbackLoop.builder(FeedbackStore.inFile(folder.resolve("feedback.jsonl"))).build();
    try (Nl2Sql nl2sql =
        Nl2Sql.builder()
            .jdbcUrl(jdbcUrl)
            .liveKnowledge(loop)
            .listener(OpenTelemetryListener.of(OpenTelemetry.noop()))
            .build()) {
      Session ana = nl2sql.forUser(User.named("ana"));
      Answer answer = ana.ask(QUESTION);
      System.out.println(
          "answer: " + answer.result().orElseThrow().scalar() + " " + answer.warnings());

      loop.give(ana, Feedback.on(answer).thumbsDown().withComment("Too few"));
      System.out.println("feedback: " + loop.givenBy(ana).size());

      Reply reply = Assistant.builder(nl2sql).build().reply(QUESTION);
      System.out.println("page: " + reply.toPage(QUESTION).toHtml().contains("Quiet Quentin"));
    }

    Path questions =
        Files.writeString(
            folder.resolve("questions.csv"),
            "question,gold_sql\n" + QUESTION + ",SELECT name FROM customers WHERE id = 3\n");
    Evaluation.of(QuestionSet.read(questions)).jdbcUrl(jdbcUrl).run().requireAccuracy(1);

    TimeSeries line = TimeSeries.of(IntStream.rangeClosed(1, 40).asDoubleStream().toArray());
    System.out.println(
        "forecast: " + Math.round(Forecaster.standard().forecast(line, 1).expected()[0]));
  }
}
