package dev.nl2sql.assistant.internal.request;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Clarification;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.internal.json.AnswerParts;
import dev.nl2sql.internal.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stored form of a dialogue. What is read is untrusted. */
public final class HistoryJson {
  private static final int VERSION = 1;
  // The fullest history fits even when every character is written as a six-character escape.
  private static final int MAX_LENGTH = 7_000_000;
  // No history has half as many, and without this a few megabytes of "{}," would fill the heap.
  private static final int MAX_JSON_TOKENS = 5_000;

  private HistoryJson() {}

  /** Returns one line of JSON. */
  public static String write(History history) {
    ObjectNode root = Json.mapper().createObjectNode().put("version", VERSION);
    ArrayNode messages = root.putArray("messages");
    for (Turn turn : history.turns()) {
      ObjectNode node = messages.addObject().put("message", turn.message());
      turn.route().ifPresent(route -> node.put("route", word(route)));
      if (!turn.standalone().equals(turn.message())) {
        node.put("standalone", turn.standalone());
      }
      turn.sql().ifPresent(sql -> node.put("sql", sql));
      node.put("summary", turn.summary());
      turn.asked().ifPresent(asked -> node.set("clarification", AnswerParts.clarification(asked)));
      if (turn.confidential()) {
        node.put("confidential", true);
      }
    }
    history.paused().ifPresent(state -> root.put("paused", state));
    return root.toString();
  }

  /** Reads what {@link #write} wrote, or throws {@link IllegalArgumentException}. */
  public static History read(String json) {
    JsonNode root = tree(json);
    JsonNode version = root.path("version");
    if (version.isInt() && version.intValue() > VERSION) {
      throw new IllegalArgumentException(
          "This dialogue has version " + version + ", which needs a newer release of nl2sql");
    }
    if (!version.isInt() || version.intValue() != VERSION) {
      throw invalid("it needs \"version\": " + VERSION);
    }
    List<Turn> turns = list(root, "messages", History.MAX_TURNS).map(HistoryJson::turn).toList();
    return new History(turns, optional(root, "paused", History.MAX_PAUSED));
  }

  private static JsonNode tree(String json) {
    if (json.length() > MAX_LENGTH) {
      throw invalid("it is longer than " + MAX_LENGTH + " characters");
    }
    try (JsonParser parser = Json.mapper().createParser(json)) {
      for (int tokens = 0; parser.nextToken() != null; tokens++) {
        if (tokens > MAX_JSON_TOKENS) {
          throw invalid("it has more parts than any dialogue");
        }
      }
      return Json.mapper().readTree(json);
    } catch (IOException | NumberFormatException e) {
      throw new IllegalArgumentException("Not a dialogue: it is not valid JSON", e);
    }
  }

  private static Turn turn(JsonNode node) {
    String message = text(node.path("message"), "message", Question.MAX_LENGTH);
    return new Turn(
        message,
        optional(node, "route", Turn.MAX_OPTION).map(HistoryJson::route),
        optional(node, "standalone", Question.MAX_LENGTH).orElse(message),
        optional(node, "sql", Turn.MAX_SQL),
        optional(node, "summary", Turn.MAX_SUMMARY).orElse(""),
        Optional.of(node)
            .filter(turn -> turn.hasNonNull("clarification"))
            .map(turn -> asked(turn.path("clarification"))),
        node.path("confidential").asBoolean());
  }

  private static Clarification asked(JsonNode node) {
    return Clarification.of(
        text(node.path("question"), "question", Turn.MAX_ASKED),
        list(node, "options", Turn.MAX_OPTIONS)
            .map(option -> text(option, "options", Turn.MAX_OPTION))
            .toList());
  }

  private static Route route(String name) {
    return Stream.of(Route.values())
        .filter(route -> word(route).equals(name))
        .findFirst()
        .orElseThrow(() -> invalid("\"route\" names no route"));
  }

  private static String word(Route route) {
    return route.name().toLowerCase(Locale.ROOT);
  }

  private static Stream<JsonNode> list(JsonNode parent, String field, int limit) {
    JsonNode list = parent.path(field);
    if (!list.isArray() || list.size() > limit) {
      throw invalid("\"" + field + "\" is not a list of at most " + limit);
    }
    return IntStream.range(0, list.size()).mapToObj(list::get);
  }

  private static Optional<String> optional(JsonNode parent, String field, int limit) {
    return parent.hasNonNull(field)
        ? Optional.of(text(parent.path(field), field, limit))
        : Optional.empty();
  }

  private static String text(JsonNode node, String field, int limit) {
    if (!node.isTextual() || node.textValue().length() > limit) {
      throw invalid("\"" + field + "\" is not text of at most " + limit + " characters");
    }
    return node.textValue();
  }

  private static IllegalArgumentException invalid(String cause) {
    return new IllegalArgumentException("Not a dialogue: " + cause);
  }
}
