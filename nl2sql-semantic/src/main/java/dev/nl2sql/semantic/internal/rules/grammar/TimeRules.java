package dev.nl2sql.semantic.internal.rules.grammar;

import static dev.nl2sql.semantic.internal.rules.grammar.Rule.anyOf;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.rules.plan.Span;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Optional;
import java.util.function.Function;

/** Spans of time, counted from the day of the question. */
final class TimeRules {
  private static final int MAX_UNITS = 1_000;

  /** A day, month, quarter or half in some year. */
  private record Part(Grain unit, int count, int month, int day) {
    Optional<Span> in(int year) {
      if (!YearMonth.of(year, month).isValidDay(day)) {
        return Optional.empty();
      }
      LocalDate from = LocalDate.of(year, month, day);
      return Optional.of(new Span(from, unit.plus(from, count), unit, count));
    }
  }

  private final Terminals is;
  private final LocalDate today;
  private final Rule<Integer> year;
  private final Rule<Part> part;
  private final Rule<Span> span;
  private final Rule<Span> bounded;

  TimeRules(Terminals is, LocalDate today) {
    this.is = is;
    this.today = today;
    Rule<Span> relative = relative();
    Rule<Integer> numbered = is.whole(1700, 2199).skipping(mark(Grain.YEAR).optional());
    this.year =
        anyOf(numbered, relative.where(s -> s.unit() == Grain.YEAR).map(s -> s.from().getYear()));
    this.part = part();
    Rule<Span> dated = dated();
    Rule<Span> point =
        anyOf(
            relative,
            dated,
            numbered.map(y -> Span.of(Grain.YEAR, LocalDate.of(y, 1, 1))),
            part.then(this::latest));
    this.span = anyOf(point, rolling(), range(point, dated), toDate(point));
    this.bounded =
        anyOf(
            is.word(Role.BOUND).and(point, (sign, s) -> s.beyond(sign)),
            point.and(is.word(Role.BOUND_AFTER), Span::beyond),
            is.word(Role.BOUND)
                .where(">="::equals)
                .before(point)
                .and(is.word(Role.BOUND_AFTER).where(">="::equals), Span::beyond));
  }

  /** A span with both ends: "last month", "Q1 2025", "from March to May", "最近30天". */
  Rule<Span> span() {
    return span;
  }

  /** A span with one end: "since March", "2024年以前". */
  Rule<Span> bounded() {
    return bounded;
  }

  private Rule<String> mark(Grain unit) {
    return is.word(Role.MARK).where(unit.name()::equals);
  }

  private Span shifted(Grain unit, int count) {
    return Span.of(unit, unit.plus(unit.start(today), count));
  }

  private Rule<Span> relative() {
    Rule<Grain> unit = is.grain(Role.UNIT);
    return anyOf(
        is.word(Role.RELATIVE)
            .map(a -> a.split(" ", 2))
            .map(a -> shifted(Grain.valueOf(a[0]), Integer.parseInt(a[1]))),
        is.word(Role.THIS).before(unit).map(u -> shifted(u, 0)),
        is.word(Role.LAST, Role.PREVIOUS)
            .before(unit)
            .where(u -> u != Grain.DAY)
            .map(u -> shifted(u, -1)),
        is.whole(1, MAX_UNITS)
            .and(unit.where(u -> u != Grain.YEAR), (n, u) -> shifted(u, -n))
            .skipping(is.word(Role.AGO)));
  }

  private Rule<Span> rolling() {
    Rule<Grain> unit = is.grain(Role.UNIT);
    return anyOf(
        is.word(Role.LAST, Role.PAST)
            .before(is.whole(1, MAX_UNITS))
            .and(unit, (n, u) -> Span.rolling(u, n, today)),
        is.word(Role.PAST).before(unit).map(u -> Span.rolling(u, 1, today)),
        is.word(Role.PAST)
            .before(is.word(Role.HALF_YEAR))
            .map(half -> Span.rolling(Grain.MONTH, 6, today)));
  }

