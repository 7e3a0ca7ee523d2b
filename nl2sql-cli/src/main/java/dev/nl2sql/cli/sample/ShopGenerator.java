package dev.nl2sql.cli.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nl2sql.cli.sample.Demand.Step;
import dev.nl2sql.cli.sample.Incident.Lever;
import dev.nl2sql.cli.sample.Market.Channel;
import dev.nl2sql.cli.sample.Market.Region;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Plays out two years of {@link Demand}. Each market has its own dice and each id is made from its
 * date, so a day's rows are the same whenever the data ends, unless an {@link Incident} touches
 * them.
 */
final class ShopGenerator {
  private static final double[] ITEMS_AN_ORDER = {55, 28, 12, 5};
  private static final double[] UNITS_AN_ITEM = {78, 17, 5};
  private static final int MAX_DAYS_TO_REFUND = 14;
  private static final List<String> REFUND_REASONS =
      List.of("damaged", "wrong item", "changed mind", "late delivery", "not as described");

  private record Line(long id, Product product, int quantity, Optional<Refund> refund) {}

  private record Refund(LocalDate day, String reason) {}

  private final long seed;
  private final LocalDate end;
  private final Demand demand;
  private final List<Incident> incidents;
  private final Rows rows;
  private final Customers customers;

  private ShopGenerator(
      long seed, LocalDate end, Demand demand, List<Incident> incidents, Rows rows) {
    this.incidents = incidents;
    this.seed = seed;
    this.end = end;
    this.demand = demand;
    this.rows = rows;
    this.customers = new Customers(seed, rows);
  }

  /** Fills a new or empty file with the two years up to and including {@code end}. */
  static void write(Path file, long seed, LocalDate end, Demand demand, List<Incident> incidents)
      throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        Statement statement = connection.createStatement();
        InputStream schema = requireNonNull(Demand.class.getResourceAsStream("schema.sql"))) {
      // A file that is left unfinished is thrown away, so it needs no journal.
      statement.executeUpdate("PRAGMA journal_mode = OFF");
      connection.setAutoCommit(false);
      statement.executeUpdate(new String(schema.readAllBytes(), UTF_8));
      new ShopGenerator(seed, end, demand, incidents, new Rows(connection)).generate();
      statement.executeUpdate("ANALYZE");
      connection.commit();
    }
  }

  private void generate() throws SQLException {
    for (Product.Category category : Product.Category.values()) {
      rows.add("categories", category.id, category.title);
    }
    for (Product p : Product.ALL) {
      rows.add("products", p.id(), p.category().id, p.name(), p.price(), p.cost());
    }
    for (LocalDate day = end.minusYears(2); !day.isAfter(end); day = day.plusDays(1)) {
      customers.signUpThrough(day);
      // 2503140007 is the seventh order of 14 March 2025.
      long lastOrder =
          ((day.getYear() % 100 * 100L + day.getMonthValue()) * 100 + day.getDayOfMonth()) * 10_000;
      int place = 0;
      for (Region region : Region.values()) {
        for (Channel channel : Channel.values()) {
          Dice dice = new Dice(seed, day.toEpochDay(), place++);
          lastOrder += trade(new Market(day, region, channel), lastOrder, dice);
        }
      }
    }
    rows.flush();
  }

  /** Sends a market's visitors down the funnel, and returns how many orders they placed. */
  private int trade(Market market, long lastOrder, Dice dice) throws SQLException {
    int visits = dice.around(demand.visits(market) * factor(Lever.VISITS, market));
    int views =
        dice.successes(
            visits,
            demand.conversion(market, Step.PRODUCT_VIEW) * factor(Lever.PRODUCT_VIEWS, market));
    int carts =
        dice.successes(views, demand.conversion(market, Step.CART) * factor(Lever.CARTS, market));
    int checkouts =
        dice.successes(
            carts, demand.conversion(market, Step.CHECKOUT) * factor(Lever.CHECKOUTS, market));
    int willing =
        dice.successes(
            checkouts, demand.conversion(market, Step.PURCHASE) * factor(Lever.PURCHASES, market));
    double[] appeal = Product.ALL.stream().mapToDouble(p -> demand.appeal(market, p)).toArray();
    int purchases = 0;
    for (int i = 0; i < willing; i++) {
      purchases += order(market, lastOrder + purchases + 1, appeal.clone(), dice) ? 1 : 0;
    }
    rows.add(
        "web_traffic",
        market.day(),
        market.region(),
        market.channel(),
        visits,
        views,
        carts,
        checkouts,
        purchases);
    return purchases;
  }

  private double factor(Lever lever, Market market) {
    return Incident.factor(incidents, lever, market, Map.of());
  }

  /** Places an order, unless an incident leaves nothing of it. */
  private boolean order(Market market, long id, double[] appeal, Dice dice) throws SQLException {
    boolean cancelled = dice.chance(demand.cancellationRate(market));
    boolean shipped = !cancelled && !dice.chance(0.02);
    int items = 1 + dice.weighted(ITEMS_AN_ORDER);
    List<Line> lines = new ArrayList<>();
    for (int line = 1; line <= items; line++) {
      int choice = dice.weighted(appeal);
      appeal[choice] = 0; // A product appears once in an order.
      Product product = Product.ALL.get(choice);
      int quantity = 1 + dice.weighted(UNITS_AN_ITEM);
      // The dice roll even for a refund that is still to come, or later rows would depend on the
      // end.
      Optional<Refund> refund =
          shipped && dice.chance(demand.refundRate(market, product))
              ? Optional.of(
                  new Refund(
                      market.day().plusDays(1L + dice.below(MAX_DAYS_TO_REFUND)),
                      dice.oneOf(REFUND_REASONS)))
              : Optional.empty();
      lines.add(new Line(id * 10 + line, product, quantity, refund));
    }
    int customer = customers.anyIn(market.region(), dice);
    lines.removeIf(line -> isLost(market, line.product(), customer, dice));
    if (lines.isEmpty()) {
      return false;
    }
    double total = 0;
    for (Line line : lines) {
      double price = demand.price(market, line.product());
      double amount = line.quantity() * price;
      rows.add("order_items", line.id(), id, line.product().id(), line.quantity(), price, amount);
      total += amount;
      Refund refund = line.refund().orElse(null);
      if (refund != null && !refund.day().isAfter(end)) {
        rows.add("refunds", line.id(), line.id(), refund.day(), refund.reason(), amount);
      }
    }
    rows.add(
        "orders",
        id,
        customer,
        market.day(),
        market.region(),
        market.channel(),
        shipped ? "shipped" : cancelled ? "cancelled" : "unpaid",
        total);
    return true;
  }

  private boolean isLost(Market market, Product product, int customer, Dice dice) {
    Map<String, String> sale =
        Map.of(
            "product",
            product.name(),
            "category",
            product.category().title,
            "segment",
            customers.segmentOf(customer));
    double sold = Incident.factor(incidents, Lever.SALES, market, sale);
    return sold < 1 && !dice.chance(sold);
  }
}
