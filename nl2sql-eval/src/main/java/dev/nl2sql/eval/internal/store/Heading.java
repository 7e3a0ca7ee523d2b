package dev.nl2sql.eval.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.eval.Run;
import dev.nl2sql.eval.ScoringRule;
import dev.nl2sql.internal.json.Json;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.Locale;

/** What all the outcomes of a run have in common. {@code now} is the time that prompts state. */
public record Heading(ScoringRule rule, Run.Source source, String label, ZonedDateTime now) {
  public ObjectNode toJson() {
    return Json.mapper()
        .createObjectNode()
        .put("rule", rule.name().toLowerCase(Locale.ROOT))
        .put("source", source.name().toLowerCase(Locale.ROOT))
        .put("label", label)
        .put("now", now.toString());
  }

  static Heading fromJson(JsonNode json) {
    return new Heading(
        ScoringRule.valueOf(json.required("rule").asText().toUpperCase(Locale.ROOT)),
        Run.Source.valueOf(json.required("source").asText().toUpperCase(Locale.ROOT)),
        json.path("label").asText(),
        ZonedDateTime.parse(json.required("now").asText()));
  }

  /** Keeps one file from mixing the outcomes of two set-ups. */
  void requireSame(Path file, Heading wanted) {
    if (!equals(wanted)) {
      throw new ConfigurationException(
          file + ": it was begun as " + toJson() + " and cannot go on as " + wanted.toJson() + ".");
    }
  }
}
