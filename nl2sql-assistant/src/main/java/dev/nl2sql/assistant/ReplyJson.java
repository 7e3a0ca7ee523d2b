package dev.nl2sql.assistant;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.nl2sql.Answer;
import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.internal.json.AnswerParts;
import dev.nl2sql.internal.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The JSON form of a reply. */
final class ReplyJson {
  private ReplyJson() {}

  static String write(Reply reply) {
    ObjectNode root = Json.mapper().createObjectNode();
    root.put("route", word(reply.route())).put("text", reply.text());
    reply.answer().ifPresent(answer -> root.setAll(answer(answer)));
    root.put("status", word(reply.status()));
    root.set("problem", reply.problem().map(AnswerParts::problem).orElse(null));
    root.set("clarification", reply.clarification().map(AnswerParts::clarification).orElse(null));
    reply
        .approval()
        .ifPresent(
            call ->
                root.putObject("approval")
                    .put("tool", call.tool())
                    .put("description", call.description())
                    .put("arguments", call.arguments()));
    root.set("warnings", array(reply.warnings(), AnswerParts::problem));
    root.putObject("usage")
        .put("modelCalls", reply.usage().modelCalls())
        .put("inputTokens", reply.usage().inputTokens())
        .put("outputTokens", reply.usage().outputTokens());
    root.set("charts", array(reply.charts(), ReplyJson::chart));
    root.set("steps", array(reply.steps(), ReplyJson::step));
    root.set("sources", array(reply.sources(), ReplyJson::source));
    root.set("links", array(reply.links(), ReplyJson::link));
    reply.suggestions().forEach(root.putArray("suggestions")::add);
    return root.toString();
  }

  static ObjectNode step(ReplyStep step) {
    ObjectNode node = object().put("name", step.name());
    node.set("arguments", Json.cell(step.arguments()));
    node.put("summary", step.summary());
    step.sql().ifPresent(sql -> node.put("sql", sql));
    step.table().ifPresent(table -> node.set("table", table(table)));
    step.chart().ifPresent(chart -> node.set("chart", chart(chart)));
    node.set("figures", Json.cell(step.figures()));
    step.problem().ifPresent(problem -> node.set("problem", AnswerParts.problem(problem)));
    node.put("millis", step.duration().toMillis());
    if (!step.children().isEmpty()) {
      node.set("children", array(step.children(), ReplyJson::step));
    }
    return node;
  }

  /** The rows are skipped and written anew, since reading them back would respell their numbers. */
  private static ObjectNode answer(Answer answer) {
    ObjectNode node = object();
    try (JsonParser parser = Json.mapper().createParser(answer.toJson())) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String field = parser.currentName();
        parser.nextToken();
        if (field.equals("rows")) {
          parser.skipChildren();
          node.set(field, Json.cell(answer.result().map(QueryResult::rows).orElse(List.of())));
        } else {
          node.set(
              field,
              Json.mapper()
                  .reader()
                  .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                  .<JsonNode>readTree(parser));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return node;
  }

  private static ObjectNode table(QueryResult table) {
    ObjectNode node = object();
    node.set(
        "columns",
        array(
            table.columns(),
            column -> object().put("name", column.name()).put("type", column.type())));
    node.set("rows", Json.cell(table.rows()));
    return node.put("truncated", table.isTruncated());
  }

  private static ObjectNode chart(Chart chart) {
    ObjectNode node = object().put("type", word(chart.type())).put("title", chart.title());
    chart.alternatives().stream().map(ReplyJson::word).forEach(node.putArray("alternatives")::add);
    chart.notes().forEach(node.putArray("notes")::add);
    chart.toVegaLite().ifPresent(spec -> node.putRawValue("vegaLite", new RawValue(spec)));
    return node;
  }

  private static ObjectNode source(Source source) {
    return object()
        .put("kind", source.kind())
        .put("name", source.name())
        .put("excerpt", source.excerpt());
  }

  private static ObjectNode link(Link link) {
    return object()
        .put("title", link.title())
        .put("url", link.url())
        .put("description", link.description());
  }

  private static <T> ArrayNode array(List<T> items, Function<T, ObjectNode> form) {
    ArrayNode array = Json.mapper().createArrayNode();
    items.forEach(item -> array.add(form.apply(item)));
    return array;
  }

  private static ObjectNode object() {
    return Json.mapper().createObjectNode();
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
