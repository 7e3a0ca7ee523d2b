package dev.nl2sql.cli.feedback;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.text.Printable;
import dev.nl2sql.feedback.Audience;
import dev.nl2sql.feedback.Feedback;
import dev.nl2sql.feedback.FeedbackEntry;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Shows feedback entries. Further lines of a user's text are marked, so none can pose as a field.
 */
public final class EntryText {
  private static final String CONTINUED = System.lineSeparator() + " ".repeat(14) + "| ";
  private static final int SUMMARY = 60;
  private static final List<ResultColumn> COLUMNS =
      Stream.of("id", "revision", "status", "risk", "author", "teaches", "about")
          .map(name -> ResultColumn.of(name, name.equals("revision") ? "INTEGER" : "TEXT"))
          .toList();

  private EntryText() {}

  static void list(List<FeedbackEntry> entries, Format format, Console console) {
    if (format == Format.JSON) {
      console.printJson(
          entries.stream()
              .map(FeedbackEntry::toJson)
              .collect(joining(",", "{\"entries\":[", "]}")));
    } else {
      format.writeRows(
          QueryResult.of(COLUMNS, entries.stream().map(EntryText::row).toList()), console);
    }
  }

  private static List<Object> row(FeedbackEntry entry) {
    Feedback said = entry.feedback();
    String about = entry.lesson().map(Item::title).or(said::question).or(said::comment).orElse("");
    return List.of(
        entry.id(),
        entry.revision(),
        name(entry.status()),
        name(entry.risk()),
        entry.author(),
        entry.lesson().map(lesson -> lesson instanceof Term ? "term" : "example").orElse("nothing"),
        Texts.clip(about, SUMMARY));
  }

  static void show(FeedbackEntry entry, Format format, Console console) {
    if (format == Format.JSON) {
      console.printJson(entry.toJson());
    } else if (format == Format.CSV) {
      list(List.of(entry), format, console);
    } else {
      fields(entry)
          .forEach(
              (label, text) ->
                  console
                      .out()
                      .printf(
                          "%-15s %s%n",
                          label + ":",
                          text.lines().map(Printable::line).collect(joining(CONTINUED))));
      console.out().flush();
    }
  }

  private static Map<String, String> fields(FeedbackEntry entry) {
    Feedback said = entry.feedback();
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("Entry", entry.id());
    fields.put("Revision", String.valueOf(entry.revision()));
    fields.put("Status", name(entry.status()) + (entry.isEdited() ? ", edited" : ""));
    entry.audience().ifPresent(audience -> fields.put("Audience", name(audience)));
    fields.put("Risk", (name(entry.risk()) + ". " + entry.riskReason()).strip());
    fields.put("Author", entry.author());
    entry.tenant().ifPresent(tenant -> fields.put("Tenant", tenant));
    fields.put("Given", entry.givenAt().toString());
    said.question().ifPresent(text -> fields.put("Question", text));
    said.sql().ifPresent(text -> fields.put("Answer's SQL", text));
    said.rating().ifPresent(rating -> fields.put("Thumb", name(rating)));
    said.comment().ifPresent(text -> fields.put("Comment", text));
    said.correctedSql().ifPresent(text -> fields.put("Corrected SQL", text));
    said.term()
        .filter(term -> entry.isEdited())
        .ifPresent(term -> fields.put("Proposed", term.text()));
    entry
        .lesson()
        .ifPresent(
            lesson ->
                fields.put("Teaches", lesson instanceof Example ? lesson.title() : lesson.text()));
    entry
        .lesson()
        .filter(Example.class::isInstance)
        .ifPresent(lesson -> fields.put("With the SQL", ((Example) lesson).sql()));
    entry.reviewer().ifPresent(reviewer -> fields.put("Reviewer", reviewer));
    entry.decidedAt().ifPresent(at -> fields.put("Decided", at.toString()));
    entry.note().ifPresent(text -> fields.put("Note", text));
    return fields;
  }

  /** Says what an entry now does. */
  public static String outcome(FeedbackEntry entry) {
    String state = "Entry " + entry.id() + " is " + name(entry.status());
    if (entry.lesson().isEmpty() || entry.status() == FeedbackEntry.Status.REJECTED) {
      return state + ", and teaches nothing.";
    }
    return state
        + entry
            .audience()
            .map(
                audience ->
                    audience == Audience.EVERYONE
                        ? ", and serves everyone who may see what it names."
                        : ", and serves those who may see all that its author could.")
            .orElse(
                ", and serves only its author until it is reviewed. Risk: "
                    + name(entry.risk())
                    + ". "
                    + entry.riskReason());
  }

  private static String name(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }
}
