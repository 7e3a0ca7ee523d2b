package dev.nl2sql.cli.sample;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/**
 * Something that goes wrong, or right, for a part of the shop on some days.
 *
 * @param where values of region and channel; for {@link Lever#SALES} also of category, product and
 *     segment
 * @param factor what the lever is multiplied by; above 1 only for visits
 */
public record Incident(
    LocalDate first, LocalDate last, Map<String, String> where, Lever lever, double factor) {

  /** What an incident acts on: a step of the funnel, or the share of order lines that get sold. */
  public enum Lever {
    VISITS,
    PRODUCT_VIEWS,
    CARTS,
    CHECKOUTS,
    PURCHASES,
    SALES
  }

  /** The sample's own, which move with the last whole week before its end. */
  static List<Incident> plantedBefore(LocalDate end) {
    LocalDate monday = end.with(DayOfWeek.MONDAY).minusWeeks(1);
    return List.of(
        new Incident(
            monday.plusDays(2),
            monday.plusDays(6),
            Map.of("channel", "app"),
            Lever.PURCHASES,
            0.15),
        new Incident(
            monday.minusWeeks(7),
            monday.minusWeeks(7).plusDays(6),
            Map.of("product", "Wireless Earbuds"),
            Lever.SALES,
            0),
        new Incident(
            monday.minusWeeks(11),
            monday.minusWeeks(11).plusDays(6),
            Map.of("region", "north"),
            Lever.VISITS,
            2.5));
  }

  /** The product of the factors that hold for a lever, given what is known of a sale. */
  static double factor(
      List<Incident> incidents, Lever lever, Market market, Map<String, String> sale) {
    double factor = 1;
    for (Incident incident : incidents) {
      if (incident.lever == lever && incident.touches(market, sale)) {
        factor *= incident.factor;
      }
    }
    return factor;
  }

  private boolean touches(Market market, Map<String, String> sale) {
    return !market.day().isBefore(first)
        && !market.day().isAfter(last)
        && where.entrySet().stream()
            .allMatch(
                test ->
                    test.getValue()
                        .equalsIgnoreCase(
                            switch (test.getKey()) {
                              case "region" -> market.region().name();
                              case "channel" -> market.channel().name();
                              default -> sale.get(test.getKey());
                            }));
  }
}
