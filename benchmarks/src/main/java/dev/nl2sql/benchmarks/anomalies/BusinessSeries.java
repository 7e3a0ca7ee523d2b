package dev.nl2sql.benchmarks.anomalies;

import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.TimeStep;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.hipparchus.random.RandomDataGenerator;

/** A synthetic series of orders or revenue, with up to three planted incidents. */
record BusinessSeries(Grain grain, TimeSeries series, List<Planted> incidents) {
  /** The step, the range of lengths, and the steps that incidents keep from the start and apart. */
  enum Grain {
    HOURLY(TimeStep.HOUR, 24, 672, 1344, 240),
    DAILY(TimeStep.DAY, 1, 60, 730, 35),
    WEEKLY(TimeStep.WEEK, 1 / 7.0, 80, 260, 26);

    @SuppressWarnings("ImmutableEnumChecker") // A TimeStep is immutable.
    private final TimeStep step;

    private final double perDay;
    private final int shortest;
    private final int longest;
    private final int apart;

    Grain(TimeStep step, double perDay, int shortest, int longest, int apart) {
      this.step = step;
      this.perDay = perDay;
      this.shortest = shortest;
      this.longest = longest;
      this.apart = apart;
    }
  }

  enum Type {
    SPIKE,
    DIP,
    OUTAGE,
    SUSTAINED,
    LEVEL_SHIFT
  }

  /** The steps, both included, at which an alarm finds the incident. */
  record Planted(Type type, int start, int end, boolean up) {}

  static BusinessSeries generate(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Grain grain = Grain.values()[Math.floorMod(seed, 3)];
    LocalDateTime first = firstTime(random);
    double[] means = means(grain, first, random);
    double noise = random.nextDouble(0.02, 0.08);
    boolean counts = random.nextBoolean();
    List<Planted> incidents = new ArrayList<>();
    int wanted = random.nextInt(4);
    int room = (means.length - grain.apart) / Math.max(1, wanted);
    for (int i = 0; i < wanted && (i == 0 || room > grain.apart + 14); i++) {
      int start = grain.apart + i * room + random.nextInt(Math.max(8, room - grain.apart - 14));
      double relativeNoise = Math.sqrt(noise * noise + (counts ? 1 / means[start] : 0));
      incidents.add(plant(means, start, relativeNoise, random));
    }
    return new BusinessSeries(
        grain, TimeSeries.of(first, grain.step, values(means, noise, counts, random)), incidents);
  }

  /** A daily series that drops by 15 to 25% for one to two weeks, however large its noise is. */
  static BusinessSeries withDailyDrop(long seed, double leastNoise, double mostNoise) {
    SplittableRandom random = new SplittableRandom(seed);
    Grain grain = Grain.DAILY;
    LocalDateTime first = firstTime(random);
    double[] means = means(grain, first, random);
    int length = random.nextInt(7, 15);
    int start = random.nextInt(grain.apart, means.length - length + 1);
    double drop = random.nextDouble(0.15, 0.25);
    for (int i = start; i < start + length; i++) {
      means[i] *= 1 - drop;
    }
    double[] values = values(means, random.nextDouble(leastNoise, mostNoise), false, random);
    return new BusinessSeries(
        grain,
        TimeSeries.of(first, grain.step, values),
        List.of(new Planted(Type.SUSTAINED, start, start + length - 1, false)));
  }

  private static LocalDateTime firstTime(SplittableRandom random) {
    return LocalDateTime.of(2022, 1, 1, 0, 0).plusDays(random.nextInt(365));
  }

  private static double[] values(
      double[] means, double noise, boolean counts, SplittableRandom random) {
    RandomDataGenerator poisson = new RandomDataGenerator(random.nextLong());
    double[] values = new double[means.length];
    double carried = random.nextDouble(0, 0.3);
    double luck = 0;
    for (int i = 0; i < values.length; i++) {
      luck = carried * luck + Math.sqrt(1 - carried * carried) * random.nextGaussian();
      double mean = means[i] * Math.exp(noise * luck);
      values[i] = counts && mean > 0 ? poisson.nextPoisson(mean) : mean;
    }
    return values;
  }

  private static double[] means(Grain grain, LocalDateTime first, SplittableRandom random) {
    double[] means = new double[random.nextInt(grain.shortest, grain.longest + 1)];
    double level = 50 * Math.pow(200, random.nextDouble());
    double growth = random.nextDouble(-0.2, 0.5);
    double yearly = random.nextDouble(0, 0.15);
    double daily = grain == Grain.HOURLY ? random.nextDouble(0.3, 1) : 0;
    double weekend = random.nextDouble(0.5, 1.4);
    double[] weekdays = random.doubles(7, 0.93, 1.07).toArray();
    double[] phases = random.doubles(3, 0, 2 * Math.PI).toArray();
    for (int i = 0; i < means.length; i++) {
      double days = i / grain.perDay;
      int weekday = (first.getDayOfWeek().getValue() - 1 + (int) days) % 7;
      double year = 0;
      for (int wave = 1; wave <= phases.length; wave++) {
        year += Math.sin(2 * Math.PI * wave * days / 365.25 + phases[wave - 1]) / (wave * wave);
      }
      double cycles =
          yearly * year
              - daily * (Math.cos(2 * Math.PI * (days - 0.1)) + Math.cos(4 * Math.PI * days) / 3);
      double week = grain == Grain.WEEKLY ? 1 : weekdays[weekday] * (weekday > 4 ? weekend : 1);
      means[i] = level * week * Math.exp(growth * days / 365.25 + cycles);
    }
    return means;
  }

  /** Sizes are multiples of the noise, since nothing can find an incident that it drowns. */
  private static Planted plant(double[] means, int start, double noise, SplittableRandom random) {
    Type type = Type.values()[random.nextInt(Type.values().length)];
    boolean up =
        type == Type.SPIKE
            || ((type == Type.SUSTAINED || type == Type.LEVEL_SHIFT) && random.nextInt(4) == 0);
    int length =
        switch (type) {
          case SPIKE, DIP -> random.nextInt(1, 3);
          case OUTAGE -> random.nextInt(1, 5);
          case SUSTAINED -> random.nextInt(7, 11);
          case LEVEL_SHIFT -> means.length - start;
        };
    double change =
        switch (type) {
          case SPIKE, DIP -> Math.max(0.25, noise * random.nextDouble(6, 12));
          case OUTAGE -> Double.POSITIVE_INFINITY;
          case SUSTAINED, LEVEL_SHIFT ->
              Math.max(-Math.log(1 - random.nextDouble(0.15, 0.25)), 3 * noise);
        };
    for (int i = start; i < Math.min(means.length, start + length); i++) {
      means[i] *= Math.exp(up ? change : -change);
    }
    return new Planted(type, start, start + Math.min(length, 14) - 1, up);
  }
}
