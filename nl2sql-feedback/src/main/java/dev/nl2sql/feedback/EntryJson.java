package dev.nl2sql.feedback;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.feedback.FeedbackEntry.Decision;
import dev.nl2sql.feedback.FeedbackEntry.Edit;
import dev.nl2sql.feedback.FeedbackEntry.Origin;
import dev.nl2sql.feedback.FeedbackEntry.Screening;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.view.Clearance;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The stored form of an entry. Fields that it does not know are ignored. */
final class EntryJson {
  static final int VERSION = 1;

  /** Of an entry in ASCII. Only a user with an absurd name or number of roles comes near it. */
  static final int MAX_LENGTH = 1_000_000;

  private static final Pattern ID = Pattern.compile("[0-9a-f]{16}");

  private EntryJson() {}

  static String write(FeedbackEntry entry) {
    ObjectNode root = Json.mapper().createObjectNode();
    root.put("version", VERSION).put("id", entry.id()).put("revision", entry.revision());
    entry.tenant().ifPresent(tenant -> root.put("tenant", tenant));
    root.put("author", entry.author())
        .put("clearance", entry.origin().clearance().toString())
        .put("givenAt", entry.givenAt().toString());
    write(entry.feedback(), root.putObject("feedback"));
    entry.proposed().ifPresent(lesson -> write(lesson, root.putObject("lesson")));
    root.put("risk", name(entry.risk()))
        .put("riskReason", entry.riskReason())
        .put("status", name(entry.status()));
    entry.decision().ifPresent(decision -> write(decision, root.putObject("decision")));
    // Half a surrogate pair has no UTF-8, and would come back as a question mark.
    return escaping(root.toString(), c -> Character.getType(c) == Character.SURROGATE);
  }

  /** The same JSON in ASCII, which every character set of a database can hold. */
  static String inAscii(String json) {
    return escaping(json, c -> c > '~');
  }

  private static String escaping(String json, IntPredicate escaped) {
    StringBuilder out = new StringBuilder(json.length());
    for (int c : json.codePoints().toArray()) {
      if (escaped.test(c)) {
        for (char unit : Character.toChars(c)) {
          out.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
      } else {
        out.appendCodePoint(c);
      }
    }
    return out.toString();
  }

  private static void write(Feedback feedback, ObjectNode node) {
    feedback.answerId().ifPresent(id -> node.put("answerId", id));
    feedback.question().ifPresent(question -> node.put("question", question));
    feedback.sql().ifPresent(sql -> node.put("sql", sql));
    if (feedback.subject().failed()) {
      node.put("failed", true);
    }
    feedback.rating().ifPresent(rating -> node.put("rating", name(rating)));
    feedback.comment().ifPresent(comment -> node.put("comment", comment));
    feedback.correctedSql().ifPresent(sql -> node.put("correctedSql", sql));
    feedback.term().ifPresent(term -> write(term, node));
  }

  static void write(Item lesson, ObjectNode node) {
    if (lesson instanceof Term term) {
      node.put("term", term.name()).put("definition", term.definition());
      term.synonyms().forEach(node.putArray("synonyms")::add);
    } else {
      Example example = (Example) lesson;
      node.put("question", example.question()).put("sql", example.sql());
    }
  }

  private static void write(Decision decision, ObjectNode node) {
    node.put("audience", name(decision.audience()))
        .put("reviewer", decision.reviewer())
        .put("at", decision.at().toString())
        .put("note", decision.note());
    decision
        .edit()
        .ifPresent(
            edit ->
                write(
                    edit.lesson(),
                    node.putObject("edit").put("clearance", edit.clearance().toString())));
  }

  static FeedbackEntry read(String json) {
    try {
      JsonNode root = Json.mapper().readTree(json);
      requireKnownVersion(root);
      return read(root);
    } catch (JsonProcessingException e) {
      // Its message would quote the text.
      throw new FeedbackException(FeedbackException.Kind.UNREADABLE, "The entry is not JSON.");
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new FeedbackException(
          FeedbackException.Kind.UNREADABLE, "The entry is damaged: " + e.getMessage() + ".", e);
    }
  }

  static void requireKnownVersion(JsonNode root) {
    JsonNode version = root.path("version");
    if (!version.isInt() || version.intValue() < 1) {
      throw new FeedbackException(FeedbackException.Kind.UNREADABLE, "It has no valid version.");
    }
    if (version.intValue() > VERSION) {
      throw new FeedbackException(
          FeedbackException.Kind.UNREADABLE,
          "It has version "
              + version
              + ", and this release reads up to version "
              + VERSION
              + "; upgrade nl2sql.");
    }
  }

  private static FeedbackEntry read(JsonNode root) {
    String id = text(root, "id");
    JsonNode revision = root.path("revision");
    if (!ID.matcher(id).matches() || !revision.isInt() || revision.intValue() < 1) {
      throw new IllegalArgumentException("its id or revision is not valid");
    }
    FeedbackEntry.Status status = choice(root, "status", FeedbackEntry.Status.class);
    return new FeedbackEntry(
        id,
        revision.intValue(),
        new Origin(
            text(root, "author"),
            optional(root, "tenant"),
            Clearance.parse(text(root, "clearance")),
            Instant.parse(text(root, "givenAt"))),
        feedback(root.path("feedback")),
        Optional.ofNullable(root.get("lesson")).map(EntryJson::lesson),
        new Screening(choice(root, "risk", FeedbackEntry.Risk.class), text(root, "riskReason")),
        status == FeedbackEntry.Status.PENDING
            ? Optional.empty()
            : Optional.of(decision(status, root.path("decision"))));
  }

  private static Feedback feedback(JsonNode node) {
    return new Feedback(
        new Feedback.Subject(
            optional(node, "answerId").orElse(""),
            optional(node, "question").orElse(""),
            optional(node, "sql").orElse(""),
            node.path("failed").asBoolean()),
        node.has("rating") ? choice(node, "rating", Feedback.Rating.class) : null,
        optional(node, "comment").orElse(""),
        optional(node, "correctedSql").orElse(""),
        node.has("term") ? term(node) : null);
  }

  private static Decision decision(FeedbackEntry.Status status, JsonNode node) {
    return new Decision(
        status,
        choice(node, "audience", Audience.class),
        text(node, "reviewer"),
        Instant.parse(text(node, "at")),
        text(node, "note"),
        Optional.ofNullable(node.get("edit"))
            .map(edit -> new Edit(lesson(edit), Clearance.parse(text(edit, "clearance")))));
  }

  private static Item lesson(JsonNode node) {
    return node.has("term") ? term(node) : Example.of(text(node, "question"), text(node, "sql"));
  }

  private static Term term(JsonNode node) {
    List<String> synonyms = new ArrayList<>();
    node.path("synonyms").forEach(synonym -> synonyms.add(synonym.asText()));
    return Term.builder(text(node, "term"))
        .synonyms(synonyms)
        .definition(text(node, "definition"))
        .build();
  }

  private static Optional<String> optional(JsonNode node, String field) {
    return node.has(field) ? Optional.of(text(node, field)) : Optional.empty();
  }

  private static String text(JsonNode node, String field) {
    if (!node.path(field).isTextual()) {
      throw new IllegalArgumentException("'" + field + "' is missing, or is not text");
    }
    return node.path(field).textValue();
  }

  private static <E extends Enum<E>> E choice(JsonNode node, String field, Class<E> type) {
    String text = text(node, field);
    return Stream.of(type.getEnumConstants())
        .filter(choice -> name(choice).equals(text))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("'" + field + "' has an unknown value"));
  }

  private static String name(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }
}
