package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.analysis.Anomalies;
import dev.nl2sql.analysis.AnomalyReport;
import dev.nl2sql.analysis.Breakdown;
import dev.nl2sql.analysis.Correlation;
import dev.nl2sql.analysis.Correlations;
import dev.nl2sql.analysis.DrillDown;
import dev.nl2sql.analysis.Explanation;
import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.analysis.ForecastRequest;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.analysis.Funnel;
import dev.nl2sql.analysis.FunnelExplanation;
import dev.nl2sql.analysis.Note;
import dev.nl2sql.analysis.Outliers;
import dev.nl2sql.analysis.Peer;
import dev.nl2sql.analysis.Segment;
import dev.nl2sql.analysis.Sensitivity;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.chart.Chart;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/** The algorithms of {@code nl2sql-analysis}, each over a result of an earlier step. */
final class AnalysisTools {
  private static final String GAPS = "'gaps':{'type':'string','enum':['zero','unknown']}";
  private static final String SENSITIVITY =
      "'sensitivity':{'type':'string','enum':['low','normal','high']}";

  private final Forecaster forecaster;

  private AnalysisTools(Forecaster forecaster) {
    this.forecaster = forecaster;
  }

  static List<Action> all(Forecaster forecaster) {
    AnalysisTools tools = new AnalysisTools(forecaster);
    return List.of(
        tool(
            "forecast",
            "Forecasts a result that has one row per period.",
            Action.texts("time", "value")
                + ",'steps':{'type':'integer','minimum':1,'maximum':400},"
                + GAPS,
            tools::forecast),
        tool(
            "anomalies",
            "Finds unusual periods in a result that has one row per period.",
            Action.texts("time", "value") + "," + SENSITIVITY + "," + GAPS,
            AnalysisTools::anomalies),
        tool(
            "correlate",
            "Tests whether two columns move together over time.",
            Action.texts("time", "first", "second"),
            (input, arguments) -> correlate(input)),
        tool(
            "drill_down",
            "Finds the segments behind a change. Needs a row per segment, with actual and expected (earlier) columns.",
            "'dimensions':{'type':'array','items':{'type':'string'}},"
                + Action.texts("actual", "expected", "actual_denominator", "expected_denominator")
                + ",'method':{'type':'string','enum':['standard','adtributor','hotspot']}",
            AnalysisTools::drillDown),
        tool(
            "funnel",
            "Finds the funnel step behind a change. Needs a row per step, in order.",
            Action.texts("step", "actual", "expected"),
            AnalysisTools::funnel),
        tool(
            "outliers",
            "Finds the rows that differ from their peers.",
            Action.texts("name", "value", "denominator") + "," + SENSITIVITY,
            AnalysisTools::outliers));
  }

  private static Action tool(
      String name,
      String description,
      String properties,
      BiFunction<Input, Arguments, Finding> work) {
    return Action.of(
        Action.Kind.DATA,
        name,
        description,
        Action.texts("data") + "," + properties,
        List.of("data"),
        (arguments, desk) -> {
          Input input = new Input(arguments, desk);
          try {
            Finding finding = work.apply(input, arguments);
            finding.charts =
                finding.charts.stream()
                    .map(chart -> chart.withLanguage(desk.request().language()))
                    .toList();
            return finding;
          } catch (AnalysisException refused) {
            throw input.refusal(refused);
          }
        });
  }

