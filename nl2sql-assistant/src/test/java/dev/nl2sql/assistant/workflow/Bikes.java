package dev.nl2sql.assistant.workflow;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.AssistantBuilder;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * A bike rental with nine stations in three cities. Commuters ride on weekdays and visitors at
 * weekends, and each city has its weather.
 */
final class Bikes implements AutoCloseable {
  static final LocalDate TODAY = LocalDate.of(2025, 6, 18);
  static final LocalDate LAST_MONDAY = LocalDate.of(2025, 6, 9);
  private static final List<String> CITIES = List.of("Lyon", "Porto", "Graz");
  private static final List<String> STATIONS =
      List.of(
          "Opera",
          "Perrache",
          "Zoo",
          "Ribeira",
          "Foz",
          "Sao Bento",
          "Murinsel",
          "Lend",
          "O'Hara Park");

  enum Lever {
    TRIPS,
    PRICE,
    CREDITS,
    UNLOCKS
  }

  /** Multiplies a lever on some days, for the rows that have all of some values. */
  record Fault(Lever lever, double factor, LocalDate first, int days, Set<String> where) {
    static Fault lastWeek(Lever lever, double factor, String... where) {
      return new Fault(lever, factor, LAST_MONDAY, 7, Set.of(where));
    }
  }

  private final List<Fault> faults;
  private final SplittableRandom random;
  private final TestDatabase database;
  private final Nl2Sql unrestricted;
  private final List<Nl2Sql> opened = new ArrayList<>();
  private final List<String> rides = new ArrayList<>();
  private final List<String> uses = new ArrayList<>();

  Bikes(Fault... faults) {
    this(TestEngine.SQLITE, 1, 16, faults);
  }

  Bikes(TestEngine engine, long seed, int weeks, Fault... faults) {
    this.faults = List.of(faults);
    this.random = new SplittableRandom(seed);
    this.database = engine.create();
    String date = engine == TestEngine.SQLITE ? "'%s'" : "DATE '%s'";
    LAST_MONDAY
        .minusWeeks(weeks - 1L)
        .datesUntil(TODAY)
        .forEach(day -> CITIES.forEach(city -> play(day, date.formatted(day), city)));
    List<String> stations = new ArrayList<>();
    for (int id = 0; id < STATIONS.size(); id++) {
      stations.add(
          "%s, '%s', '%s'".formatted(id, STATIONS.get(id).replace("'", "''"), CITIES.get(id / 3)));
    }
    database.execute(
        "CREATE TABLE stations(id INT, name VARCHAR(20), city VARCHAR(20))",
        "CREATE TABLE rides(id INT, ridden_on DATE, station_id INT, tariff VARCHAR(20), taken INT, paid DECIMAL(10,2), credited DECIMAL(10,2))",
        "CREATE TABLE app_use(id INT, used_on DATE, city VARCHAR(20), device VARCHAR(20), opened INT, scanned INT, unlocked INT)");
    database.insert("stations", stations).insert("rides", rides).insert("app_use", uses);
    unrestricted = nl2sql(builder -> {});
  }

  private void play(LocalDate day, String date, String city) {
    double weather = Math.exp(0.06 * random.nextGaussian());
    double working = 0;
    for (String device : List.of("android", "ios")) {
      double broken = factor(Lever.UNLOCKS, day, city, device);
      long opens = around(500 * weather);
      long scans = Math.round(opens * (0.6 + 0.02 * random.nextGaussian()));
      long unlocks = Math.round(scans * (0.8 + 0.02 * random.nextGaussian()) * broken);
      uses.add(
          "%s, %s, '%s', '%s', %s, %s, %s"
              .formatted(uses.size(), date, city, device, opens, scans, unlocks));
      working += broken / 2;
    }
    boolean weekend = day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
    for (int id = 3 * CITIES.indexOf(city); id < 3 * CITIES.indexOf(city) + 3; id++) {
      for (String tariff : List.of("commuter", "visitor")) {
        String[] row = {city, STATIONS.get(id), tariff};
        boolean visitor = tariff.equals("visitor");
        double usual = (visitor == weekend ? 100 : 25) * (1 + id % 3 * 0.4) * weather * working;
        long trips = around(usual * factor(Lever.TRIPS, day, row));
        double fares =
            trips
                * (visitor ? 4 : 2)
                * factor(Lever.PRICE, day, row)
                * (1 + 0.03 * random.nextGaussian());
        double credits = around(usual * 0.1 * factor(Lever.CREDITS, day, row));
        rides.add(
            "%s, %s, %s, '%s', %s, %s, %s"
                .formatted(rides.size(), date, id, tariff, trips, Math.round(fares), credits));
      }
    }
  }

  private long around(double mean) {
    return Math.max(0, Math.round(mean + Math.sqrt(mean) * random.nextGaussian()));
  }

  private double factor(Lever lever, LocalDate day, String... row) {
    return faults.stream()
        .filter(fault -> fault.lever() == lever && List.of(row).containsAll(fault.where()))
        .filter(
            fault ->
                !day.isBefore(fault.first()) && day.isBefore(fault.first().plusDays(fault.days())))
        .mapToDouble(Fault::factor)
        .reduce(1, (one, other) -> one * other);
  }

  static Path resource(String name) {
    try {
      return Path.of(requireNonNull(Bikes.class.getResource(name)).toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Opens it with no model. */
  Nl2Sql nl2sql(Consumer<Nl2SqlBuilder> settings) {
    Nl2SqlBuilder builder =
        Nl2Sql.builder()
            .jdbcUrl(database.url())
            .environment(Map.of())
            .knowledge(resource("bikes.yaml"))
            .clock(Clock.fixed(TODAY.atTime(9, 0).toInstant(ZoneOffset.UTC), ZoneOffset.UTC));
    settings.accept(builder);
    Nl2Sql nl2sql = builder.build();
    opened.add(nl2sql);
    return nl2sql;
  }

  AssistantBuilder builder() {
    return Assistant.builder(unrestricted);
  }

  /** The one whole number that a query gives. */
  long value(String sql) {
    Object cell = unrestricted.run(sql).result().orElseThrow().rows().get(0).get(0);
    return ((Number) requireNonNull(cell)).longValue();
  }

  Reply ask(String message) {
    return builder().build().reply(message);
  }

  static ReplyStep step(Reply reply, String name) {
    return reply.steps().stream()
        .filter(step -> step.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new AssertionError("No step " + name + " in: " + reply.text() + reply.problem()));
  }

  /** The conclusion's table, with several values of one finding joined by semicolons. */
  static Map<String, String> findings(Reply reply) {
    Map<String, String> findings = new HashMap<>();
    for (var row : step(reply, "conclusion").table().orElseThrow().rows()) {
      findings.merge(
          String.valueOf(row.get(0)),
          String.valueOf(row.get(1)),
          (one, other) -> one + "; " + other);
    }
    return findings;
  }

  @Override
  public void close() {
    opened.forEach(Nl2Sql::close);
    database.close();
  }
}
