package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.nl2sql.Clarification;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.reply.ReplyText;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Keeps the plan, and has the model revise it from the conversation and what has happened. */
final class Planner {
  static final String INSTRUCTIONS =
      """
      You plan a data analysis that another model carries out with tools. Reply with one JSON object:
      {"plan": ["<tool>: <what to do>", ...]} with the fewest steps that answer the question, or
      {"search": "words"} to look up a business term that you do not know, or
      {"ask": "question", "options": ["...", "..."]} only if no work can begin without the user's answer.""";

  private static final int MAX_REVISIONS = 4;
  private static final int MAX_SEARCHES = 2;
  private static final int MAX_QUESTIONS = 2;
  private static final int LOGGED = 12;

  private final Desk desk;
  private final Progress progress;
  private final Calls calls;
  private final String system;
  private final String task;
  private final boolean mayAsk;
  private List<String> plan;
  private int revisions;

  /**
   * Creates a planner.
   *
   * @param task the data, the conversation and the question, as the executor gets them too
   * @param answered how many questions the user has answered already
   */
  Planner(
      Desk desk,
      Progress progress,
      Calls calls,
      String system,
      String task,
      List<String> plan,
      int answered) {
    this.desk = desk;
    this.progress = progress;
    this.calls = calls;
    this.system = system;
    this.task = task;
    this.plan = plan;
    this.mayAsk = answered < MAX_QUESTIONS;
  }

  List<String> plan() {
    return plan;
  }

  /** The plan, for the executor. */
  String describe() {
    return plan.isEmpty() ? "Choose the steps yourself." : "Plan:\n" + numbered();
  }

  /**
   * Makes or revises the plan. A reply that cannot be read leaves it as it is.
   *
   * @return the question that the user must answer first, if there is one
   */
  Optional<Clarification> revise() {
    if (revisions++ >= MAX_REVISIONS) {
      return Optional.empty();
    }
    long start = System.nanoTime();
    JsonNode reply = ask();
    for (int searches = 0; searches < MAX_SEARCHES && wantsSearch(reply); searches++) {
      Action search = Briefing.searchKnowledge();
      String words = Json.cell(Map.of("words", ReplyText.line(reply.path("search")))).toString();
      Arguments arguments = Arguments.of(words, search.tool().parameters());
      if (progress.stepsLeft() < 2 || calls.repetition(search, arguments).isPresent()) {
        break;
      }
      progress.spendStep();
      try {
        calls.make(search, arguments);
      } catch (Mistake mistake) {
        calls.failed(search.name(), words, mistake.problem());
      }
      reply = ask();
    }
    List<String> steps = steps(reply);
    if (steps.isEmpty()) {
      return ReplyText.clarification(reply, desk.request().text())
          .filter(asked -> mayAsk)
          .flatMap(desk::vetted);
    }
    plan = steps;
    desk.leave("plan", plan);
    calls.report(
        ReplyStep.builder("plan")
            .summary(numbered())
            .duration(Duration.ofNanos(System.nanoTime() - start))
            .build());
    return Optional.empty();
  }

  private JsonNode ask() {
    List<String> log = calls.log();
    String prompt =
        task
            + Briefing.section("Your plan so far, to revise", List.of(numbered()))
            + Briefing.section(
                "Done so far", log.subList(Math.max(0, log.size() - LOGGED), log.size()));
    ModelReply reply =
        desk.session()
            .model()
            .orElseThrow()
            .complete(
                ModelRequest.builder()
                    .message(Message.system(system))
                    .message(Message.user(prompt))
                    .json(true)
                    .purpose("planning")
                    .build());
    return ReplyText.object(ReplyText.withoutThinking(reply.text()), "plan", "search", "ask")
        .orElseGet(Json.mapper()::createObjectNode);
  }

  private static boolean wantsSearch(JsonNode reply) {
    return steps(reply).isEmpty() && ReplyText.hasWords(ReplyText.line(reply.path("search")));
  }

  /** Some models write a step as an object, whose texts say the same. */
  private static List<String> steps(JsonNode reply) {
    if (!reply.path("plan").isArray()) {
      return ReplyText.lines(reply.path("plan"));
    }
    ArrayNode lines = Json.mapper().createArrayNode();
    for (JsonNode step : reply.path("plan")) {
      lines.add(
          step.isObject()
              ? step.valueStream()
                  .map(part -> part.isTextual() ? part.asText() : part.toString())
                  .collect(joining(": "))
              : step.asText());
    }
    return ReplyText.lines(lines);
  }

  private String numbered() {
    return IntStream.range(0, plan.size())
        .mapToObj(i -> (i + 1) + ". " + plan.get(i))
        .collect(joining("\n"));
  }
}
