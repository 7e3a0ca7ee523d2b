package dev.nl2sql.benchmarks.why;

import dev.nl2sql.cli.sample.Incident;
import dev.nl2sql.cli.sample.Incident.Lever;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Draws the incidents of one database. Ten kinds take turns, and chance picks place and size. */
final class Plot {
  private static final int KINDS = 10;
  private static final List<String> REGIONS = List.of("east", "west", "south", "north");
  private static final List<String> CHANNELS = List.of("web", "app", "marketplace");

  /** The categories and products that bring at least about a sixth and a 25th of the revenue. */
  private static final List<String> CATEGORIES = List.of("Electronics", "Clothing", "Kitchen");

  private static final List<String> PRODUCTS =
      List.of(
          "Wireless Earbuds",
          "Smart Watch",
          "Running Shoes",
          "Rain Jacket",
          "Espresso Maker",
          "Rice Cooker");

  private final SplittableRandom random;
  private final LocalDate monday;

  Plot(SplittableRandom random, LocalDate today) {
    this.random = random;
    this.monday = today.with(DayOfWeek.MONDAY).minusWeeks(1);
  }

  List<Incident> draw(int index) {
    return switch (index % KINDS) {
      case 0 -> List.of(week(Map.of("region", any(REGIONS)), step(), 0.5, 0.8));
      case 1 -> List.of(week(Map.of("channel", any(CHANNELS)), step(), 0.45, 0.8));
      case 2 ->
          List.of(
              week(
                  Map.of(
                      "region", any(REGIONS.subList(0, 3)), "channel", any(CHANNELS.subList(0, 2))),
                  step(),
                  0.7,
                  0.95));
      case 3 -> List.of(week(Map.of("category", any(CATEGORIES)), Lever.SALES, 0.45, 0.8));
      case 4 -> List.of(week(Map.of("product", any(PRODUCTS)), Lever.SALES, 0.85, 1));
      case 5 -> List.of(week(Map.of("segment", "business"), Lever.SALES, 0.55, 0.9));
      case 6 -> {
        Map.Entry<String, String> place =
            random.nextBoolean()
                ? Map.entry("region", any(REGIONS.subList(0, 2)))
                : Map.entry("channel", any(CHANNELS.subList(0, 2)));
        yield List.of(
            week(
                Map.ofEntries(place, Map.entry("category", any(CATEGORIES))),
                Lever.SALES,
                0.75,
                1));
      }
      case 7 -> List.of(week(Map.of(), step(), 0.2, 0.4));
      case 8 -> {
        LocalDate first = monday.plusDays(random.nextInt(5));
        yield List.of(
            new Incident(
                first,
                first.plusDays(2),
                Map.of("region", any(REGIONS)),
                step(),
                1 - random.nextDouble(0.75, 0.95)));
      }
      default ->
          List.of(
              week(Map.of("segment", "business"), Lever.SALES, 0.7, 0.95),
              week(Map.of("category", any(CATEGORIES)), Lever.SALES, 0.6, 0.9));
    };
  }

  private Incident week(Map<String, String> where, Lever lever, double leastLoss, double mostLoss) {
    return new Incident(
        monday, monday.plusDays(6), where, lever, 1 - random.nextDouble(leastLoss, mostLoss));
  }

  private Lever step() {
    return any(
        List.of(Lever.VISITS, Lever.PRODUCT_VIEWS, Lever.CARTS, Lever.CHECKOUTS, Lever.PURCHASES));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
