package dev.nl2sql.internal.reply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.ModelReply;
import java.util.Optional;

/** Turns the reply to a generation prompt into a candidate. */
public final class GenerationReply {
  private static final int MAX_LENGTH = 200_000;

  private GenerationReply() {}

  /** Reads JSON, a fenced block or bare SQL. */
  public static Candidate read(ModelReply reply, String question) {
    // A query that lost its last condition still parses, so nothing of a cut-off reply is used.
    if (reply.finishReason() == ModelReply.FinishReason.LENGTH) {
      return noSql(
          "The reply was cut off at the output limit. Write a shorter query, and little else.");
    }
    if (reply.finishReason() == ModelReply.FinishReason.FILTERED) {
      return Candidate.failed(
          Problem.of(
              ProblemCode.MODEL_REJECTED,
              "The provider withheld the reply. " + excerpt(reply.text())));
    }
    String text = ReplyText.withoutThinking(reply.text());
    if (text.length() > MAX_LENGTH) {
      return noSql("The reply is longer than " + MAX_LENGTH + " characters.");
    }
    Optional<SqlInReply> inText = SqlInReply.find(text);
    // JSON inside the SQL is a literal of that query, and not the reply's form.
    Optional<JsonNode> object =
        ReplyText.object(text, "sql", "SQL", "query", "ask", "unanswerable")
            .filter(
                node -> inText.isEmpty() || text.indexOf('{') < text.indexOf(inText.get().sql()));
    return object
        .flatMap(node -> fromJson(node, question))
        .or(
            () ->
                inText
                    .filter(found -> object.isEmpty())
                    .map(found -> Candidate.of(found.sql()).withExplanation(found.remark())))
        .orElseGet(() -> noSql("The reply held no SQL query. " + excerpt(text)));
  }

  private static Optional<Candidate> fromJson(JsonNode object, String question) {
    for (String key : new String[] {"sql", "SQL", "query"}) {
      String sql = object.path(key).isTextual() ? object.path(key).textValue().strip() : "";
      if (ReplyText.hasWords(sql)) {
        String unfenced =
            sql.startsWith("```") ? SqlInReply.find(sql).map(SqlInReply::sql).orElse(sql) : sql;
        return Optional.of(
            Candidate.of(unfenced).withExplanation(ReplyText.line(object.path("explanation"))));
      }
    }
    return ReplyText.clarification(object, question)
        .map(Candidate::unclear)
        .or(
            () ->
                Optional.of(ReplyText.line(object.path("unanswerable")))
                    .filter(ReplyText::hasWords)
                    .map(Candidate::unanswerable));
  }

  private static String excerpt(String text) {
    return text.isBlank() ? "It was empty." : "It began: " + Texts.clip(Texts.oneLine(text), 200);
  }

  private static Candidate noSql(String detail) {
    return Candidate.failed(Problem.of(ProblemCode.NO_SQL, detail));
  }
}
