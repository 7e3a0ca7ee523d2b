package dev.nl2sql.assistant.internal.knowledge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.Answer;
import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.internal.chart.Field;
import dev.nl2sql.assistant.internal.chart.Numbers;
import dev.nl2sql.assistant.internal.chart.Roles;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.MetricOutline;
import dev.nl2sql.view.UserView;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sums up a result in words. Code computes every figure, so no row goes to a model. */
final class ResultSummary {
  private static final int MAX_COLUMNS = 6;
  private static final int MAX_LABEL = 60;
  private static final int COMMONEST = 3;

  private final Answer answer;
  private final QueryResult result;
  private final String sql;
  private final List<DatasetOutline> datasets;
  private final Voice voice;
  private final List<Field> fields;

  ResultSummary(Answer answer, String sql, UserView view, Voice voice) {
    this.answer = answer;
    this.result = answer.result().orElseThrow();
    this.sql = sql;
    this.datasets = view.semantics().outline();
    this.voice = voice;
    this.fields = Roles.of(result);
  }

  String text() {
    int rows = result.rows().size();
    if (rows == 0) {
      return voice.say("The result has no rows.", "结果没有任何行。");
    }
    if (rows == 1 && !result.isTruncated()) {
      return voice.say("The result has one row:", "结果只有一行：")
          + voice.bullets(
              fields, 3 * MAX_COLUMNS, field -> voice.labelled(field.name(), cell(field, 0)));
    }
    List<Field> measures =
        fields.stream().filter(field -> field.role() == Field.Role.MEASURE).toList();
    List<String> lines = new ArrayList<>();
    measures.forEach(field -> lines.add(voice.labelled(field.name(), figures(field))));
    fields.stream()
        .filter(Field::isDimension)
        .forEach(field -> lines.add(voice.labelled(field.name(), values(field))));
    return (result.isTruncated()
            ? voice.say(
                "The result was cut off, so this is about its first %s rows alone.",
                "结果被截断，以下只针对前 %s 行。", rows)
            : voice.say("The result has %s rows.", "结果共 %s 行。", rows))
        + voice.bullets(lines, MAX_COLUMNS, line -> line);
  }

  private String figures(Field measure) {
    List<Integer> rows = rowsWith(measure, row -> isFinite(measure.values().get(row)));
    if (rows.isEmpty()) {
      return voice.say("No values.", "没有数值。");
    }
    Comparator<Integer> byValue = Comparator.comparing(row -> number(measure, row));
    int highest = Collections.max(rows, byValue);
    int lowest = Collections.min(rows, byValue);
    List<String> sentences = new ArrayList<>();
    sentences.add(
        byValue.compare(highest, lowest) == 0
            ? voice.say("Always %s.", "均为 %s。", cell(measure, highest))
            : voice.say(
                "The highest is %s, and the lowest %s.",
                "最高为 %s，最低为 %s。", extreme(measure, highest, rows), extreme(measure, lowest, rows)));
    if (addsUp(measure.name())) {
      BigDecimal total =
          rows.stream().map(row -> number(measure, row)).reduce(BigDecimal.ZERO, BigDecimal::add);
      sentences.add(voice.say("These rows add up to %s.", "这些行合计 %s。", Numbers.text(total)));
      if (total.signum() > 0 && number(measure, lowest).signum() >= 0) {
        sentences.add(
            voice.say(
                "The highest is %s of that.",
                "最高的一行占 %s。", percent(number(measure, highest), total)));
      }
    }
    sentences.add(course(measure, rows));
    if (rows.size() < result.rows().size()) {
      sentences.add(
          voice.say("Rows with no value: %s.", "%s 行没有值。", result.rows().size() - rows.size()));
    }
    return voice.sentences(sentences);
  }

  private String extreme(Field measure, int row, List<Integer> rows) {
    String label =
        fields.stream()
            .filter(Field::isDimension)
            .sorted(Comparator.comparing(field -> field.role() == Field.Role.IDENTIFIER))
            .limit(2)
            .map(field -> cell(field, row))
            .collect(joining(" / "));
    long ties =
        rows.stream()
            .filter(each -> number(measure, each).compareTo(number(measure, row)) == 0)
            .count();
    String whose = ties > 1 ? voice.say("in %s rows", "共 %s 行", ties) : label;
    return whose.isEmpty()
        ? cell(measure, row)
        : voice.say("%s (%s)", "%s（%s）", cell(measure, row), whose);
  }

