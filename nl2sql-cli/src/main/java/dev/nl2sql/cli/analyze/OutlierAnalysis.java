package dev.nl2sql.cli.analyze;

import static java.util.Comparator.comparingDouble;

import dev.nl2sql.analysis.OutlierReport;
import dev.nl2sql.analysis.OutlierReport.Standing;
import dev.nl2sql.analysis.Outliers;
import dev.nl2sql.analysis.Peer;
import dev.nl2sql.analysis.Sensitivity;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.cli.sheet.Column;
import dev.nl2sql.cli.sheet.Sheet;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
        : report.say(
            "Not drawn: " + Figures.count(hidden, "other", "others") + ", nearer to typical.");
  }

  private static List<Peer> peers(Sheet sheet, List<Column> names, Measure measure) {
    double[][] parts = measure.read(sheet);
    List<Peer> peers = new ArrayList<>();
    List<Integer> missing = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (int row = 0; row < sheet.size(); row++) {
      String name = Columns.label(Columns.cells(names, row));
      if (!seen.add(name)) {
        throw sheet.badCell(
            row, names.get(0), "comes twice. Give --entity the columns that tell the rows apart.");
      }
      if (measure.isRatio() && parts[1][row] < 0) {
        throw sheet.badCell(
            row, measure.denominator(), "is negative, which a denominator cannot be.");
      }
      Peer peer =
          measure.isRatio()
              ? Peer.ofRatio(name, parts[0][row], parts[1][row])
              : Peer.of(name, parts[0][row]);
      if (Double.isNaN(peer.value())) {
        missing.add(row);
      }
      peers.add(peer);
    }
    sheet.note(
        "Left out for want of a value" + (measure.isRatio() ? " or a denominator" : ""), missing);
    return peers;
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
