package dev.nl2sql.assistant.internal.agent;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Clarification;
import dev.nl2sql.Question;
import dev.nl2sql.internal.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * All that a paused agent keeps. It passes through the user's hands, so it holds recipes and no
 * rows, and whatever it says is done again under the permissions of whoever resumes.
 *
 * @param goal the message that started the work
 * @param answers what the user was asked, and said
 * @param effects fingerprints of the calls that must not be made again
 * @param asked the question that waits for an answer
 * @param call the call that waits for approval, if one does
 */
record PausedState(
    String goal,
    List<String> plan,
    List<String> answers,
    List<Entry> log,
    List<String> effects,
    Clarification asked,
    Optional<Pending> call) {
  static final int MAX_LENGTH = 32_000;
  static final int MAX_ENTRIES = 40;
  static final int MAX_EFFECTS = 100;
  static final int MAX_ANSWERS = 6;
  private static final int MAX_STEPS = 8;
  private static final int VERSION = 1;
  private static final Pattern RESULT = Pattern.compile("(r[1-9]\\d{0,2})?");

  /**
   * A call that succeeded.
   *
   * @param arguments empty unless the call is to be made again
   * @param result the name of its table, or empty
   * @param inner whether only a sub-agent saw it
   */
  record Entry(String tool, String arguments, String result, boolean inner) {}

  /** A call as the user was shown it. */
  record Pending(String tool, String arguments, String seal) {}

  /** Forgets the oldest steps, and then the oldest answers, if it would be too long. */
  String toJson() {
    ObjectNode root = Json.mapper().createObjectNode().put("version", VERSION).put("goal", goal);
    root.set("plan", Json.cell(plan));
    root.set("effects", Json.cell(effects));
    root.put("question", asked.question()).set("options", Json.cell(asked.options()));
    call.ifPresent(
        pending ->
            root.putObject("call")
                .put("tool", pending.tool())
                .put("arguments", pending.arguments())
                .put("seal", pending.seal()));
    ArrayNode said = root.putArray("answers");
    last(answers, MAX_ANSWERS).forEach(said::add);
    ArrayNode entries = root.putArray("log");
    for (Entry entry : last(log, MAX_ENTRIES)) {
      entries
          .addObject()
          .put("tool", entry.tool())
          .put("arguments", entry.arguments())
          .put("result", entry.result())
          .put("inner", entry.inner());
    }
    while (root.toString().length() > MAX_LENGTH && entries.size() + said.size() > 0) {
      (entries.isEmpty() ? said : entries).remove(0);
    }
    return root.toString();
  }

  /**
   * Reads what {@link #toJson} wrote.
   *
   * @throws IllegalArgumentException if it is anything else
   */
  static PausedState fromJson(String json) {
    JsonNode root = parse(json);
    JsonNode version = root.path("version");
    if (version.isInt() && version.intValue() > VERSION) {
      throw new IllegalArgumentException(
          "The paused state has version " + version + ", which needs a newer release of nl2sql.");
    }
    if (!version.isInt() || version.intValue() != VERSION) {
      throw new IllegalArgumentException("The paused state is not of version " + VERSION + ".");
    }
    List<Entry> log = new ArrayList<>();
    for (JsonNode entry : list(root, "log", MAX_ENTRIES)) {
      String result = text(entry.path("result"), 4);
      if (!RESULT.matcher(result).matches()) {
        throw malformed();
      }
      log.add(
          new Entry(
              text(entry.path("tool"), 64),
              text(entry.path("arguments"), MAX_LENGTH),
              result,
              entry.path("inner").asBoolean()));
    }
    return new PausedState(
        text(root.path("goal"), Question.MAX_LENGTH),
        texts(root, "plan", MAX_STEPS, 500),
        texts(root, "answers", MAX_ANSWERS, 2_000),
        log,
        texts(root, "effects", MAX_EFFECTS, 32),
        Clarification.of(text(root.path("question"), 1_000), texts(root, "options", 8, 500)),
        root.optional("call")
            .map(
                call ->
                    new Pending(
                        text(call.path("tool"), 64),
                        text(call.path("arguments"), MAX_LENGTH),
                        text(call.path("seal"), 200))));
  }

  private static JsonNode parse(String json) {
    if (json.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("The paused state is over " + MAX_LENGTH + " characters.");
    }
    try {
      return Json.mapper().readTree(json);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("The paused state is not JSON.", e);
    }
  }

  private static JsonNode list(JsonNode parent, String name, int most) {
    if (!parent.path(name).isArray() || parent.path(name).size() > most) {
      throw malformed();
    }
    return parent.path(name);
  }

  private static List<String> texts(JsonNode parent, String name, int most, int longest) {
    return list(parent, name, most).valueStream().map(item -> text(item, longest)).toList();
  }

  private static String text(JsonNode value, int longest) {
    if (!value.isTextual() || value.textValue().length() > longest) {
      throw malformed();
    }
    return value.textValue();
  }

  private static IllegalArgumentException malformed() {
    return new IllegalArgumentException(
        "The paused state lacks a field, or has one past its limit.");
  }

  private static <T> List<T> last(List<T> items, int count) {
    return items.subList(Math.max(0, items.size() - count), items.size());
  }
}
