package dev.nl2sql.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.nl2sql.analysis.Explanation.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DrillDownTest {
  private static final DrillDown STANDARD = DrillDown.standard();
  private static final List<DrillDown> METHODS =
      List.of(STANDARD, DrillDown.adtributor(), DrillDown.hotSpot());

  private record Row(List<String> labels, double actual, double expected) {}

  @Test
  void everyMethodNamesTheRegionThatFell() {
    for (DrillDown method : METHODS) {
      Explanation explanation = method.explain(list(102, 100, 197, 200, 151, 150, 50, 100));

      assertThat(wheres(explanation)).containsExactly("{a=3}");
      Cause cause = explanation.causes().get(0);
      assertThat(List.of(cause.actual(), cause.expected(), cause.change(), cause.share()))
          .containsExactly(50.0, 100.0, -50.0, 1.0);
      assertThat(cause.kind()).isEqualTo(Cause.Kind.AMOUNT);
      assertThat(cause.trend()).isEmpty();
      assertThat(cause.siblings()).extracting(Segment::change).containsExactly(-3.0, 2.0, 1.0);
      assertThat(explanation.rest().actual()).isEqualTo(450);
    }
  }

  @Test
  void readsSmallTablesAsAPersonWould() {
    assertThat(causes(list(102, 100, 190, 200, 155, 150, 60, 100))).containsExactly("{a=3}");
    assertThat(causes(list(100, 100, 200, 200, 138, 150, 90, 90))).containsExactly("{a=2}");
    assertThat(causes(list(500, 500, 200, 400))).containsExactly("{a=1}");
    assertThat(causes(list(50, 100, 201, 200, 90, 150, 99, 100, 300, 302)))
        .containsExactly("{a=2}", "{a=0}");
    assertThat(causes(list(0, 2, 1010, 1000, 1495, 1500, 700, 1000, 805, 800)))
        .containsExactly("{a=3}");
  }

  @Test
  void namesTheOneOfTwoOrThreeRowsThatMoved() {
    assertThat(causes(list(80, 100, 200, 200, 300, 300))).containsExactly("{a=0}");
    assertThat(causes(list(500, 500, 110, 100, 900, 900))).containsExactly("{a=1}");
    assertThat(causes(list(204, 200, 297, 300, 80, 100))).containsExactly("{a=2}");
    assertThat(causes(list(100, 100, 70, 100))).containsExactly("{a=1}");
  }

  @Test
  void blamesNoneOfThreeRowsForASlightSharedOrTinyMove() {
    assertThat(causes(list(95, 100, 201, 200, 299, 300))).isEmpty();
    assertThat(causes(list(80, 100, 170, 200, 250, 300))).isEmpty();
    assertThat(causes(list(3, 4, 1010, 1000, 1490, 1500))).isEmpty();
    assertThat(causes(list(80, 100))).isEmpty();
  }

  @Test
  void seldomBlamesOneOfThreeRowsOfNoise() {
    Random random = new Random(3);
    long alarms =
        IntStream.range(0, 500)
            .mapToObj(i -> random.doubles(3).map(u -> 100 + 5 * random.nextGaussian()).toArray())
            .filter(v -> !causes(list(v[0], 100, v[1], 100, v[2], 100)).isEmpty())
            .count();

    assertThat(alarms).isLessThan(15);
  }

  @Test
  void namesLeavesThatAppearVanishOrTurnNegative() {
    assertThat(causes(list(80, 0, 201, 200, 149, 150, 0, 0, 99, 100))).containsExactly("{a=0}");
    assertThat(causes(list(0, 80, 201, 200, 149, 150, 99, 100))).containsExactly("{a=0}");
    assertThat(causes(list(-60, 40, -201, -200, 149, 150, 99, 100))).containsExactly("{a=0}");
    assertThat(causes(list(-100, -101, -400, -200, -149, -150, -99, -100)))
        .containsExactly("{a=1}");
  }

  @Test
  void namesChangesThatOffsetEachOther() {
    Explanation explanation = STANDARD.explain(list(150, 100, 50, 100, 80, 80, 90, 90, 70, 70));

    assertThat(wheres(explanation)).containsExactlyInAnyOrder("{a=0}", "{a=1}");
    assertThat(explanation.causes().get(0).share()).isNaN();
  }

  @Test
  void findsACombinationThatOneDimensionCannotExpress() {
    Breakdown table = grid(1, 0.02, row -> is(row, "12.") ? 0.3 : 1, 4, 3, 2);

    assertThat(causes(table)).containsExactly("{a=1, b=2}");
    assertThat(wheres(DrillDown.hotSpot().explain(table))).containsExactly("{a=1, b=2}");
    assertThat(DrillDown.adtributor().explain(table).causes().get(0).where()).hasSize(1);
    assertThat(STANDARD.explain(table).causes().get(0).siblings()).hasSize(3 + 2);
    assertThat(STANDARD.withMaxDepth(1).explain(table).causes())
        .allMatch(cause -> cause.where().size() == 1);
  }

  @Test
  void findsOverlappingCausesOfDifferentDepths() {
    Breakdown table =
        grid(
            2,
            0.05,
            row -> (is(row, "0...") ? 0.6 : 1) * (is(row, ".34.") ? 2 : is(row, "2.11") ? 0 : 1),
            5,
            8,
            6,
            4);

    assertThat(causes(table)).containsExactlyInAnyOrder("{a=0}", "{b=3, c=4}", "{a=2, c=1, d=1}");
    Explanation first = STANDARD.withMaxCauses(1).explain(table);
    assertThat(wheres(first)).containsExactly("{a=0}");
    assertThat(first.notes()).map(Note::text).containsExactly("Left out 2 smaller causes.");
  }

  @Test
  void doesNotBlameAWholeSegmentOfWhichAPartIsFine() {
    assertThat(causes(grid(3, 0.01, row -> is(row, "1[012].") ? 0.5 : 1, 4, 4, 3)))
        .containsExactlyInAnyOrder("{a=1, b=0}", "{a=1, b=1}", "{a=1, b=2}");
  }

  @Test
  void namesAPartOfACauseOnlyIfItMovedMuchFurther() {
    assertThat(causes(grid(4, 0.01, r -> is(r, "10") ? 0.4 : is(r, "1.") ? 0.6 : 1, 5, 4)))
        .containsExactly("{a=1}");
    assertThat(causes(grid(4, 0.01, r -> is(r, "10") ? 0.1 : is(r, "1.") ? 0.8 : 1, 5, 6)))
        .containsExactly("{a=1}", "{a=1, b=0}");
  }

  @Test
  void findsACauseAgainstAGeneralDecline() {
    assertThat(causes(grid(5, 0.02, row -> is(row, ".2") ? 0.4 : 0.9, 5, 4)))
        .containsExactly("{b=2}");
  }

  @Test
  void neverBlamesTheSegmentThatStayedPut() {
    assertThat(causes(grid(6, 0.01, row -> is(row, "0.") ? 1 : 0.6, 3, 6)))
        .containsExactlyInAnyOrder("{a=1}", "{a=2}");
  }

  @Test
  void namesTheShortestPathThroughAHierarchy() {
    for (String broken : List.of("1.", "12")) {
      Breakdown.AdditiveBuilder table = Breakdown.additive(List.of("product", "category"));
      for (Row row : rows(7, 0.02, labels -> is(labels, broken) ? 0.5 : 1, 4, 5)) {
        List<String> labels = List.of(String.join("", row.labels()), row.labels().get(0));
        table.add(labels, row.actual(), row.expected());
      }

      assertThat(causes(table.build()))
          .containsExactly(broken.equals("12") ? "{product=12}" : "{category=1}");
    }
  }

  @Test
  void rarelyNamesACauseInNoise() {
    for (int[] shape : new int[][] {{6}, {4, 3}, {5, 5, 4}, {6, 10, 8}}) {
      for (double factor : new double[] {1, 0.7}) {
        long alarms =
            IntStream.range(0, 100)
                .filter(seed -> !causes(grid(seed, 0.05, row -> factor, shape)).isEmpty())
                .count();
        assertThat(alarms).as(Arrays.toString(shape)).isLessThanOrEqualTo(5);
      }
    }
  }

  @Test
  void saysWhyItNamesNoCause() {
    Explanation noise = STANDARD.explain(grid(8, 0.05, row -> 1, 5, 6));
    assertThat(noise.outcome()).isEqualTo(Outcome.NOTHING_STANDS_OUT);
    assertThat(noise.notes())
        .map(Note::text)
        .containsExactly("No segment stands out from the noise.");
    for (DrillDown method : METHODS) {
      assertThat(method.explain(list(80, 100, 800, 1000, 40, 50)).outcome())
          .isEqualTo(Outcome.MOVED_TOGETHER);
      assertThat(method.explain(list(5, 10)).outcome()).isEqualTo(Outcome.MOVED_TOGETHER);
      assertThat(method.explain(list(7, 7, 9, 9)).outcome()).isEqualTo(Outcome.NOTHING_STANDS_OUT);
      assertThat(method.explain(list(0, 0, 0, 0)).outcome()).isEqualTo(Outcome.NOTHING_STANDS_OUT);
    }
  }

  @Test
  void addsUpRepeatedRowsInAnyOrderAndAtAnyScale() {
    List<Row> rows = new ArrayList<>();
    for (int seed = 0; seed < 3; seed++) {
      rows.addAll(rows(seed, 0.05, row -> is(row, "1.2") ? 0.5 : 1, 4, 5, 3));
    }
    Explanation ordered = STANDARD.explain(table(rows, 1));
    Collections.shuffle(rows, new Random(1));

    assertThat(wheres(ordered)).containsExactly("{a=1, c=2}");
    assertThat(ordered.notes())
        .map(Note::text)
        .containsExactly("Added 120 rows to others with the same labels.");
    assertThat(STANDARD.explain(table(rows, 1))).hasToString(ordered.toString());
    assertThat(causes(table(rows, 1e90))).isEqualTo(wheres(ordered));
    assertThat(causes(table(rows, 1e-250))).isEqualTo(wheres(ordered));
  }

  @Test
  void takesNullAsTheEmptyLabel() {
    Breakdown table =
        Breakdown.additive(List.of("地区"))
            .add(Collections.singletonList(null), 10, 60)
            .add(List.of(""), 10, 40)
            .add(List.of("华东"), 100, 101)
            .add(List.of("华南"), 200, 199)
            .build();

    Cause cause = STANDARD.explain(table).causes().get(0);
    assertThat(cause.where()).isEqualTo(Map.of("地区", ""));
    assertThat(cause.relativeChange()).isCloseTo(-0.8, within(1e-12));
  }

  @Test
  void boundsItsWorkOnManyDimensions() {
    Random random = new Random(9);
    Breakdown.AdditiveBuilder table =
        Breakdown.additive(IntStream.range(0, 30).mapToObj(i -> "d" + i).toList());
    for (int leaf = 0; leaf < 1000; leaf++) {
      List<String> labels = random.ints(30, 0, 3).mapToObj(String::valueOf).toList();
      double factor = labels.get(7).equals("1") && labels.get(22).equals("0") ? 0.5 : 1;
      table.add(labels, factor * (100 + 3 * random.nextGaussian()), 100);
    }

    Explanation explanation = STANDARD.explain(table.build());
    assertThat(wheres(explanation)).containsExactly("{d7=1, d22=0}");
    assertThat(explanation.notes())
        .map(Note::text)
        .singleElement()
        .asString()
        .contains("up to 3 dimensions");
  }

  @Test
  void refusesUnusableInputAndKeepsTheRest() {
    Breakdown.AdditiveBuilder table = Breakdown.additive(List.of("a"));
    assertThatThrownBy(table::build).hasMessageContaining("no rows");
    assertThatThrownBy(() -> table.add(List.of("x"), Double.NaN, 1)).hasMessageContaining("[x]");
    assertThatThrownBy(() -> table.add(List.of("x", "y"), 1, 1)).hasMessageContaining("one label");
    assertThat(table.add(List.of("x"), 1, 1).build().size()).isEqualTo(1);
    assertThatThrownBy(() -> table.add(List.of("y"), TimeSeries.of(1, 2)))
        .hasMessageContaining("every row has a history");
    assertThatThrownBy(() -> Breakdown.additive(List.of("a", "a"))).hasMessageContaining("twice");
    assertThatThrownBy(() -> Breakdown.additive(List.of())).isInstanceOf(AnalysisException.class);
    assertThatThrownBy(() -> Breakdown.additive(Collections.nCopies(31, "a")))
        .hasMessageContaining("at most 30");
    assertThatThrownBy(() -> STANDARD.withMaxCauses(0)).hasMessageContaining("maxCauses");
  }

  private static boolean is(List<String> labels, String pattern) {
    return String.join("", labels).matches(pattern);
  }

  /** One dimension, from pairs of actual and expected values. */
  private static Breakdown list(double... pairs) {
    return table(
        IntStream.range(0, pairs.length / 2)
            .mapToObj(i -> new Row(List.of("" + i), pairs[2 * i], pairs[2 * i + 1]))
            .toList(),
        1);
  }

  private static Breakdown grid(
      int seed, double noise, ToDoubleFunction<List<String>> factor, int... shape) {
    return table(rows(seed, noise, factor, shape), 1);
  }

  private static List<Row> rows(
      int seed, double noise, ToDoubleFunction<List<String>> factor, int... shape) {
    Random random = new Random(seed * 7919L);
    List<Row> rows = new ArrayList<>();
    for (int leaf = 0; leaf < Arrays.stream(shape).reduce(1, (a, b) -> a * b); leaf++) {
      List<String> labels = new ArrayList<>();
      int rest = leaf;
      for (int count : shape) {
        labels.add("" + rest % count);
        rest /= count;
      }
      double expected = 100 + 900 * random.nextDouble();
      double error = 1 + noise * random.nextGaussian();
      rows.add(new Row(labels, expected * factor.applyAsDouble(labels) * error, expected));
    }
    return rows;
  }

  private static Breakdown table(List<Row> rows, double scale) {
    Breakdown.AdditiveBuilder table =
        Breakdown.additive(List.of("a", "b", "c", "d").subList(0, rows.get(0).labels().size()));
    rows.forEach(row -> table.add(row.labels(), scale * row.actual(), scale * row.expected()));
    return table.build();
  }

  private static List<String> causes(Breakdown table) {
    return wheres(STANDARD.explain(table));
  }

  private static List<String> wheres(Explanation explanation) {
    return explanation.causes().stream().map(cause -> cause.where().toString()).toList();
  }
}
