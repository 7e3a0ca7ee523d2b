package dev.nl2sql.cli.sample;

import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.ChronoUnit;

/**
 * How the shop's customers behave on average. Every rate depends on its market alone, never on the
 * date on which the data ends, and the generator adds nothing but chance.
 */
final class Demand {
  /** The day on which the shop opened, from which it grows steadily. */
  static final LocalDate OPENING = LocalDate.of(2020, 1, 1);

  private static final double DAILY_VISITS_GAINED_A_YEAR = 290;

  /** The steps that follow a visit. */
  enum Step {
    PRODUCT_VIEW,
    CART,
    CHECKOUT,
    PURCHASE
  }

  double visits(Market market) {
    LocalDate day = market.day();
    double years = Math.max(0, ChronoUnit.DAYS.between(OPENING, day)) / 365.25;
    double region =
        switch (market.region()) {
          case EAST -> 0.35;
          case WEST -> 0.27;
          case SOUTH -> 0.22;
          case NORTH -> 0.16;
        };
    double channel =
        switch (market.channel()) {
          case WEB -> 0.5;
          case APP -> 0.3;
          case MARKETPLACE -> 0.2;
        };
    return DAILY_VISITS_GAINED_A_YEAR * (1 + years) * weekly(day) * yearly(day) * region * channel;
  }

  /** The share of those who reached the step before that go on to this one. */
  double conversion(Market market, Step step) {
    return switch (step) {
      case PRODUCT_VIEW -> 0.62;
      case CART -> market.channel() == Market.Channel.APP ? 0.26 : 0.21;
      case CHECKOUT -> 0.55;
      case PURCHASE -> 0.8;
    };
  }

  /** How often a product is chosen, relative to the others. */
  double appeal(Market market, Product product) {
    double season =
        switch (product.category()) {
          case OUTDOORS -> 1 + 0.45 * wave(market.day(), 190);
          case ELECTRONICS -> 1 + 0.2 * wave(market.day(), 335);
          case CLOTHING -> 1 + 0.15 * wave(market.day(), 290);
          case KITCHEN, BOOKS, GROCERIES -> 1;
        };
    return product.popularity() * season;
  }

  /** The price paid: electronics are a tenth cheaper in November. */
  double price(Market market, Product product) {
    boolean sale =
        market.day().getMonth() == Month.NOVEMBER
            && product.category() == Product.Category.ELECTRONICS;
    return sale ? Math.rint(product.price() * 0.9 * 4) / 4 : product.price();
  }

  double cancellationRate(Market market) {
    return market.channel() == Market.Channel.MARKETPLACE ? 0.07 : 0.04;
  }

  /** The share of shipped items that are refunded. */
  double refundRate(Market market, Product product) {
    double rate = product.category() == Product.Category.CLOTHING ? 0.08 : 0.025;
    return market.channel() == Market.Channel.MARKETPLACE ? rate * 1.3 : rate;
  }

  private static double weekly(LocalDate day) {
    return switch (day.getDayOfWeek()) {
      case MONDAY, WEDNESDAY -> 0.9;
      case TUESDAY -> 0.86;
      case THURSDAY -> 0.94;
      case FRIDAY -> 1.04;
      case SATURDAY -> 1.22;
      case SUNDAY -> 1.14;
    };
  }

  /** Busiest in early December, with a lesser peak in June. */
  private static double yearly(LocalDate day) {
    double winter = wave(day, 338);
    return 0.9 + 0.1 * winter + 0.2 * winter * winter;
  }

  /** From 1 on the given day of the year to -1 half a year later. */
  private static double wave(LocalDate day, int peak) {
    return StrictMath.cos(2 * Math.PI * (day.getDayOfYear() - peak) / day.lengthOfYear());
  }
}
