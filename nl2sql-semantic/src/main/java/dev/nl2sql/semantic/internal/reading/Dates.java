package dev.nl2sql.semantic.internal.reading;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.sql.internal.syntax.Expr;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises what is done to time dimensions. A comparison becomes bounds on the stored column,
 * which an index can serve and a summary table can be checked against.
 */
final class Dates {
  private static final Pattern INTERVAL = Pattern.compile("(\\d{1,6}) +([a-z]+?)s?");
  private static final Set<String> TIMES_OF_DAY = Set.of("hour", "minute", "second");
  private static final Set<Grain> NUMBERED = Set.of(Grain.YEAR, Grain.QUARTER, Grain.MONTH);
  private static final Map<String, String> MIRRORED =
      Map.of("=", "=", "<", ">", "<=", ">=", ">", "<", ">=", "<=");
  private static final int LAST_YEAR = 9998;

  private final Optional<LocalDate> today;

  Dates(Optional<LocalDate> today) {
    this.today = today;
  }

  /** Reads DATE_TRUNC, EXTRACT and the like of a time dimension. */
  static Optional<Term> period(Expr.Call call, List<Term> arguments) {
    boolean takesUnit = Set.of("date_trunc", "extract", "date_part").contains(call.name());
    if (arguments.size() != (takesUnit ? 2 : 1)
        || !(arguments.get(arguments.size() - 1) instanceof Term.Dated dated)) {
      return Optional.empty();
    }
    String unit = takesUnit ? Syntax.unit(call.arguments().get(0)) : call.name();
    if (TIMES_OF_DAY.contains(unit)) {
      throw Fault.invalid("'" + dated.attribute() + "' is a date, and has no " + unit + ".");
    }
    Optional<Grain> grain = Grain.named(unit).filter(dated.grain()::rollsUpTo);
    return call.name().equals("date_trunc")
        ? grain.map(found -> new Term.Dated(dated.attribute(), found))
        : grain.filter(NUMBERED::contains).map(found -> new Term.Part(dated.attribute(), found));
  }

  /** Reads a comparison of a time dimension with days that are known. */
  Optional<Term> bounds(Expr.Operation comparison, List<Term> terms) {
    String operator = comparison.operator();
    List<Expr> operands = comparison.operands();
    if (operator.equals("BETWEEN")) {
      return bound(terms.get(0), ">=", operands.get(1))
          .flatMap(
              from ->
                  bound(terms.get(0), "<=", operands.get(2))
                      .map(to -> Term.joined("AND", List.of(from, to))));
    }
    return Optional.ofNullable(MIRRORED.get(operator))
        .flatMap(
            mirrored ->
                bound(terms.get(0), operator, operands.get(1))
                    .or(() -> bound(terms.get(1), mirrored, operands.get(0))));
  }

  private Optional<Term> bound(Term left, String operator, Expr right) {
    if (left instanceof Term.Part part && part.grain() == Grain.YEAR) {
      return Syntax.integer(right)
          .map(year -> LocalDate.of(year, 1, 1))
          .filter(Dates::isOrdinary)
          .map(day -> bound(part.attribute(), Grain.YEAR, operator, day));
    }
    return left instanceof Term.Dated dated
        ? day(right).map(day -> bound(dated.attribute(), dated.grain(), operator, day))
        : Optional.empty();
  }

  /** Compares the first day of the attribute's period with a day. */
  private static Term bound(String attribute, Grain grain, String operator, LocalDate day) {
    LocalDate after = grain.plus(grain.start(day), 1);
    LocalDate notBefore = grain.start(day).equals(day) ? day : after;
    return switch (operator) {
      case ">=" -> new Term.Bound(attribute, true, notBefore);
      case ">" -> new Term.Bound(attribute, true, after);
      case "<" -> new Term.Bound(attribute, false, notBefore);
      case "<=" -> new Term.Bound(attribute, false, after);
      default ->
          Term.joined(
              "AND",
              List.of(
                  new Term.Bound(attribute, true, notBefore),
                  new Term.Bound(attribute, false, after)));
    };
  }

  private Optional<LocalDate> day(Expr written) {
    Expr expression = written.bare();
    Optional<LocalDate> day = Syntax.string(expression).flatMap(Dates::parse);
    if (expression instanceof Expr.Cast cast && cast.types().equals(List.of("date"))) {
      day = day(cast.value());
    } else if (expression instanceof Expr.Call call && call.name().equals("current_date")) {
      day = today;
    } else if (expression instanceof Expr.Call call
        && call.name().equals("date_trunc")
        && call.arguments().size() == 2) {
      day =
          Grain.named(Syntax.unit(call.arguments().get(0)))
              .flatMap(grain -> day(call.arguments().get(1)).map(grain::start));
    } else if (expression instanceof Expr.Operation sum
        && Set.of("+", "-").contains(sum.operator())
        && sum.operands().size() > 1) {
      int sign = sum.operator().equals("+") ? 1 : -1;
      day = day(sum.operands().get(0));
      for (Expr interval : sum.operands().subList(1, sum.operands().size())) {
        day = day.flatMap(start -> shift(start, sign, interval)).filter(Dates::isOrdinary);
      }
    }
    return day.filter(Dates::isOrdinary);
  }

  private static Optional<LocalDate> shift(LocalDate day, long sign, Expr amount) {
    if (!(amount.bare() instanceof Expr.Operation interval)
        || !interval.operator().equals("INTERVAL")) {
      return Syntax.integer(amount).map(days -> day.plusDays(sign * days));
    }
    Matcher words =
        INTERVAL.matcher(
            interval.operands().stream()
                .map(
                    part ->
                        Syntax.integer(part)
                            .map(String::valueOf)
                            .orElseGet(() -> Syntax.unit(part)))
                .collect(joining(" ")));
    return words.matches()
        ? Grain.named(words.group(2))
            .map(grain -> grain.plus(day, sign * Long.parseLong(words.group(1))))
        : Optional.empty();
  }

  private static Optional<LocalDate> parse(String text) {
    try {
      return Optional.of(LocalDate.parse(text.strip()));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** The day after a far bound would be beyond what engines can hold. */
  private static boolean isOrdinary(LocalDate day) {
    return day.getYear() > 1 && day.getYear() <= LAST_YEAR;
  }
}