  /** From the earliest row to the latest, if time alone tells the rows apart. */
  private String course(Field measure, List<Integer> rows) {
    List<Field> dimensions = fields.stream().filter(Field::isDimension).toList();
    if (dimensions.size() != 1 || dimensions.get(0).role() != Field.Role.TIME) {
      return "";
    }
    Field time = dimensions.get(0);
    List<Integer> inOrder = inOrder(time).stream().filter(new HashSet<>(rows)::contains).toList();
    if (inOrder.size() < 2 || new HashSet<>(time.values()).size() < time.values().size()) {
      return "";
    }
    int first = inOrder.get(0);
    int last = inOrder.get(inOrder.size() - 1);
    BigDecimal change = number(measure, last).subtract(number(measure, first));
    String size =
        number(measure, first).signum() > 0
            ? percent(change, number(measure, first))
            : Numbers.text(change);
    return voice.say(
        "It went from %s (%s) to %s (%s), by %s; a first or last period may be incomplete.",
        "从 %s（%s）到 %s（%s），变化 %s；首尾两期可能不完整。",
        cell(measure, first),
        cell(time, first),
        cell(measure, last),
        cell(time, last),
        (change.signum() > 0 ? "+" : "") + size);
  }

  private List<Integer> inOrder(Field time) {
    return rowsWith(time, row -> time.values().get(row) instanceof OffsetDateTime).stream()
        .sorted(
            Comparator.comparing(row -> (OffsetDateTime) requireNonNull(time.values().get(row))))
        .toList();
  }

  private String values(Field field) {
    List<Integer> inOrder = inOrder(field);
    if (!inOrder.isEmpty()) {
      return voice.say(
          "From %s to %s.",
          "从 %s 到 %s。", cell(field, inOrder.get(0)), cell(field, inOrder.get(inOrder.size() - 1)));
    }
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (int row = 0; row < result.rows().size(); row++) {
      counts.merge(String.valueOf(field.texts().get(row)), 1, Integer::sum);
    }
    if (counts.size() == result.rows().size()) {
      return voice.say("Different in each row.", "各行均不相同。");
    }
    List<String> commonest =
        counts.entrySet().stream()
            .sorted(Comparator.comparingInt(entry -> -entry.getValue()))
            .limit(COMMONEST)
            .map(
                entry ->
                    voice.say(
                        "%s (%s)",
                        "%s（%s 行）", Texts.clip(entry.getKey(), MAX_LABEL), entry.getValue()))
            .toList();
    return voice.say(
        "Different values: %s. Most rows have %s.",
        "有 %s 个不同的值，最多的是 %s。", counts.size(), voice.list(commonest));
  }

  /** A total is given only where it is sure to mean something. */
  private boolean addsUp(String column) {
    if (answer.reasons().caveats().stream().anyMatch(caveat -> caveat.startsWith(column + " "))) {
      return false;
    }
    SqlNames names = SqlNames.of(sql);
    for (DatasetOutline dataset : datasets) {
      Optional<MetricOutline> metric =
          dataset.metric(column).filter(each -> names.has(dataset.name()));
      if (metric.isPresent()) {
        return metric.get().kind() == MetricOutline.Kind.ADDITIVE
            && metric.get().groupableBy().stream()
                .filter(names::has)
                .allMatch(metric.get().partitionedBy()::contains);
      }
    }
    String aggregate = "(?i)(?:sum|count)\\s*\\([^()]*\\)";
    return !sql.matches("(?is).*\\b(?:rollup|cube|grouping|union)\\b.*")
        && (column.matches(aggregate)
            || Pattern.compile(
                    "(?i)(?:select|,)\\s*"
                        + aggregate
                        + "\\s*(?:as\\s+)?[\"`]?"
                        + Pattern.quote(column)
                        + "(?!\\w)")
                .matcher(sql)
                .find());
  }

  private static List<Integer> rowsWith(Field field, IntPredicate test) {
    return IntStream.range(0, field.values().size()).filter(test).boxed().toList();
  }

  private static boolean isFinite(@Nullable Object value) {
    return value instanceof Number number && Double.isFinite(number.doubleValue());
  }

  private static BigDecimal number(Field measure, int row) {
    return new BigDecimal(String.valueOf(measure.values().get(row)));
  }

  private static String percent(BigDecimal part, BigDecimal whole) {
    return part.movePointRight(2).divide(whole, 1, RoundingMode.HALF_UP).toPlainString() + "%";
  }

  private String cell(Field field, int row) {
    String text = field.texts().get(row);
    if (text == null) {
      return voice.say("no value", "空");
    }
    return field.role() == Field.Role.MEASURE && isFinite(field.values().get(row))
        ? Numbers.text(number(field, row))
        : Texts.clip(Texts.oneLine(text), MAX_LABEL);
  }
}
