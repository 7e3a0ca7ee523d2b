package dev.nl2sql.assistant.internal.workflow;

import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Sql;
import dev.nl2sql.assistant.internal.workflow.steps.Focus;
import dev.nl2sql.assistant.internal.workflow.steps.Run;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.view.DatasetOutline;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a query step's SQL. A value becomes a literal and a name an identifier, never SQL. */
final class QueryText {
  private static final String ALWAYS = "1 = 1";

  private final Run run;
  private final Focus focus;
  private final Dialect dialect;
  private final Function<String, Optional<Object>> values;
  private final boolean semantic;

  private QueryText(
      Run run,
      Focus focus,
      Dialect dialect,
      Function<String, Optional<Object>> values,
      boolean semantic) {
    this.run = run;
    this.focus = focus;
    this.dialect = dialect;
    this.values = values;
    this.semantic = semantic;
  }

  static String of(
      Template sql,
      Run run,
      Focus focus,
      Dialect dialect,
      Function<String, Optional<Object>> values) {
    boolean semantic =
        sql.names().contains("dataset")
            || run.subjects().stream().anyMatch(subject -> reads(sql, subject.dataset()));
    // The date of a query over a named dataset is that dataset's, whatever metric is in question.
    Focus own =
        sql.names().contains("dataset")
                || sql.names().contains("metric")
                || focus.subject().filter(subject -> reads(sql, subject.dataset())).isPresent()
            ? focus
            : run.subjects().stream()
                .filter(subject -> reads(sql, subject.dataset()) && subject.date().isPresent())
                .max(Comparator.comparing(subject -> sql.text().contains(subject.name())))
                .map(focus::on)
                .orElse(focus);
    return sql.fill(new QueryText(run, own, dialect, values, semantic)::write);
  }

  private static boolean reads(Template sql, DatasetOutline dataset) {
    return Pattern.compile(
            "(?iu)\\bfrom\\s+\"?" + Pattern.quote(dataset.name()) + "(?![\\p{L}\\p{N}_.])")
        .matcher(sql.text())
        .find();
  }

  private String write(String name) {
    return switch (name) {
      case "metric" -> Sql.name(run.subject(focus).name());
      case "dataset" -> Sql.name(run.subject(focus).dataset().name());
      case "date" -> name(date());
      case "period" -> focus.period().map(this::during).orElse(ALWAYS);
      case "period.start" -> literal(period().first());
      case "period.end" -> literal(period().last());
      case "segment" ->
          focus.segment().isAll()
              ? ALWAYS
              : "("
                  + String.join(" AND ", focus.segment().conditions(this::name, this::literal))
                  + ")";
      case "filters" -> "(" + write("period") + " AND " + write("segment") + ")";
      default -> literal(values.apply(name).orElse(null));
    };
  }

  private String during(Span span) {
    return "(%1$s >= %2$s AND %1$s < %3$s)"
        .formatted(name(date()), literal(span.first()), literal(span.last().plusDays(1)));
  }

  /** Plain SQL needs its engine's quotes: MySQL would take a name in double quotes for text. */
  private String name(String field) {
    if (semantic) {
      return Sql.name(field);
    }
    return field.matches("[A-Za-z]\\w*") && !dialect.isReserved(field)
        ? field
        : dialect.quote(field);
  }

  private String date() {
    return run.subject(focus)
        .date()
        .orElseThrow(
            () -> run.halt("%s has no date.", "%s没有时间维度。", run.speech().name(run.subject(focus))))
        .name();
  }

  private Span period() {
    return focus
        .period()
        .orElseThrow(() -> run.halt("Say which period to look at.", "请说明要看哪个时间段。"));
  }

  private String literal(@Nullable Object value) {
    try {
      // Were the SQL taken for the wrong kind, a backslash could end the text on such an engine.
      if (value instanceof String text
          && text.contains("\\")
          && !dialect.literal(text).equals(Sql.literal(text))) {
        throw new IllegalArgumentException();
      }
      String literal = semantic ? Sql.literal(value) : dialect.literal(value);
      return literal.startsWith("-") ? "(" + literal + ")" : literal;
    } catch (IllegalArgumentException e) {
      throw run.halt("A value cannot be written into this workflow's SQL.", "有一个值无法写入该工作流的SQL。");
    }
  }
}