  private Rule<Part> part() {
    Rule<Integer> named = is.word(Role.MONTH).map(Integer::valueOf);
    Rule<Integer> month = anyOf(named, is.whole(1, 12).skipping(mark(Grain.MONTH)));
    Rule<Integer> day =
        is.whole(1, 31).skipping(anyOf(is.word(Role.ORDINAL), mark(Grain.DAY)).optional());
    return anyOf(
        month.map(m -> new Part(Grain.MONTH, 1, m, 1)),
        month.and(day, (m, d) -> new Part(Grain.DAY, 1, m, d)),
        day.skipping(is.maybe(Role.OF)).and(named, (d, m) -> new Part(Grain.DAY, 1, m, d)),
        is.word(Role.QUARTER).map(q -> new Part(Grain.QUARTER, 1, 3 * Integer.parseInt(q) - 2, 1)),
        is.word(Role.HALF).map(h -> new Part(Grain.MONTH, 6, 6 * Integer.parseInt(h) - 5, 1)));
  }

  private Rule<Span> dated() {
    Rule<String> dash = is.word(Role.DASH);
    Rule<Part> numeric =
        dash.before(is.whole(1, 12))
            .then(
                m ->
                    dash.before(is.whole(1, 31))
                        .map(d -> new Part(Grain.DAY, 1, m, d))
                        .orElse(new Part(Grain.MONTH, 1, m, 1)));
    return anyOf(
        year.then(y -> Rule.<Part>anyOf(part, numeric).then(p -> present(p.in(y)))),
        part.skipping(is.maybe(Role.OF, Role.COMMA)).then(p -> year.then(y -> present(p.in(y)))));
  }

  /** "March" is the last one that has begun. */
  private Rule<Span> latest(Part sought) {
    return present(
        sought
            .in(today.getYear())
            .filter(s -> !s.from().isAfter(today))
            .or(() -> sought.in(today.getYear() - 1)));
  }

  /** An end that has no year takes that of the other end. */
  private Rule<Span> range(Rule<Span> point, Rule<Span> dated) {
    Rule<Span> whole =
        position ->
            point.at(position).stream()
                .filter(match -> part.at(position).stream().noneMatch(p -> p.end() == match.end()))
                .toList();
    Function<Rule<String>, Rule<Span>> joinedBy =
        to ->
            anyOf(
                whole.skipping(to).then(first -> whole.then(last -> spanning(first, last))),
                dated
                    .skipping(to)
                    .then(
                        first ->
                            part.then(p -> present(p.in(first.from().getYear())))
                                .then(last -> spanning(first, last))),
                part.skipping(to)
                    .then(
                        p ->
                            whole.then(
                                last ->
                                    present(p.in(last.from().getYear()))
                                        .then(first -> spanning(first, last)))),
                part.then(this::latest)
                    .skipping(to)
                    .then(
                        first ->
                            part.then(p -> present(p.in(first.from().getYear())))
                                .then(last -> spanning(first, last))));
    return Rule.<Span>anyOf(
            is.maybe(Role.BETWEEN, Role.FROM).before(joinedBy.apply(is.word(Role.TO))),
            is.word(Role.BETWEEN).before(joinedBy.apply(is.word(Role.AND))))
        .skipping(is.maybe(Role.BETWEEN_AFTER));
  }

  private static Rule<Span> spanning(Span first, Span last) {
    return first.until().isAfter(last.from())
        ? Rule.never()
        : Rule.just(Span.between(first.from(), last.until()));
  }

  private Rule<Span> toDate(Rule<Span> point) {
    Rule<String> soFar = is.word(Role.SO_FAR).where(String::isEmpty);
    Rule<Span> running = point.where(s -> s.holds(today));
    return Rule.<Span>anyOf(
            is.grain(Role.SO_FAR).map(u -> shifted(u, 0)),
            running.skipping(soFar),
            soFar.before(running))
        .map(s -> s.through(today));
  }

  private static Rule<Span> present(Optional<Span> span) {
    return span.map(Rule::just).orElseGet(Rule::never);
  }
}
