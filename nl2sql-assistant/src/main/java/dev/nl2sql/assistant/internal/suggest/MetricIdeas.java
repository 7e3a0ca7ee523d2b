package dev.nl2sql.assistant.internal.suggest;

import static java.util.stream.Collectors.toSet;

import dev.nl2sql.assistant.internal.knowledge.SqlNames;
import dev.nl2sql.assistant.internal.knowledge.Voice;
import dev.nl2sql.internal.text.Sensitivity;
import dev.nl2sql.internal.text.Words;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.FieldOutline;
import dev.nl2sql.view.MetricOutline;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Makes up questions about a metric. Each list holds alternatives, the best first. */
final class MetricIdeas {
  private final DatasetOutline dataset;
  private final MetricOutline metric;
  private final Voice voice;
  private final LocalDate today;
  private final String name;

  MetricIdeas(DatasetOutline dataset, MetricOutline metric, Voice voice, LocalDate today) {
    this.today = today;
    this.dataset = dataset;
    this.metric = metric;
    this.voice = voice;
    this.name = voice.name(metric.name(), metric.aliases());
  }

  /** Whether SQL asks for this metric. */
  boolean isIn(SqlNames sql) {
    return sql.has(dataset.name()) && sql.has(metric.name());
  }

  /** How many characters of a text name this metric; 0 if none do. */
  int namedIn(Words text) {
    return Stream.concat(Stream.of(metric.name()), metric.aliases().stream())
        .filter(each -> text.contains(Words.of(each)))
        .mapToInt(String::length)
        .max()
        .orElse(0);
  }

  boolean leadsItsDataset() {
    return dataset.metrics().get(0).name().equals(metric.name());
  }

  List<TableName> tables() {
    return dataset.tables();
  }

  List<Idea> breakdowns() {
    return categories()
        .flatMap(
            field ->
                withAndWithoutPeriod(
                    voice.say("%s by %s", "各%2$s的%1$s", name, called(field)), quote(field.name())))
        .toList();
  }

  List<Idea> rankings() {
    return groupable()
        .filter(field -> field.kind() == FieldOutline.Kind.ENTITY)
        .flatMap(
            entity ->
                withAndWithoutPeriod(
                    voice.isChinese()
                        ? name + "最高的5个" + called(entity)
                        : "Top 5 " + Plurals.of(called(entity)) + " by " + name,
                    quote(entity.name())))
        .toList();
  }

  List<Idea> trends() {
    return metric.timeDimension().stream()
        .flatMap(
            time -> {
              String year = during(time, today.withDayOfYear(1), today.plusDays(1));
              String month = "DATE_TRUNC('month', " + quote(time) + ")";
              return Stream.of(
                  new Idea(voice.say("Monthly %s", "每月的%s", name), select(metric, month, "")),
                  new Idea(
                      voice.say("Monthly %s this year", "今年每月的%s", name),
                      select(metric, month, year),
                      anyRow(time, year)));
            })
        .toList();
  }

  List<Idea> totals() {
    return List.of(
        new Idea(
            voice.say("What is the %s?", "%s是多少？", name),
            "SELECT " + quote(metric.name()) + " FROM " + quote(dataset.name())));
  }

  List<Idea> analyses() {
    LocalDate monday = today.with(DayOfWeek.MONDAY);
    String text = voice.say("Why did %s change last week?", "上周%s为什么变化？", name);
    return metric.timeDimension().stream()
        .map(time -> new Idea(text, "", anyRow(time, during(time, monday.minusWeeks(1), monday))))
        .toList();
  }

  /** The same question by something that its SQL does not use. */
  List<Idea> regroupings(SqlNames last) {
    boolean grouped = last.has("group");
    return categories()
        .filter(field -> !last.has(field.name()))
        .map(
            field ->
                new Idea(
                    grouped
                        ? voice.say("By %s instead", "改为按%s", called(field))
                        : voice.say("By %s", "按%s呢？", called(field)),
                    select(metric, quote(field.name()), "")))
        .toList();
  }

  /** The same question about another metric, which makes sense by all that it uses. */
  List<Idea> otherMetrics(SqlNames last) {
    List<String> used =
        dataset.fields().stream().map(FieldOutline::name).filter(last::has).toList();
    return dataset.metrics().stream()
        .filter(other -> !last.has(other.name()) && other.groupableBy().containsAll(used))
        .map(
            other ->
                new Idea(
                    voice.say("What about %s?", "那%s呢？", voice.name(other.name(), other.aliases())),
                    "SELECT " + quote(other.name()) + " FROM " + quote(dataset.name())))
        .toList();
  }

  /** A table may insist on a period. Otherwise there is none, since the data may be old. */
  private Stream<Idea> withAndWithoutPeriod(String text, String grouping) {
    String capital = text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    return Stream.concat(
        Stream.of(new Idea(capital, select(metric, grouping, ""))),
        metric.timeDimension().stream()
            .map(
                time -> {
                  LocalDate first = today.withDayOfMonth(1);
                  String month = during(time, first.minusMonths(1), first);
                  return new Idea(
                      voice.say("%s last month", "上个月%s", capital),
                      select(metric, grouping, month),
                      anyRow(time, month));
                }));
  }

  private static String during(String time, LocalDate from, LocalDate until) {
    return " WHERE %1$s >= DATE '%2$s' AND %1$s < DATE '%3$s'".formatted(quote(time), from, until);
  }

  private String anyRow(String time, String period) {
    return select(metric, quote(time), period) + " LIMIT 1";
  }

  private String select(MetricOutline figure, String grouping, String condition) {
    return "SELECT %1$s, %2$s FROM %3$s%4$s GROUP BY %1$s"
        .formatted(grouping, quote(figure.name()), quote(dataset.name()), condition);
  }

  /** An entity's name has too many values for a breakdown. */
  private Stream<FieldOutline> categories() {
    Set<String> labels =
        dataset.fields().stream().flatMap(field -> field.shownAs().stream()).collect(toSet());
    return groupable()
        .filter(
            field ->
                field.kind() == FieldOutline.Kind.DIMENSION
                    || field.kind() == FieldOutline.Kind.TAG)
        .filter(field -> !labels.contains(field.name()) && !Sensitivity.byName(field.name()));
  }

  private Stream<FieldOutline> groupable() {
    return dataset.fields().stream().filter(field -> metric.groupableBy().contains(field.name()));
  }

  private String called(FieldOutline field) {
    return voice.name(field.name(), field.aliases());
  }

  private static String quote(String name) {
    return Dialect.ansi().quote(name);
  }
}
