package dev.nl2sql.semantic.internal.rules.meaning;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;
import static java.util.Objects.requireNonNull;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Referent;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.grammar.Clause;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.plan.Comparison;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Span;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says which date a question's periods are about, and what is compared with what. */
final class Timing {
  private static final int MAX_DAYS_OF_DAILY_TREND = 62;

  private final Frame frame;
  private final LocalDate today;
  private final Property date;

  private Timing(Frame frame, LocalDate today, Property date) {
    this.frame = frame;
    this.today = today;
    this.date = date;
  }

  /** Returns a frame for each date that may be meant. */
  static List<Frame> of(Frame frame, LocalDate today) {
    List<Optional<Property>> uses =
        Stream.concat(
                periods(frame).stream().map(during -> Optional.ofNullable(during.date())),
                buckets(frame).stream().map(Operand::reads))
            .toList();
    boolean compares =
        frame.has(Phrase.Trend.class)
            || frame.has(Phrase.Change.class)
            || frame.has(Phrase.Versus.class);
    if (uses.isEmpty() && !compares) {
      return List.of(frame);
    }
    List<Property> named = uses.stream().flatMap(Optional::stream).distinct().toList();
    List<Property> dates = named.isEmpty() ? unnamedDates(frame) : named.subList(0, 1);
    require(
        named.size() <= 1 || (!compares && uses.stream().allMatch(Optional::isPresent)),
        "a period is about one date");
    return dates.stream()
        .flatMap(date -> new Timing(frame.fork(copy -> {}), today, date).settle().stream())
        .toList();
  }

  private static List<Condition.During> periods(Frame frame) {
    return frame.conditions.stream()
        .filter(Condition.During.class::isInstance)
        .map(Condition.During.class::cast)
        .toList();
  }

  private static List<Operand.Bucket> buckets(Frame frame) {
    return Stream.concat(frame.eachValue.stream(), frame.attributes.stream())
        .filter(Operand.Bucket.class::isInstance)
        .map(Operand.Bucket.class::cast)
        .toList();
  }

  private static List<Property> unnamedDates(Frame frame) {
    List<Clause> clauses = frame.sentence.clauses();
    Optional<Thing> anchor =
        IntStream.range(0, clauses.size())
            .boxed()
            .filter(
                i ->
                    clauses.get(i).phrase() instanceof Phrase.Filter f
                        && f.condition() instanceof Condition.During)
            .findFirst()
            .flatMap(frame.layout::anchor);
    Optional<Thing> absent =
        frame.conditions.stream()
            .filter(Condition.Without.class::isInstance)
            .map(c -> ((Condition.Without) c).thing())
            .findFirst();
    List<Referent> subjects = new ArrayList<>();
    for (Operand measure : frame.allMeasures()) {
      Thing owner = measure.owners().get(0);
      subjects.add(
          measure instanceof Operand.Declared declared
              ? declared.figure()
              : anchor.filter(thing -> frame.domain.reaches(thing, owner)).orElse(owner));
    }
    if (absent.isPresent()) {
      return frame.domain.datesOf(absent.get());
    }
    if (subjects.isEmpty()) {
      anchor
          .or(frame::head)
          .or(() -> frame.attributes.stream().flatMap(a -> a.owners().stream()).findFirst())
          .ifPresent(subjects::add);
    }
    List<List<Property>> dates = subjects.stream().map(frame.domain::datesOf).distinct().toList();
    require(dates.size() == 1, "all measures are about the same date");
    return dates.get(0);
  }

  private List<Frame> settle() {
    frame.conditions.replaceAll(
        c ->
            c instanceof Condition.During during && during.date() == null
                ? new Condition.During(date, during.spans())
                : c);
    List<Span> others =
        new ArrayList<>(
            frame.sentence.phrases(Phrase.Versus.class).stream().map(Phrase.Versus::span).toList());
    if (periods(frame).size() == 2 && frame.sentence.has(Role.COMPARISON)) {
      Condition.During second = periods(frame).get(1);
      frame.conditions.remove(second);
      others.addAll(second.spans());
    }
    if (frame.has(Phrase.Trend.class) && buckets(frame).isEmpty()) {
      frame.eachValue.add(0, new Operand.Bucket(date, trendGrain()));
    }
    UnaryOperator<Operand> dated =
        o ->
            o instanceof Operand.Bucket b
                ? bucket(b.date() == null ? date : b.date(), b.grain())
                : o;
    frame.eachValue.replaceAll(dated);
    frame.attributes.replaceAll(dated);
    buckets(frame)
        .forEach(bucket -> frame.conditions.replaceAll(c -> inWholeUnits(c, bucket.grain())));
    for (Condition.During during : periods(frame)) {
      require(
          requireNonNull(during.date()).type() == Property.Type.DATE
              || during.spans().stream().allMatch(s -> s.isWhole(Grain.YEAR)),
          "a year has no months");
    }
    return frame.has(Phrase.Change.class) || !others.isEmpty() ? compare(others) : List.of(frame);
  }

