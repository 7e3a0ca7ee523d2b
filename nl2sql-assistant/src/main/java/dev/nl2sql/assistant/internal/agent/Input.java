package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.toSet;

import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.internal.chart.Times;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The result that an algorithm is given, and the table that it makes of it. */
final class Input {
  private static final Pattern PERIOD =
      Pattern.compile("((?:19|20)\\d\\d)(?:-?Q([1-4])|-?W(\\d\\d))?");

  private final Arguments arguments;
  private final Result result;
  private final Set<Integer> used = new HashSet<>();
  private final LocalDateTime now;
  private boolean unfinished;
  private boolean measuresHidden;
  private boolean labelsHidden;

  Input(Arguments arguments, Desk desk) {
    this.arguments = arguments;
    this.now = desk.request().now().toLocalDateTime();
    this.result = desk.results().get(arguments.text("data"));
    if (result.data().isTruncated()) {
      throw new Mistake(result.name() + " is cut off. Query fewer groups or a shorter period.");
    }
    if (result.size() == 0) {
      throw new Mistake(result.name() + " has no rows.");
    }
  }

  int size() {
    return result.size();
  }

  String name(int column) {
    return result.columnNames().get(column);
  }

  /** The column that a parameter names, or else the first unused one of numbers. */
  int measure(String parameter) {
    int column = choose(parameter, "numbers", result::isNumeric);
    measuresHidden |= result.hidden().contains(column);
    return column;
  }

  int time() {
    int column = choose("time", "dates", index -> time(cell(0, index)) != null);
    measuresHidden |= result.hidden().contains(column);
    return column;
  }

  int label(String parameter) {
    int column = choose(parameter, "names", index -> !result.isNumeric(index));
    labelsHidden |= result.hidden().contains(column);
    return column;
  }

  /** The columns that a parameter names, or else all that hold no numbers. */
  List<Integer> labels(String parameter) {
    List<Integer> columns =
        arguments.texts(parameter).isEmpty()
            ? IntStream.range(0, result.columnNames().size())
                .filter(index -> !result.isNumeric(index))
                .boxed()
                .toList()
            : arguments.texts(parameter).stream().map(result::column).distinct().toList();
    if (columns.isEmpty()) {
      throw missing(parameter, "names");
    }
    used.addAll(columns);
    labelsHidden |= columns.stream().anyMatch(result.hidden()::contains);
    return columns;
  }

  String text(int row, int column) {
    return Result.text(cell(row, column));
  }

  double number(int row, int column) {
    return result.number(row, column);
  }

  /** A sum over no rows is NULL in SQL. */
  double amount(int row, int column) {
    double number = number(row, column);
    return Double.isNaN(number) ? 0 : number;
  }

  TimeSeries series(int time, int measure) {
    TimeSeries.Builder series = TimeSeries.builder();
    if (arguments.optional("gaps").filter("zero"::equals).isPresent()) {
      series.gaps(TimeSeries.Gaps.ZERO);
    }
    Set<LocalDateTime> seen = new HashSet<>();
    for (int row = 0; row < size(); row++) {
      LocalDateTime at = time(cell(row, time));
      if (at == null) {
        throw new Mistake(name(time) + " must hold a date in every row, such as 2025-03-01.");
      }
      if (!seen.add(at)) {
        throw new Mistake(result.name() + " has several rows for one time. Group by time alone.");
      }
      series.add(at, number(row, measure));
    }
    return finished(series.build());
  }

  /** A period that is still under way would look like a drop. */
  private TimeSeries finished(TimeSeries series) {
    int last = series.size() - 1;
    unfinished = last > 0 && !series.time(last).isAfter(now) && series.time(last + 1).isAfter(now);
    return unfinished ? series.slice(0, last) : series;
  }

  /** The algorithm's own words may quote a value, so they go to the model only if values may. */
  Mistake refusal(AnalysisException refused) {
    return new Mistake(
        measuresHidden || labelsHidden
            ? "The data does not allow this analysis: " + words(refused.reason()) + "."
            : String.valueOf(refused.getMessage()));
  }

  /**
   * Returns the algorithm's output. What follows from hidden values is hidden too.
   *
   * @param labels how many of the first columns hold the input's labels
   */
  Finding finding(
      String text, List<String> notes, int labels, List<String> columns, List<List<Object>> rows) {
    QueryResult table =
        QueryResult.of(
            columns.stream().map(name -> ResultColumn.of(name, "")).toList(),
            rows.stream().map(Input::cells).toList());
    Set<Integer> hidden =
        measuresHidden
            ? Finding.allColumns(table)
            : IntStream.range(0, labelsHidden ? labels : 0).boxed().collect(toSet());
    String said = text + (unfinished ? " The last period is not over, and was left out." : "");
    String noted = (said + " " + String.join(" ", notes)).strip();
    return new Finding(hidden.isEmpty() ? noted : said).withSummary(noted).withTable(table, hidden);
  }

  static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static List<@Nullable Object> cells(List<Object> row) {
    List<@Nullable Object> cells = new ArrayList<>();
    for (Object cell : row) {
      if (cell instanceof LocalDateTime time && time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
        cells.add(time.toLocalDate());
      } else {
        cells.add(cell instanceof Double number && !Double.isFinite(number) ? null : cell);
      }
    }
    return cells;
  }

  private int choose(String parameter, String holding, IntPredicate fits) {
    int column =
        arguments
            .optional(parameter)
            .map(result::column)
            .orElseGet(
                () ->
                    IntStream.range(0, result.columnNames().size())
                        .filter(index -> !used.contains(index) && fits.test(index))
                        .findFirst()
                        .orElseThrow(() -> missing(parameter, holding)));
    used.add(column);
    return column;
  }

  private Mistake missing(String parameter, String holding) {
    return new Mistake(
        "%s has no column of %s for %s. It has: %s. Query what is needed."
            .formatted(result.name(), holding, parameter, String.join(", ", result.columnNames())));
  }

  private @Nullable Object cell(int row, int column) {
    return result.data().rows().get(row).get(column);
  }

  private static @Nullable LocalDateTime time(@Nullable Object cell) {
    if (cell == null) {
      return null;
    }
    OffsetDateTime time = Times.time(cell);
    if (time != null) {
      return time.toLocalDateTime();
    }
    Matcher period = PERIOD.matcher(cell.toString());
    if (!period.matches()) {
      return null;
    }
    LocalDate year = LocalDate.of(Integer.parseInt(period.group(1)), 1, 1);
    if (period.group(3) != null) {
      LocalDate firstWeek = year.plusDays(3).with(DayOfWeek.MONDAY);
      return firstWeek.plusWeeks(Long.parseLong(period.group(3)) - 1).atStartOfDay();
    }
    return year.plusMonths(period.group(2) == null ? 0 : 3 * (Long.parseLong(period.group(2)) - 1))
        .atStartOfDay();
  }
}
