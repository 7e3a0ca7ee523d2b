package dev.nl2sql.assistant.internal.workflow.data;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.view.FieldOutline;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads metrics with semantic SQL, each series once. Not thread-safe. */
public final class Figures {
  /** Two years and a little, so that a yearly season shows. */
  private static final int DAYS_OF_HISTORY = 800;

  private static final int UNITS_OF_HISTORY = 72;
  private static final int DAYS_AFTER = 60;

  private final Queries queries;
  private final LocalDate yesterday;
  private final Optional<Span> asked;
  private final Map<Subject, Optional<Timeline>> timelines = new HashMap<>();
  private final Map<Subject, Span> ranges = new HashMap<>();
  private final Map<String, List<List<@Nullable Object>>> read = new HashMap<>();

  /** Creates a reader of the history that leads up to a period, or else to today. */
  public Figures(Queries queries, LocalDate today, Optional<Span> asked) {
    this.queries = queries;
    this.yesterday = today.minusDays(1);
    this.asked = asked.filter(span -> span.first().isBefore(today));
  }

  /** When a metric that has a date has data; empty if it has none. */
  public Optional<Timeline> timeline(Subject subject) {
    return timelines.computeIfAbsent(subject, this::findTimeline);
  }

  private Optional<Timeline> findTimeline(Subject subject) {
    LocalDate end =
        asked
            .map(span -> span.last().plusDays(DAYS_AFTER))
            .filter(yesterday::isAfter)
            .orElse(yesterday);
    LocalDate anchor = asked.map(Span::first).orElse(yesterday);
    Optional<Timeline> found = timeline(subject, anchor, finest(subject), end);
    if (found.isEmpty()) {
      String date = date(subject);
      Optional<LocalDate> latest =
          queries
              .rows(
                  "SELECT %s, %s FROM %s WHERE %s <= %s GROUP BY 1 ORDER BY 1 DESC LIMIT 1"
                      .formatted(
                          unit(subject, finest(subject)),
                          subject.columns(),
                          Sql.name(subject.dataset().name()),
                          Sql.name(date),
                          Sql.literal(end)))
              .stream()
              .findFirst()
              .flatMap(row -> Sql.day(row.get(0)));
      if (latest.isEmpty()) {
        return found;
      }
      anchor = latest.get();
      found = timeline(subject, anchor, finest(subject), end);
    }
    return found.isPresent() && found.get().grain() != finest(subject)
        ? timeline(subject, anchor, found.get().grain(), end)
        : found;
  }

  private Optional<Timeline> timeline(
      Subject subject, LocalDate anchor, Grain grain, LocalDate end) {
    LocalDate start =
        grain == Grain.DAY
            ? anchor.minusDays(Math.max(DAYS_OF_HISTORY, 9L * asked.map(Span::days).orElse(0)))
            : grain.plus(anchor, grain == Grain.WEEK ? -2 * UNITS_OF_HISTORY : -UNITS_OF_HISTORY);
    Span range = new Span(grain.start(start), end);
    ranges.put(subject, range);
    List<LocalDate> days =
        byUnit(subject, Segment.ALL, grain, range).stream()
            .filter(row -> row.stream().skip(1).anyMatch(Objects::nonNull))
            .flatMap(row -> Sql.day(row.get(0)).stream())
            .sorted()
            .toList();
    return days.isEmpty() ? Optional.empty() : Timeline.of(days, grain, end);
  }

  /** The values of all of a metric's {@link #timeline}, which must exist. */
  public Series series(Subject subject, Segment segment) {
    Timeline timeline = timeline(subject).orElseThrow();
    Series series = new Series(timeline.grain(), timeline.known(), subject.isLevel());
    Span range = requireNonNull(ranges.get(subject));
    for (List<@Nullable Object> row : byUnit(subject, segment, timeline.grain(), range)) {
      int at = Sql.day(row.get(0)).map(series::index).orElse(-1);
      if (at >= 0 && at < series.size()) {
        subject.add(row, 1, series.amounts, series.weights, at);
      }
    }
    return series;
  }

  private List<List<@Nullable Object>> byUnit(
      Subject subject, Segment segment, Grain grain, Span range) {
    return cached(
        "SELECT %s, %s %s GROUP BY 1"
            .formatted(unit(subject, grain), subject.columns(), from(subject, segment, range)));
  }

  /** A metric's value for a span within its timeline. */
  public double over(Subject subject, Segment segment, Span span) {
    return history(subject, segment, span, 0)[0];
  }

  /** A metric's values for a span and for so many like it, the latest first. */
  public double[] history(Subject subject, Segment segment, Span span, int earlier) {
    Grain grain = timeline(subject).orElseThrow().grain();
    if (!subject.rollsUp()) {
      return histories(List.of(subject), segment, span, grain, earlier).get(0);
    }
    Series series = series(subject, segment);
    return IntStream.rangeClosed(0, earlier)
        .mapToDouble(back -> series.over(span.earlier(grain, back)))
        .toArray();
  }

  /** As {@link #history}, for metrics that share a dataset and a date, in one query. */
  public List<double[]> histories(
      List<Subject> subjects, Segment segment, Span span, Grain grain, int earlier) {
    Subject any = subjects.get(0);
    StringBuilder which = new StringBuilder("CASE");
    for (int back = 0; back <= earlier; back++) {
      which.append(" WHEN ").append(Sql.during(date(any), span.earlier(grain, back)));
      which.append(" THEN ").append(back);
    }
    List<double[]> histories = new ArrayList<>();
    for (Subject subject : subjects) {
      double[] values = new double[earlier + 1];
      Arrays.fill(values, subject.isLevel() ? Double.NaN : 0);
      histories.add(values);
    }
    String sql =
        "SELECT %s END AS periods_back, %s %s GROUP BY 1"
            .formatted(
                which,
                String.join(", ", subjects.stream().map(each -> Sql.name(each.name())).toList()),
                from(any, segment, new Span(span.earlier(grain, earlier).first(), span.last())));
    for (List<@Nullable Object> row : cached(sql)) {
      for (int i = 0; i < subjects.size(); i++) {
        if (row.get(0) instanceof Number back && row.get(i + 1) != null) {
          histories.get(i)[back.intValue()] = Sql.number(row.get(i + 1));
        }
      }
    }
    return histories;
  }

  private List<List<@Nullable Object>> cached(String sql) {
    return read.computeIfAbsent(sql, queries::rows);
  }

  /** The FROM and WHERE clauses. */
  static String from(Subject subject, Segment segment, Span span) {
    List<String> conditions = new ArrayList<>(List.of(Sql.during(date(subject), span)));
    conditions.addAll(segment.conditions(Sql::name, Sql::literal));
    return "FROM %s WHERE %s"
        .formatted(Sql.name(subject.dataset().name()), String.join(" AND ", conditions));
  }

  /** The first day of a row's unit, or its day if that unit is not declared. */
  static String unit(Subject subject, Grain grain) {
    FieldOutline date = subject.date().orElseThrow();
    return grain == Grain.DAY || !date.grains().contains(grain.word())
        ? Sql.name(date.name())
        : "DATE_TRUNC('%s', %s)".formatted(grain.word(), Sql.name(date.name()));
  }

  private static String date(Subject subject) {
    return subject.date().orElseThrow().name();
  }

  private static Grain finest(Subject subject) {
    List<String> grains = subject.date().orElseThrow().grains();
    return Stream.of(Grain.values())
        .filter(grain -> grains.contains(grain.word()))
        .findFirst()
        .orElse(Grain.DAY);
  }
}