  private static Operand bucket(Property date, Grain grain) {
    require(date.type() == Property.Type.DATE || grain == Grain.YEAR, "a year has no months");
    return date.type() == Property.Type.DATE
        ? new Operand.Bucket(date, grain)
        : new Operand.Plain(date);
  }

  private Grain trendGrain() {
    Span span = span();
    if (date.type() == Property.Type.YEAR) {
      return Grain.YEAR;
    }
    return span.isClosed() && !span.from().plusDays(MAX_DAYS_OF_DAILY_TREND).isBefore(span.until())
        ? Grain.DAY
        : Grain.MONTH;
  }

  private Span span() {
    List<Span> spans = periods(frame).stream().flatMap(during -> during.spans().stream()).toList();
    require(spans.size() <= 1, "a series or a comparison has one period");
    return spans.isEmpty() ? Span.ALWAYS : spans.get(0);
  }

  /** Month by month, "the last 6 months" are whole ones, or the first and last would mislead. */
  private Condition inWholeUnits(Condition condition, Grain grain) {
    if (grain != Grain.DAY
        && condition instanceof Condition.During during
        && during.spans().size() == 1) {
      Span span = during.spans().get(0);
      if (isRolling(span)
          && (span.unit() == grain || (grain != Grain.WEEK && grain.rollsUpTo(span.unit())))) {
        LocalDate until = grain.start(today);
        return new Condition.During(
            during.date(),
            List.of(
                new Span(
                    span.unit().plus(until, -span.count()), until, span.unit(), span.count())));
      }
    }
    return condition;
  }

  private boolean isRolling(Span span) {
    return span.isClosed() && span.equals(Span.rolling(span.unit(), span.count(), today));
  }

  private List<Frame> compare(List<Span> others) {
    List<Grain> steps =
        frame.sentence.phrases(Phrase.Change.class).stream()
            .flatMap(c -> Stream.ofNullable(c.step()))
            .distinct()
            .toList();
    require(
        steps.size() + others.size() <= 1
            && !frame.measures.isEmpty()
            && frame.ranking.kind() == Ranking.Kind.NONE
            && frame.conditions.stream().noneMatch(Condition::isOnMeasure),
        "a comparison is of plain measures, with one other time");
    Span span = span();
    frame.conditions.removeIf(Condition.During.class::isInstance);
    if (!others.isEmpty()) {
      Span other = others.get(0);
      Span own = span.equals(Span.ALWAYS) ? Span.of(other.unit(), today) : span;
      require(
          !span.equals(Span.ALWAYS) || own.from().equals(other.until()),
          "only the period before this one needs no partner");
      require(
          own.unit() == other.unit() && own.count() == other.count(),
          "periods of different lengths");
      return List.of(own.from().isAfter(other.from()) ? against(own, other) : against(other, own));
    }
    if (buckets(frame).isEmpty() && !steps.isEmpty() && span.exceeds(steps.get(0))) {
      frame.eachValue.add(0, bucket(date, steps.get(0)));
      return List.of(
          series(
              steps,
              ((Condition.During)
                      inWholeUnits(new Condition.During(date, List.of(span)), steps.get(0)))
                  .spans()
                  .get(0)));
    }
    if (!buckets(frame).isEmpty()) {
      return List.of(series(steps, span));
    }
    require(
        span.isClosed() && (!steps.isEmpty() || span.count() == 1 || isRolling(span)),
        "growth needs a period that has a previous one");
    UnaryOperator<Span> earlier =
        s -> steps.isEmpty() ? s.earlier(s.unit(), s.count()) : s.earlier(steps.get(0), 1);
    Frame whole = against(span, earlier.apply(span));
    // A period that is still running can be set against the same days or against all of the last
    // one.
    return span.holds(today) && !span.last().equals(today)
        ? List.of(against(span.through(today), earlier.apply(span.through(today))), whole)
        : List.of(whole);
  }

  private Frame against(Span current, Span previous) {
    require(
        buckets(frame).isEmpty()
            && current.isClosed()
            && previous.isClosed()
            && !previous.until().isAfter(current.from()),
        "two separate periods");
    require(
        date.type() == Property.Type.DATE
            || (current.isWhole(Grain.YEAR) && previous.isWhole(Grain.YEAR)),
        "a year has no months");
    return frame.fork(
        copy -> copy.comparison = Optional.of(new Comparison.Spans(date, current, previous)));
  }

  private Frame series(List<Grain> steps, Span span) {
    require(buckets(frame).size() == 1, "a series has one grain");
    Operand.Bucket bucket = buckets(frame).get(0);
    Grain step = steps.isEmpty() ? bucket.grain() : steps.get(0);
    require(
        bucket.grain().rollsUpTo(step)
            && (!span.hasStart() || bucket.grain().start(span.from()).equals(span.from())),
        "whole periods, a whole step apart");
    return frame.fork(
        copy -> copy.comparison = Optional.of(new Comparison.Series(bucket, step, span)));
  }
}
