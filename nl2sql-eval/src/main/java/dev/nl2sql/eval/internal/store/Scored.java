package dev.nl2sql.eval.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Usage;
import dev.nl2sql.eval.Outcome;
import dev.nl2sql.internal.json.Json;
import java.time.Duration;
import java.util.Locale;
import java.util.OptionalDouble;

/**
 * An outcome as it is saved.
 *
 * @param answered whether there was a result, so that the SQL is fit to submit
 * @param pending whether it is to be asked again when the run resumes
 * @param staleReplies how many replayed replies had been given to another prompt
 * @param conversation the dialogue so far as JSON, for its next question; otherwise empty
 */
public record Scored(
    String id,
    String database,
    String question,
    String category,
    String fingerprint,
    Outcome.Verdict verdict,
    String note,
    String sql,
    String goldSql,
    OptionalDouble tableRecall,
    OptionalDouble tablesUsed,
    Usage usage,
    Duration duration,
    boolean answered,
    boolean pending,
    int staleReplies,
    String conversation)
    implements Outcome {

  /** The fields that reports show. */
  public ObjectNode toJson() {
    ObjectNode json =
        Json.mapper()
            .createObjectNode()
            .put("id", id)
            .put("db", database)
            .put("question", question)
            .put("category", category)
            .put("verdict", verdict.name().toLowerCase(Locale.ROOT))
            .put("note", note)
            .put("sql", sql)
            .put("goldSql", goldSql);
    putShare(json, "tableRecall", tableRecall);
    putShare(json, "tablesUsed", tablesUsed);
    return putCost(json, usage, duration);
  }

  ObjectNode toSavedJson() {
    return toJson()
        .put("fingerprint", fingerprint)
        .put("answered", answered)
        .put("pending", pending)
        .put("staleReplies", staleReplies)
        .put("conversation", conversation);
  }

  static Scored fromSavedJson(JsonNode json) {
    return new Scored(
        json.required("id").asText(),
        json.path("db").asText(),
        json.path("question").asText(),
        json.path("category").asText(),
        json.required("fingerprint").asText(),
        Outcome.Verdict.valueOf(json.required("verdict").asText().toUpperCase(Locale.ROOT)),
        json.path("note").asText(),
        json.path("sql").asText(),
        json.path("goldSql").asText(),
        share(json.path("tableRecall")),
        share(json.path("tablesUsed")),
        Usage.of(
            json.path("modelCalls").asInt(),
            json.path("inputTokens").asLong(),
            json.path("outputTokens").asLong()),
        Duration.ofMillis(json.path("millis").asLong()),
        json.path("answered").asBoolean(),
        json.path("pending").asBoolean(),
        json.path("staleReplies").asInt(),
        json.path("conversation").asText());
  }

  public static void putShare(ObjectNode json, String name, OptionalDouble share) {
    share.ifPresentOrElse(value -> json.put(name, value), () -> json.putNull(name));
  }

  public static ObjectNode putCost(ObjectNode json, Usage usage, Duration duration) {
    return json.put("modelCalls", usage.modelCalls())
        .put("inputTokens", usage.inputTokens())
        .put("outputTokens", usage.outputTokens())
        .put("millis", duration.toMillis());
  }

  private static OptionalDouble share(JsonNode value) {
    return value.isNumber() ? OptionalDouble.of(value.asDouble()) : OptionalDouble.empty();
  }
}