  private Finding forecast(Input input, Arguments arguments) {
    int time = input.time();
    int value = input.measure("value");
    TimeSeries history = input.series(time, value);
    int steps = arguments.node().path("steps").asInt(Math.max(1, Math.min(7, history.size() / 4)));
    Forecast forecast =
        forecaster.forecast(ForecastRequest.of(history, steps).withMetric(input.name(value)));
    double[] expected = forecast.expected();
    double[] lower = forecast.lower();
    double[] upper = forecast.upper();
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < forecast.horizon(); i++) {
      rows.add(List.of(forecast.times().get(i), expected[i], lower[i], upper[i]));
    }
    return input
        .finding(
            "A forecast, with 95% intervals.",
            texts(forecast.notes()), 0, List.of("time", "expected", "lower", "upper"), rows)
        .withChart(Chart.of(input.name(value), history, forecast));
  }

  private static Finding anomalies(Input input, Arguments arguments) {
    int time = input.time();
    int value = input.measure("value");
    AnomalyReport report =
        Anomalies.standard().withSensitivity(sensitivity(arguments)).in(input.series(time, value));
    List<List<Object>> rows =
        report.anomalies().stream()
            .map(
                found ->
                    List.<Object>of(
                        Input.words(found.kind()),
                        found.start(),
                        found.end(),
                        found.actual(),
                        found.expected(),
                        found.actual() / found.expected() - 1))
            .toList();
    return input
        .finding(
            rows.isEmpty() ? "Nothing is unusual." : "These periods are unusual.",
            texts(report.notes()),
            0,
            List.of("kind", "start", "end", "actual", "expected", "relative_change"),
            rows)
        .withChart(Chart.of(input.name(value), report));
  }

  private static Finding correlate(Input input) {
    int time = input.time();
    TimeSeries first = input.series(time, input.measure("first"));
    Correlation found =
        Correlations.standard().between(first, input.series(time, input.measure("second")));
    return input.finding(
        found.isSignificant()
            ? "They move together, which does not show a cause."
            : "No link was found beyond chance.",
        texts(found.notes()),
        0,
        List.of("coefficient", "steps_second_lags", "p_value"),
        List.of(List.of(found.coefficient(), (long) found.lag(), found.pValue())));
  }

  private static Finding drillDown(Input input, Arguments arguments) {
    DrillDown method =
        switch (arguments.optional("method").orElse("")) {
          case "adtributor" -> DrillDown.adtributor();
          case "hotspot" -> DrillDown.hotSpot();
          default -> DrillDown.standard();
        };
    Explanation explanation = method.explain(breakdown(input, arguments));
    List<List<Object>> rows = new ArrayList<>();
    explanation.causes().forEach(cause -> rows.add(row(cause)));
    rows.add(row(explanation.total()));
    return input.finding(
        "Outcome: " + Input.words(explanation.outcome()) + ".",
        texts(explanation.notes()),
        1,
        List.of("segment", "actual", "expected", "change", "relative_change", "share_of_change"),
        rows);
  }

  private static Breakdown breakdown(Input input, Arguments arguments) {
    List<Integer> dimensions = input.labels("dimensions");
    List<String> names = dimensions.stream().map(input::name).toList();
    IntFunction<List<String>> labels =
        row -> dimensions.stream().map(column -> input.text(row, column)).toList();
    // Which of two columns is the earlier one cannot be guessed, and a wrong guess flips the
    // answer.
    int actual = named(input, arguments, "actual");
    int expected = named(input, arguments, "expected");
    if (arguments
        .optional("actual_denominator")
        .or(() -> arguments.optional("expected_denominator"))
        .isEmpty()) {
      Breakdown.AdditiveBuilder sums = Breakdown.additive(names);
      for (int row = 0; row < input.size(); row++) {
        sums.add(labels.apply(row), input.amount(row, actual), input.amount(row, expected));
      }
      return sums.build();
    }
    int actualBase = named(input, arguments, "actual_denominator");
    int expectedBase = named(input, arguments, "expected_denominator");
    Breakdown.RatioBuilder ratios = Breakdown.ratio(names);
    for (int row = 0; row < input.size(); row++) {
      ratios.add(
          labels.apply(row),
          input.amount(row, actual),
          input.amount(row, actualBase),
          input.amount(row, expected),
          input.amount(row, expectedBase));
    }
    return ratios.build();
  }

  private static List<Object> row(Segment segment) {
    String where =
        segment.where().entrySet().stream()
            .map(label -> label.getKey() + "=" + label.getValue())
            .collect(joining(", "));
    return List.of(
        where.isEmpty() ? "total" : where,
        segment.actual(),
        segment.expected(),
        segment.change(),
        segment.relativeChange(),
        segment.share());
  }

  private static Finding funnel(Input input, Arguments arguments) {
    int step = input.label("step");
    int actual = named(input, arguments, "actual");
    int expected = named(input, arguments, "expected");
    Funnel.Builder funnel = Funnel.builder();
    for (int row = 0; row < input.size(); row++) {
      funnel.step(input.text(row, step), input.amount(row, actual), input.amount(row, expected));
    }
    FunnelExplanation explanation = funnel.build().explain();
    return input.finding(
        "The step with the largest share explains most of the change.",
        texts(explanation.notes()),
        1,
        List.of("step", "actual_rate", "expected_rate", "contribution", "share_of_change"),
        explanation.steps().stream()
            .map(
                one ->
                    List.<Object>of(
                        one.name(),
                        one.actualRate(),
                        one.expectedRate(),
                        one.contribution(),
                        one.share()))
            .toList());
  }

  private static Finding outliers(Input input, Arguments arguments) {
    int name = input.label("name");
    int base = arguments.optional("denominator").isPresent() ? input.measure("denominator") : -1;
    int value = input.measure("value");
    List<Peer> peers = new ArrayList<>();
    for (int row = 0; row < input.size(); row++) {
      peers.add(
          base < 0
              ? Peer.of(input.text(row, name), input.number(row, value))
              : Peer.ofRatio(
                  input.text(row, name), input.amount(row, value), input.amount(row, base)));
    }
    List<List<Object>> rows =
        Outliers.standard().withSensitivity(sensitivity(arguments)).among(peers).outliers().stream()
            .map(one -> List.<Object>of(one.name(), one.actual(), one.expected()))
            .toList();
    return input.finding(
        rows.isEmpty() ? "None stands out." : "These stand out.",
        List.of(),
        1,
        List.of("name", "actual", "expected"),
        rows);
  }

  private static int named(Input input, Arguments arguments, String parameter) {
    if (arguments.optional(parameter).isEmpty()) {
      throw new Mistake("Give " + parameter + ", the name of a column.");
    }
    return input.measure(parameter);
  }

  private static Sensitivity sensitivity(Arguments arguments) {
    return Sensitivity.valueOf(
        arguments.optional("sensitivity").orElse("normal").toUpperCase(Locale.ROOT));
  }

  private static List<String> texts(List<Note> notes) {
    return notes.stream().map(Note::text).toList();
  }
}
