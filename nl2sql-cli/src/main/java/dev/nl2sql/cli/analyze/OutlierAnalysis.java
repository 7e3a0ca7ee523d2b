package dev.nl2sql.cli.analyze;

import static java.util.Comparator.comparingDouble;

import dev.nl2sql.analysis.OutlierReport;
import dev.nl2sql.analysis.OutlierReport.Standing;
import dev.nl2sql.analysis.Outliers;
import dev.nl2sql.analysis.Peer;
import dev.nl2sql.analysis.Sensitivity;
import dev.nl2sql.analysis.TimeSeries.Repeats;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.cli.sheet.Column;
import dev.nl2sql.cli.sheet.Labels;
import dev.nl2sql.cli.sheet.Sheet;
import dev.nl2sql.cli.text.Counts;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "outliers",
    description = "Find the rows whose figure does not fit among the others.")
final class OutlierAnalysis implements Analysis {
  private static final int MAX_SHOWN = 40;

  @Option(
      names = "--entity",
      paramLabel = "COLUMNS",
      description = "The column, or columns, that name each row.")
  private List<String> entity = new ArrayList<>();

  @Option(
      names = "--value",
      paramLabel = "X[/Y]",
      description = "The column, or ratio, to compare.")
  private @Nullable String value;

  @Option(
      names = "--sensitivity",
      paramLabel = "LEVEL",
      description = "low, normal (default) or high.")
  private Sensitivity sensitivity = Sensitivity.NORMAL;

  @Option(
      names = "--repeats",
      paramLabel = "HOW",
      description = "What several rows of one entity give: sum, mean or last. Default: an error.")
  private @Nullable Repeats repeats;

  @Override
  public Report of(Sheet sheet, LocalDateTime now) {
    List<Column> given = Columns.named(sheet, "--entity", entity);
    Measure measure = Measure.value(sheet, value, given);
    List<Column> names =
        given.isEmpty()
            ? List.of(
                Columns.only(
                    sheet, Columns.labels(sheet, measure.columns()), "the names", "--entity"))
            : given;
    names.forEach(column -> Labels.check(sheet, column));
    OutlierReport found =
        Outliers.standard().withSensitivity(sensitivity).among(peers(sheet, names, measure));
    String noun = names.stream().map(Column::name).collect(Collectors.joining(" / "));
    Figures figures =
        Figures.like(found.standings().stream().mapToDouble(Standing::expected).toArray());

    Rows rows =
        new Rows(
            "entity", "actual", "expected", "lower", "upper", "direction", "severity", "score");
    for (Standing one : found.outliers()) {
      rows.add(
          one.name(),
          one.actual(),
          one.expected(),
          one.lower(),
          one.upper(),
          one.direction(),
          one.severity(),
          one.score());
    }
    List<Standing> shown =
        found.standings().stream()
            .sorted(comparingDouble(Standing::score).reversed())
            .limit(MAX_SHOWN)
            .sorted(comparingDouble(Standing::actual).reversed())
            .toList();
    Report report =
        new Report(
            "Outliers in " + measure.name(),
            finding(found, measure, figures),
            rows,
            () -> chart(noun, measure, shown));
    report.json().put("measure", measure.name()).put("peers", found.standings().size());
    report.json().set("outliers", rows.json());
    report
        .table(table(noun, measure, found.outliers(), figures))
        .draw(ChartType.BAR, () -> chart(noun, measure, shown));
    int hidden = found.standings().size() - shown.size();
    return hidden == 0
        ? report
        : report.say("Not drawn: " + Counts.of(hidden, "other", "others") + ", nearer to typical.");
  }

  private List<Peer> peers(Sheet sheet, List<Column> names, Measure measure) {
    double[][] parts = measure.read(sheet);
    Map<String, List<Integer>> rowsByName = new LinkedHashMap<>();
    List<Integer> missing = new ArrayList<>();
    for (int row = 0; row < sheet.size(); row++) {
      String name = Columns.label(Columns.cells(names, row));
      if (repeats == null && rowsByName.containsKey(name)) {
        throw sheet.badCell(
            row,
            names.get(names.size() - 1),
            "repeats an earlier row's entity. Give --entity the columns that tell the rows apart, or --repeats sum, mean or last.");
      }
      if (measure.isRatio() && parts[1][row] < 0) {
        throw sheet.badCell(
            row, measure.denominator(), "is negative, which a denominator cannot be.");
      }
      List<Integer> rows = rowsByName.computeIfAbsent(name, unused -> new ArrayList<>());
      (Double.isNaN(parts[0][row]) ? missing : rows).add(row);
    }
    List<Peer> peers = new ArrayList<>();
    rowsByName.forEach(
        (name, rows) -> {
          Peer peer = peer(name, parts, rows);
          if (Double.isNaN(peer.value())) {
            missing.addAll(rows);
          }
          peers.add(peer);
        });
    sheet.note(
        "Left out for want of a value" + (measure.isRatio() ? " or a denominator" : ""),
        missing.stream().sorted().toList());
    return peers;
  }

  /** A ratio's parts are never averaged, because its denominator tells how far to trust it. */
  private Peer peer(String name, double[][] parts, List<Integer> known) {
    if (known.isEmpty()) {
      return parts.length == 2
          ? Peer.ofRatio(name, Double.NaN, Double.NaN)
          : Peer.of(name, Double.NaN);
    }
    List<Integer> rows = repeats == Repeats.LAST ? List.of(known.get(known.size() - 1)) : known;
    double amount = rows.stream().mapToDouble(row -> parts[0][row]).sum();
    return parts.length == 2
        ? Peer.ofRatio(name, amount, rows.stream().mapToDouble(row -> parts[1][row]).sum())
        : Peer.of(name, repeats == Repeats.MEAN ? amount / rows.size() : amount);
  }

  private static String finding(OutlierReport found, Measure measure, Figures figures) {
    int peers = found.standings().size();
    if (found.outliers().isEmpty()) {
      return "None of the %s stands out in %s.".formatted(peers, measure.name());
    }
    Standing first = found.outliers().get(0);
    return "%s of the %s %s out in %s%s %s, at %s against a typical %s."
        .formatted(
            found.outliers().size(),
            peers,
            found.outliers().size() == 1 ? "stands" : "stand",
            measure.name(),
            found.outliers().size() == 1 ? ":" : ", most of all",
            first.name(),
            figures.text(first.actual()),
            figures.text(first.expected()));
  }

  private static Rows table(
      String noun, Measure measure, List<Standing> outliers, Figures figures) {
    Rows table = new Rows(noun, measure.name(), "typical", "lower", "upper", "severity");
    for (Standing one : outliers) {
      table.add(
          one.name(),
          figures.cell(one.actual()),
          figures.cell(one.expected()),
          figures.cell(one.lower()),
          figures.cell(one.upper()),
          one.severity());
    }
    return table;
  }

  private static Chart chart(String noun, Measure measure, List<Standing> shown) {
    return Chart.of(
            noun,
            shown.stream().map(Standing::name).toList(),
            ChartSeries.of(measure.name(), shown.stream().map(Standing::actual).toList()))
        .withHighlights(shown.stream().filter(Standing::isOutlier).map(Standing::name).toList());
  }
}
