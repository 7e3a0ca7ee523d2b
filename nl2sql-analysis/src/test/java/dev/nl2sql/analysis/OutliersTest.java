package dev.nl2sql.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.analysis.OutlierReport.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutliersTest {
  private final Random random = new Random(1);

  private static List<Double> among(double... values) {
    List<Peer> peers =
        IntStream.range(0, values.length).mapToObj(i -> Peer.of("p" + i, values[i])).toList();
    return Outliers.standard().among(peers).outliers().stream().map(Standing::actual).toList();
  }

  @Test
  void describesAnOutlier() {
    OutlierReport report =
        Outliers.standard().among(Map.of("a", 100, "b", 104, "c", 97, "d", 101, "e", 95, "f", 20));
    assertThat(report.outliers()).extracting(Standing::name).containsExactly("f");
    Standing outlier = report.outliers().get(0);
    assertThat(outlier.expected()).isBetween(97.0, 102.0);
    assertThat(outlier.lower()).isBetween(20.0, 95.0);
    assertThat(outlier.direction()).isEqualTo(Direction.DOWN);
    assertThat(report.standings()).hasSize(6);
  }

  @Test
  void outliersDoNotHideEachOther() {
    assertThat(among(10, 11, 9, 10, 12, 8, 10, 500, 600, 700)).containsExactly(700.0, 600.0, 500.0);
    assertThat(among(-3, 2, 1, -1, 0.5, -2, 3, -60)).containsExactly(-60.0);
  }

  @Test
  void ordinaryGroupsSeldomHaveOutliers() {
    for (DoubleSupplier figure :
        List.<DoubleSupplier>of(
            () -> 100 + 20 * random.nextGaussian(),
            () -> 1000 * Math.exp(1.5 * random.nextGaussian()))) {
      for (int size : new int[] {5, 8, 20, 100}) {
        long flagged =
            IntStream.range(0, 200)
                .filter(i -> !among(DoubleStream.generate(figure).limit(size).toArray()).isEmpty())
                .count();
        assertThat(flagged).as("of 200 groups of %d", size).isLessThanOrEqualTo(14);
      }
    }
  }

  @Test
  void findsAGiantAmongSkewedSizes() {
    double[] sizes =
        DoubleStream.generate(() -> 100 * Math.exp(random.nextGaussian())).limit(60).toArray();
    sizes[0] = 1e6;
    assertThat(among(sizes)).containsExactly(1e6);
  }

  @Test
  void copesWithTies() {
    assertThat(among(5, 5, 5, 5, 5)).isEmpty();
    assertThat(among(0, 0, 0, 0, 0)).isEmpty();
    assertThat(among(5, 5, 5, 5, 5, 5, 5, 5, 5, 6)).isEmpty();
    assertThat(among(5, 5, 5, 5, 100)).containsExactly(100.0);
    assertThat(among(0, 0, 0, 0, 0, 0, 0, 1, 2, 1, 3)).isEmpty();
    assertThat(among(0, 0, 0, 0, 0, 0, 0, 250.5)).containsExactly(250.5);
  }

  @Test
  void aSmallDenominatorIsNoReason() {
    List<Peer> peers = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      peers.add(
          Peer.ofRatio(
              "shop " + i, (double) random.doubles(2000).filter(u -> u < 0.05).count(), 2000));
    }
    peers.add(Peer.ofRatio("tiny", 1, 2));
    peers.add(Peer.ofRatio("spotless", 0, 30));
    peers.add(Peer.ofRatio("bad", 240, 2000));
    peers.add(Peer.ofRatio("new", 0, 0));
    OutlierReport report = Outliers.standard().among(peers);
    assertThat(report.outliers()).extracting(Standing::name).containsExactly("bad");
    assertThat(report.skipped()).extracting(Peer::name).containsExactly("new");
  }

  @Test
  void averagesOfFewOrdersMayStrayFurther() {
    List<Peer> peers = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      int orders = 10 + i * i;
      peers.add(
          Peer.ofRatio(
              "shop " + i, 50 * orders + 20 * Math.sqrt(orders) * random.nextGaussian(), orders));
    }
    peers.add(Peer.ofRatio("tiny", 75, 1));
    peers.add(Peer.ofRatio("dear", 65_000, 1000));
    assertThat(Outliers.standard().among(peers).outliers())
        .extracting(Standing::name)
        .containsExactly("dear");
  }

  @Test
  void saysWhyPeersAreRefused() {
    assertThatThrownBy(() -> among(1, 2, 3, 4, Double.NaN))
        .hasMessageContaining("at least 5 peers with a figure, but there are 4");
    assertThatThrownBy(() -> among(new double[100_001])).hasMessageContaining("at most 100000");
    assertThatThrownBy(() -> Outliers.standard().among(List.of(Peer.of("a", 1), Peer.of("a", 2))))
        .hasMessageContaining("'a' is given twice");
    assertThatThrownBy(
            () -> Outliers.standard().among(List.of(Peer.of("a", 1), Peer.ofRatio("b", 1, 2))))
        .hasMessageContaining("one has a ratio");
    assertThatThrownBy(() -> among(1, 2, 3, 4, 1e200))
        .hasMessageContaining("'p4' is 1.0E200, which is beyond the limit");
    assertThatThrownBy(() -> Peer.ofRatio("a", 1, -2)).hasMessageContaining("negative");
  }
}
