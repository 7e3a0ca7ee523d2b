package dev.nl2sql.semantic.internal.rules.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Span;
import dev.nl2sql.semantic.internal.rules.plan.Unreadable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Spells operands and conditions in portable SQL. */
final class Expressions {
  private static final Pattern UNQUOTED = Pattern.compile("-?\\d+(\\.\\d+)?|(?i:true|false)");

  private final Source source;

  Expressions(Source source) {
    this.source = source;
  }

  String of(Operand operand) {
    if (operand instanceof Operand.Plain plain) {
      return source.column(plain.property());
    } else if (operand instanceof Operand.Bucket bucket) {
      return "DATE_TRUNC('"
          + bucket.grain().word()
          + "', "
          + source.column(bucket.reads().orElseThrow())
          + ")";
    } else if (operand instanceof Operand.Aggregate aggregate) {
      return aggregate.function()
          + (aggregate.function().equals("COUNT") ? "(DISTINCT " : "(")
          + source.column(aggregate.property())
          + ")";
    }
    return source.measure(operand);
  }

  /** A measure over only the rows that meet a condition. */
  String narrowed(Operand measure, String condition) {
    return (measure instanceof Operand.Declared ? "MEASURE(" + of(measure) + ")" : of(measure))
        + " FILTER (WHERE "
        + condition
        + ")";
  }

  String of(Condition condition) {
    if (condition instanceof Condition.OneOf oneOf) {
      return oneOf(oneOf);
    } else if (condition instanceof Condition.Compare compare) {
      return of(compare.operand()) + " " + compare.sign() + " " + compare.number().toPlainString();
    } else if (condition instanceof Condition.Between between) {
      return of(between.operand())
          + " BETWEEN "
          + between.low().toPlainString()
          + " AND "
          + between.high().toPlainString();
    } else if (condition instanceof Condition.BeyondAverage beyond) {
      return source.column(beyond.property())
          + " "
          + beyond.sign()
          + " "
          + source.average(beyond.property());
    } else if (condition instanceof Condition.Contains contains) {
      String escaped = contains.text().replaceAll("[!%_]", "!$0");
      return source.column(contains.property())
          + " ILIKE "
          + Sql.text(contains.shape().replace("s", escaped))
          + (escaped.equals(contains.text()) ? "" : " ESCAPE '!'");
    } else if (condition instanceof Condition.Missing missing) {
      return source.column(missing.property()) + (missing.negated() ? " IS NOT NULL" : " IS NULL");
    } else if (condition instanceof Condition.During during) {
      return during(requireNonNull(during.date()), during.spans());
    } else if (condition instanceof Condition.Either either) {
      return "(" + of(either.first()) + " OR " + of(either.second()) + ")";
    }
    throw new Unreadable("an absence is a condition of its own");
  }

  private String oneOf(Condition.OneOf oneOf) {
    boolean quoted = oneOf.property().is(Property.Trait.QUOTED);
    String values =
        oneOf.values().stream()
            .map(v -> !quoted && UNQUOTED.matcher(v).matches() ? v : Sql.text(v))
            .collect(joining(", "));
    String column = source.column(oneOf.property());
    return oneOf.values().size() == 1
        ? column + (oneOf.negated() ? " <> " : " = ") + values
        : column + (oneOf.negated() ? " NOT IN (" : " IN (") + values + ")";
  }

  String during(Property date, List<Span> spans) {
    return spans.size() == 1
        ? during(date, spans.get(0))
        : spans.stream().map(span -> during(date, span)).collect(joining(" OR ", "(", ")"));
  }

  private String during(Property date, Span span) {
    String column = source.column(date);
    boolean years = date.type() == Property.Type.YEAR;
    Function<LocalDate, String> literal =
        day ->
            !years
                ? Sql.date(day)
                : date.is(Property.Trait.QUOTED)
                    ? Sql.text(String.valueOf(day.getYear()))
                    : String.valueOf(day.getYear());
    if (years && !span.exceeds(Grain.YEAR)) {
      return column + " = " + literal.apply(span.from());
    }
    List<String> bounds = new ArrayList<>();
    if (span.hasStart()) {
      bounds.add(column + " >= " + literal.apply(span.from()));
    }
    if (span.hasEnd()) {
      bounds.add(column + " < " + literal.apply(span.until()));
    }
    return String.join(" AND ", bounds);
  }
}
