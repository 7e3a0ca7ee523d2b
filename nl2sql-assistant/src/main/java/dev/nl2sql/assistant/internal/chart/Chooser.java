package dev.nl2sql.assistant.internal.chart;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.QueryResult;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.assistant.internal.chart.Field.Role;
import dev.nl2sql.internal.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the types that fit a result, and puts the best first. */
public final class Chooser {
  private static final int MAX_FIGURES = 6;
  private static final int MAX_OUTLINED_COLUMNS = 30;

  /** With more dimensions or measures than these, a result is a listing. */
  private static final int MAX_DIMENSIONS = 3;

  private static final int MAX_MEASURES = 6;

  /** Fewer periods than this are compared, not followed. */
  private static final int MIN_TREND = 4;

  private final QueryResult result;
  private final Wishes wishes;
  private final Locale language;
  private final List<Field> dimensions;
  private final List<Field> measures;
  private final List<Drawing> fitting = new ArrayList<>();

  private Chooser(QueryResult result, List<Field> fields, String question, Locale language) {
    this.result = result;
    this.wishes = new Wishes(question);
    this.language = language;
    this.dimensions = fields.stream().filter(Field::isDimension).toList();
    this.measures =
        fields.stream()
            .filter(field -> field.role() == Role.MEASURE)
            .filter(field -> Grid.numbers(field.series()).findAny().isPresent())
            .toList();
  }

  public static Choices choose(QueryResult result, String question, Locale language) {
    List<Field> fields = Roles.of(result);
    return new Choices(
        result,
        new Chooser(result, fields, question, language).ranked(),
        outline(result, fields, question));
  }

  /** Plain numbers get no pie, since nothing says that they are the parts of a whole. */
  public static Choices choose(
      String labelName, List<String> labels, List<ChartSeries> series, Locale language) {
    Field along = Roles.field(labelName, labels);
    List<Field> measures = series.stream().map(Chooser::measure).toList();
    Grid grid =
        along.role() == Role.TIME && along.distinct() == labels.size()
            ? new Layout(along, null).grid(measures, language)
            : Grid.of(Axis.of(labelName, labels), series);
    Fit fit = new Fit(grid, List.of(), language);
    List<Drawing> drawings = new ArrayList<>();
    if (grid.numbers().findAny().isPresent()) {
      fit.line().ifPresent(drawings::add);
      fit.bar().ifPresent(drawings::add);
    }
    drawings.add(Drawing.table());
    QueryResult data = Tables.of(labelName, labels, series);
    return new Choices(data, List.copyOf(drawings), outline(data, List.of(along), ""));
  }

  private static Field measure(ChartSeries series) {
    return new Field(series.name(), Role.MEASURE, List.of(), new ArrayList<>(series.values()));
  }

  private List<Drawing> ranked() {
    int rows = result.rows().size();
    boolean listing = dimensions.size() > MAX_DIMENSIONS || measures.size() > MAX_MEASURES;
    if (rows == 1 && !result.isTruncated() && !measures.isEmpty()) {
      oneRow();
    } else if (rows > 1 && !measures.isEmpty()) {
      Optional<Layout> layout = Layout.of(dimensions, rows, language);
      layout.ifPresent(this::arranged);
      listing |= layout.isEmpty() && dimensions.size() > 2;
      scatter(layout.orElse(null));
    }
    fitting.add(Drawing.table());
    if (listing || isLongRanking(fitting.get(0))) {
      prefer(List.of(ChartType.TABLE));
    }
    if (!listing && isLongRanking(firstChart()) && measures.size() == 2) {
      prefer(List.of(ChartType.SCATTER));
    }
    prefer(wishes.implied());
    prefer(wishes.named());
    return List.copyOf(fitting);
  }

  private Drawing firstChart() {
    return fitting.get(fitting.size() > 1 && fitting.get(0).type() == ChartType.TABLE ? 1 : 0);
  }

  /** Whether the bars leave out most of the rows. */
  private boolean isLongRanking(Drawing drawing) {
    Grid grid = drawing.grid();
    int shown = grid.axis().size() * (grid.isSplit() ? grid.series().size() : 1);
    return drawing.type() == ChartType.BAR && result.rows().size() > 2 * shown;
  }

