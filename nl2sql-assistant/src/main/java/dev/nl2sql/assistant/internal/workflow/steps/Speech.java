package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.internal.chart.Numbers;
import dev.nl2sql.assistant.internal.workflow.data.Label;
import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.FieldOutline;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Words names, numbers and dates in the asker's language. */
public final class Speech {
  private static final Pattern HAN = Pattern.compile("\\p{IsHan}");
  private static final Pattern PERCENTAGE =
      Pattern.compile("(?i)(?<![a-z])(rate|margin|share|conversion)(?![a-z])|率|占比");

  private final Locale language;
  private final boolean chinese;
  private final int year;
  private final List<DatasetOutline> datasets;

  Speech(Locale language, LocalDate today, List<DatasetOutline> datasets) {
    this.datasets = datasets;
    this.language = language;
    this.chinese = Wording.isChinese(language);
    this.year = today.getYear();
  }

  public Locale language() {
    return language;
  }

  /** Fills in the text for the language. */
  public String of(String english, String inChinese, Object... parts) {
    return new Wording(english, inChinese).with(parts).in(language);
  }

  /** As {@link #of}, with a capital first. */
  public String sentence(String english, String inChinese, Object... parts) {
    String text = of(english, inChinese, parts);
    return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  /** Joins sentences. */
  public String paragraph(List<String> sentences) {
    return String.join(chinese ? "" : " ", sentences);
  }

  /** Joins things with "and". */
  public String list(List<String> items) {
    return join(items, " and ", "和");
  }

  String either(List<String> items) {
    return join(items, " or ", "或");
  }

  private String join(List<String> items, String english, String inChinese) {
    int last = items.size() - 1;
    return last <= 0
        ? String.join("", items)
        : String.join(chinese ? "、" : ", ", items.subList(0, last))
            + (chinese ? inChinese : english)
            + items.get(last);
  }

  public String name(Subject subject) {
    return name(subject.name(), subject.metric().aliases());
  }

  String name(FieldOutline field) {
    return name(field.name(), field.aliases());
  }

  private String name(String name, List<String> aliases) {
    return inLanguage(name.replace('_', ' '), aliases);
  }

  private String inLanguage(String name, List<String> aliases) {
    return chinese
        ? Stream.concat(Stream.of(name), aliases.stream())
            .filter(each -> HAN.matcher(each).find())
            .findFirst()
            .orElse(name)
        : name;
  }

  String label(Subject subject, String field, Label label) {
    if (label.value() == null) {
      return of("(none)", "（空）");
    }
    Optional<FieldOutline> own = field(subject, field);
    List<String> aliases =
        own.flatMap(FieldOutline::shownAs)
            .flatMap(name -> field(subject, name))
            .or(() -> own)
            .map(named -> named.values().getOrDefault(label.shown(), List.of()))
            .orElse(List.of());
    return Texts.clip(Texts.oneLine(inLanguage(label.shown(), aliases)), 80);
  }

  /** A step may name a field that only another dataset has, such as that of a funnel. */
  private Optional<FieldOutline> field(Subject subject, String name) {
    return Stream.concat(Stream.of(subject.dataset()), datasets.stream())
        .flatMap(dataset -> dataset.field(name).stream())
        .findFirst();
  }

  /** Such as {@code region "east" and channel "app"}. */
  public String segment(Subject subject, Segment segment) {
    List<String> parts = new ArrayList<>();
    segment
        .where()
        .forEach(
            (field, labels) -> {
              List<String> values =
                  labels.stream()
                      .map(each -> of("\"%s\"", "“%s”", label(subject, field, each)))
                      .toList();
              String name = field(subject, field).map(this::name).orElse(field);
              parts.add(of("%s %s", "%s%s", name, either(values)));
            });
    segment
        .excluded()
        .forEach(other -> parts.add(of("all but %s", "除%s以外", segment(subject, other))));
    return join(parts, " and ", "、");
  }

  /** Such as {@code revenue for region "east"}. */
  String topic(Subject subject, Segment segment) {
    return segment.isAll()
        ? name(subject)
        : of("%1$s for %2$s", "%2$s的%1$s", name(subject), segment(subject, segment));
  }

  /** A metric's value: a rate as a percentage, and a large amount without its fraction. */
  String value(Subject subject, double value) {
    if (!Double.isFinite(value)) {
      return of("no value", "无数据");
    }
    if (subject.isLevel()
        && Math.abs(value) <= 1
        && PERCENTAGE.matcher(subject.name()).find()
        && !subject.metric().definition().contains("100")) {
      return rate(value);
    }
    return Numbers.text(Math.abs(value) >= 1_000 ? Math.rint(value) : value);
  }

  /** An estimate, without the digits that nobody can know. */
  String estimate(Subject subject, double value) {
    return value(
        subject,
        Double.isFinite(value)
            ? BigDecimal.valueOf(value)
                .round(new MathContext(subject.isLevel() ? 4 : 3))
                .doubleValue()
            : value);
  }

  String rate(double share) {
    if (!Double.isFinite(share)) {
      return of("no value", "无数据");
    }
    return String.format(Locale.ROOT, Math.abs(share) < 0.1 ? "%.2f%%" : "%.1f%%", 100 * share);
  }

  /** The size of a share, in whole percent unless it is small. */
  String percent(double share) {
    double size = Math.abs(share);
    boolean nearlyAll = size > 0.995 && size < 0.9995;
    return String.format(Locale.ROOT, size < 0.02 || nearlyAll ? "%.1f%%" : "%,.0f%%", 100 * size);
  }

  /** Such as "12% below", to be followed by what it is compared with. */
  String distance(Subject subject, double actual, double from) {
    if (from > 0 && actual >= 5 * from) {
      long times = Math.round(actual / from);
      return of("%1$s times", "高%2$s倍", Numbers.text(times), Numbers.text(times - 1));
    }
    String size =
        from > 0 ? percent((actual - from) / from) : estimate(subject, Math.abs(actual - from));
    return actual < from ? of("%s below", "低%s", size) : of("%s above", "高%s", size);
  }

  String day(LocalDate day) {
    String pattern = day.getYear() == year ? of("d MMM", "M月d日") : of("d MMM uuuu", "uuuu年M月d日");
    return DateTimeFormatter.ofPattern(pattern, Locale.US).format(day);
  }

  String weekday(LocalDate day) {
    DayOfWeek which = day.getDayOfWeek();
    return of(
        "%2$s %1$s",
        "%1$s（周%3$s）",
        day(day),
        which.getDisplayName(TextStyle.FULL, Locale.US),
        "一二三四五六日".charAt(which.getValue() - 1));
  }

  /** Such as "14 Dec to 20 Dec", or a month's name. */
  public String span(Span span) {
    if (span.is(Grain.MONTH)) {
      return DateTimeFormatter.ofPattern(of("MMMM uuuu", "uuuu年M月"), Locale.US)
          .format(span.first());
    }
    return span.days() == 1
        ? day(span.first())
        : of("%s to %s", "%s至%s", day(span.first()), day(span.last()));
  }

  /** As {@link #span}, with its preposition. */
  String during(Span span) {
    return of(
        span.is(Grain.MONTH) ? "in %s" : span.days() == 1 ? "on %s" : "from %s", "%s", span(span));
  }

  /** So many units, such as "3 days". */
  String units(int count, Grain grain) {
    String unit =
        switch (grain) {
          case DAY -> "天";
          case WEEK -> "周";
          case MONTH -> "个月";
          case QUARTER -> "个季度";
          case YEAR -> "年";
        };
    return of("%1$s %2$s", "%1$s%3$s", count, grain.word() + (count == 1 ? "" : "s"), unit);
  }
}
