package dev.nl2sql.assistant.internal.workflow.message;

import dev.nl2sql.assistant.internal.request.Turn;
import dev.nl2sql.assistant.internal.workflow.data.Label;
import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Sql;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.steps.Focus;
import dev.nl2sql.view.FieldOutline;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the conversation was last about. It is untrusted, so only known names are taken from it. */
public final class Earlier {
  private static final int TURNS = 4;
  private static final String VALUES = " [where ";
  private static final String LITERAL = "'(?:[^']|'')*+'";

  private Earlier() {}

  /** The latest metric, with the period and segment that the turns since then have named. */
  public static Optional<Focus> focus(List<Turn> turns, Vocabulary vocabulary, LocalDate today) {
    Optional<Focus> focus = Optional.empty();
    for (Turn turn : turns.subList(Math.max(0, turns.size() - TURNS), turns.size())) {
      Optional<Focus> before = focus;
      Focus said =
          new Message(words(turn), vocabulary, today, before.flatMap(Focus::subject)).focus();
      String values = turn.standalone().substring(words(turn).length());
      if (said.subject().isPresent()) {
        said = said.in(segment(values, said.subject().get(), said.segment()));
      }
      focus =
          Optional.of(
                  said.subjects().isEmpty() && before.isPresent() ? over(said, before.get()) : said)
              .filter(each -> each.subject().isPresent());
      if (turn.sql().isPresent()) {
        // The SQL holds all that the follow-ups added up to, and values that nobody declared.
        String sql = turn.sql().get();
        Focus known = focus.orElse(said);
        focus =
            subject(sql, vocabulary, known)
                .map(subject -> known.on(subject).in(segment(sql, subject, known.segment())));
      }
    }
    return focus;
  }

  /** Adds a segment's values to a message, since one that nobody declared is not read again. */
  public static String withValues(String message, Segment segment) {
    Segment included = new Segment(segment.where(), List.of());
    return included.isAll()
        ? message
        : message
            + VALUES
            + String.join(" AND ", included.conditions(Sql::name, Sql::literal))
            + "]";
  }

  /** A turn's message, without what {@link #withValues} added. */
  public static String words(Turn turn) {
    int end = turn.standalone().indexOf(VALUES);
    return end < 0 ? turn.standalone() : turn.standalone().substring(0, end);
  }

  /** Fills in what a message leaves unsaid. */
  public static Focus over(Focus said, Focus before) {
    return new Focus(
        said.subjects().isEmpty() ? before.subjects().stream().limit(1).toList() : said.subjects(),
        said.period().or(before::period),
        said.base(),
        before.segment().and(said.segment()),
        said.direction());
  }

  private static Optional<Subject> subject(String sql, Vocabulary vocabulary, Focus known) {
    Set<String> names =
        Set.copyOf(
            List.of(
                sql.replaceAll(LITERAL, "").toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}_]+")));
    List<Subject> selected =
        vocabulary.subjects().stream()
            .filter(
                subject ->
                    Stream.of(subject.name(), subject.dataset().name())
                        .allMatch(name -> names.contains(name.toLowerCase(Locale.ROOT))))
            .toList();
    return selected.isEmpty() || known.subject().filter(selected::contains).isPresent()
        ? known.subject()
        : Optional.of(selected.get(0));
  }

  private static Segment segment(String sql, Subject subject, Segment said) {
    Segment segment = said;
    if (Pattern.compile("(?i)\\b(OR|NOT|CASE|FILTER)\\b")
        .matcher(sql.replaceAll(LITERAL, ""))
        .find()) {
      return said;
    }
    for (FieldOutline field : subject.dataset().fields()) {
      Matcher test =
          Pattern.compile(
                  "(?i)(?<![\\w.])\"?"
                      + Pattern.quote(field.name())
                      + "\"? *(?:= *("
                      + LITERAL
                      + ")|IN *\\(((?:"
                      + LITERAL
                      + "[, ]*+)++)\\))")
              .matcher(sql);
      if (field.kind() != FieldOutline.Kind.TIME
          && subject.metric().filterableBy().contains(field.name())
          && test.find()) {
        List<Label> labels =
            Pattern.compile(LITERAL)
                .matcher(test.group(1) != null ? test.group(1) : test.group(2))
                .results()
                .map(
                    value ->
                        Label.of(
                            value
                                .group()
                                .substring(1, value.group().length() - 1)
                                .replace("''", "'")))
                .toList();
        segment = segment.and(new Segment(Map.of(field.name(), labels), List.of()));
      }
    }
    return segment;
  }
}