  private void prefer(List<ChartType> types) {
    fitting.sort(
        Comparator.comparingInt(
            drawing ->
                types.contains(drawing.type()) ? types.indexOf(drawing.type()) : types.size()));
  }

  private void oneRow() {
    String caption =
        dimensions.stream().map(field -> Layout.label(field, 0, language)).collect(joining(" · "));
    Grid figures =
        Grid.of(Axis.of("", List.of(caption)), measures.stream().map(Field::series).toList());
    if (measures.size() <= MAX_FIGURES) {
      fitting.add(Drawing.of(ChartType.FIGURE, figures, List.of()));
    }
    if (measures.size() > 1 && figures.panels().size() == 1) {
      List<Number> values =
          figures.series().stream().map(one -> requireNonNull(one.values().get(0))).toList();
      Grid turned = Grid.of(Axis.of("", figures.names()), List.of(ChartSeries.of(caption, values)));
      new Fit(turned, List.of(), language).bar().ifPresent(fitting::add);
    }
  }

  private void arranged(Layout layout) {
    List<Field> byInterest = byInterest();
    List<String> notes = cutShort();
    if (layout.unplaced() > 0) {
      notes.add(Phrases.UNPLACED.with(layout.along().name(), layout.unplaced()).in(language));
    }
    if (layout.split() != null && measures.size() > 1) {
      notes.add(Phrases.ONLY.with(byInterest.get(0).name()).in(language));
    }
    Grid grid = layout.grid(layout.split() == null ? measures : byInterest, language);
    if (grid.numbers().findAny().isEmpty()) {
      return;
    }
    Fit fit = new Fit(grid, notes, language);
    fit.line().ifPresent(fitting::add);
    fit.bar().ifPresent(fitting::add);
    boolean whole = !result.isTruncated() && layout.unplaced() == 0;
    if (whole && (!wishes.selects() || wishes.named().contains(ChartType.PIE))) {
      fit.pie().ifPresent(fitting::add);
    }
    fit.heatMap().ifPresent(fitting::add);
    if (grid.axis().size() < MIN_TREND || layout.along().role() == Role.STEP) {
      prefer(List.of(ChartType.BAR));
    }
    if (fit.isCrowded()) {
      prefer(List.of(ChartType.HEAT_MAP));
    }
  }

  /** The measures, with those that the question names first. */
  private List<Field> byInterest() {
    return measures.stream()
        .sorted(Comparator.comparing(field -> !wishes.mentions(field.name())))
        .toList();
  }

  private void scatter(@Nullable Layout layout) {
    if (measures.size() < 2) {
      return;
    }
    List<Field> namers =
        layout != null && layout.split() == null
            ? List.of(layout.along())
            : dimensions.stream().limit(2).toList();
    List<String> labels =
        IntStream.range(0, result.rows().size())
            .mapToObj(
                row ->
                    namers.isEmpty()
                        ? "#" + (row + 1)
                        : namers.stream()
                            .map(field -> Layout.label(field, row, language))
                            .collect(joining(" · ")))
            .toList();
    List<Field> pair = byInterest().subList(0, 2);
    Grid grid =
        Grid.of(
            Axis.of(namers.stream().map(Field::name).collect(joining(", ")), labels),
            measures.stream().filter(pair::contains).limit(2).map(Field::series).toList());
    new Fit(grid, cutShort(), language).scatter().ifPresent(fitting::add);
  }

  private List<String> cutShort() {
    List<String> notes = new ArrayList<>();
    if (result.isTruncated()) {
      notes.add(Phrases.TRUNCATED.with(result.rows().size()).in(language));
    }
    return notes;
  }

  private static String outline(QueryResult result, List<Field> fields, String question) {
    StringBuilder text = new StringBuilder();
    text.append("Question: ").append(Texts.oneLine(Texts.clip(question, Question.MAX_LENGTH)));
    text.append("\nRows: ").append(result.rows().size()).append("\nColumns:");
    for (Field field : fields.subList(0, Math.min(fields.size(), MAX_OUTLINED_COLUMNS))) {
      text.append("\n- ").append(Texts.oneLine(Texts.clip(field.name(), 80)));
      text.append(": ").append(field.role().name().toLowerCase(Locale.ROOT));
      text.append(field.isDimension() ? ", " + field.distinct() + " distinct" : "");
    }
    return text.toString();
  }
}
