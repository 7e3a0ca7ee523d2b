package dev.nl2sql.assistant.workflow;

import static dev.nl2sql.assistant.workflow.Bikes.Fault.lastWeek;
import static dev.nl2sql.assistant.workflow.Bikes.LAST_MONDAY;
import static dev.nl2sql.assistant.workflow.Bikes.Lever.CREDITS;
import static dev.nl2sql.assistant.workflow.Bikes.Lever.PRICE;
import static dev.nl2sql.assistant.workflow.Bikes.Lever.TRIPS;
import static dev.nl2sql.assistant.workflow.Bikes.Lever.UNLOCKS;
import static dev.nl2sql.assistant.workflow.Bikes.findings;
import static dev.nl2sql.assistant.workflow.Bikes.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.workflow.Bikes.Fault;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BuiltInWorkflowsTest {
  private static final String WHY = "Why did fares drop last week?";

  private static Bikes quiet;
  private static Bikes closedStation;

  @BeforeAll
  static void open() {
    quiet = new Bikes();
    closedStation = new Bikes(lastWeek(TRIPS, 0.1, "O'Hara Park"));
  }

  @AfterAll
  static void close() {
    quiet.close();
    closedStation.close();
  }

  @Test
  void namesTheEntityWithItsEvidence() {
    Reply reply = closedStation.ask(WHY);

    long stored =
        closedStation.value(
            "SELECT fares FROM rentals WHERE station_name = 'O''Hara Park' AND ride_date BETWEEN DATE '2025-06-09' AND DATE '2025-06-15'");
    assertThat(reply.route()).isEqualTo(Route.ANALYSIS);
    assertThat(reply.text())
        .startsWith("The drop in fares comes from station \"O'Hara Park\".")
        .contains("came to " + stored, "began on Monday 9 Jun", "\nNext: ");
    assertThat(step(reply, "onset").arguments()).containsEntry("segment", "station=O'Hara Park");
    assertThat(step(reply, "drill_down").children())
        .isNotEmpty()
        .allMatch(query -> query.sql().isPresent());
    assertThat(reply.charts()).hasSize(3);
    assertThat(reply.suggestions())
        .isNotEmpty()
        .allSatisfy(
            next ->
                assertThat(closedStation.ask(next).status())
                    .as(next)
                    .isEqualTo(Reply.Status.ANSWERED));
  }

  @Test
  void saysThatNothingUnusualHappened() {
    assertThat(quiet.ask(WHY).text())
        .startsWith("Nothing unusual happened")
        .doesNotContain("Next:");
    assertThat(quiet.ask("上周车费为什么上升？").text()).startsWith("车费并没有上升，而是下降了。没有发生异常");
    assertThat(quiet.ask("Is anything unusual?").text()).startsWith("Nothing unusual shows");
  }

  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void followsTheFunnelToADimensionThatTheMetricLacks(TestEngine engine) {
    try (Bikes bikes = new Bikes(engine, 1, 9, lastWeek(UNLOCKS, 0.3, "Lyon", "ios"))) {
      Reply reply = bikes.ask("上周车费为什么下降？");

      assertThat(findings(reply))
          .containsEntry("segment", "city=Lyon, device=ios")
          .containsEntry("funnel_step", "unlocks");
      assertThat(reply.text()).startsWith("车费下降的原因在于城市“里昂”、设备“ios”：从扫码次数到开锁次数的转化减少。");
    }
  }

  @Test
  void findsTheDaysWithinThePeriod() {
    try (Bikes bikes =
        new Bikes(new Fault(TRIPS, 0.3, LAST_MONDAY.plusDays(1), 2, Set.of("Lyon")))) {
      assertThat(findings(bikes.ask(WHY)))
          .containsEntry("segment", "city=Lyon")
          .containsEntry("period", "2025-06-10 to 2025-06-11");
    }
  }

  @Test
  void looksBackForADropIfNoPeriodIsGiven() {
    try (Bikes bikes =
        new Bikes(new Fault(TRIPS, 0.3, LAST_MONDAY.minusWeeks(3), 7, Set.of("Porto")))) {
      assertThat(findings(bikes.ask("Why did fares drop?")))
          .containsEntry("segment", "city=Porto")
          .containsEntry("period", "2025-05-19 to 2025-05-25");
      assertThat(bikes.ask(WHY).text())
          .contains("Nothing unusual", "out of the ordinary: 19 May to 25 May");
    }
  }

  @Test
  void tellsAChangeOfPriceFromAChangeOfMix() {
    try (Bikes cheaper = new Bikes(lastWeek(PRICE, 0.7, "Lyon"));
        Bikes fewerVisitors = new Bikes(lastWeek(TRIPS, 0.4, "visitor"))) {
      assertThat(cheaper.ask(WHY).text())
          .startsWith("The drop in fares comes from city \"Lyon\", where fare per trip fell.");
      assertThat(fewerVisitors.ask("Why did fare per trip drop last week?").text())
          .contains("tariff \"visitor\", where the share of trips fell", "The mix changed");
    }
  }

  @Test
  void explainsADifferenceAndAnAverage() {
    try (Bikes bikes = new Bikes(lastWeek(CREDITS, 20, "Foz", "visitor"))) {
      assertThat(findings(bikes.ask("Why did net fares drop last week?")))
          .containsEntry("segment", "station=Foz, tariff=visitor")
          .containsEntry("component", "credits");
      assertThat(findings(bikes.ask("Why did mean credit rise last week?")))
          .containsEntry("segment", "station=Foz, tariff=visitor");
    }
  }

  @Test
  void isHonestAboutAShortHistory() {
    try (Bikes two = new Bikes(TestEngine.SQLITE, 2, 2, lastWeek(TRIPS, 0.4, "Porto"));
        Bikes four = new Bikes(TestEngine.SQLITE, 2, 4)) {
      assertThat(two.ask(WHY).text()).contains("city \"Porto\"", "too little history");
      assertThat(four.ask(WHY).text())
          .contains("Nothing unusual", "only a large change would show");
      assertThat(four.ask("Why did fares drop in 2019?").status()).isEqualTo(Reply.Status.REFUSED);
    }
  }

  @Test
  void seesOnlyTheAskersRows(@TempDir Path folder) throws IOException {
    Path policy =
        Files.writeString(
            folder.resolve("policy.yaml"),
            """
            version: 1
            roles:
              manager:
                tables:
                  stations: {filter: "city = :city"}
                  rides: {filter: "station_id IN (SELECT id FROM stations WHERE city = :city)"}
            """);
    Nl2Sql guarded = closedStation.nl2sql(builder -> builder.policy(AccessPolicy.load(policy)));
    Assistant assistant = Assistant.builder(guarded).build();
    User manager = User.named("mo").withRole("manager");

    Reply graz = assistant.forUser(manager.withAttribute("city", "Graz")).reply(WHY);
    Reply lyon = assistant.forUser(manager.withAttribute("city", "Lyon")).reply(WHY);

    assertThat(findings(graz)).containsEntry("segment", "station=O'Hara Park");
    assertThat(findings(lyon)).containsEntry("unusual", "false");
    assertThat(lyon.toJson()).doesNotContain("Hara", "Graz", "unlocks");
  }

  @Test
  void tellsApartEntitiesThatAMaskGivesOneName(@TempDir Path folder) throws IOException {
    Path policy =
        Files.writeString(
            folder.resolve("policy.yaml"),
            """
            version: 1
            roles:
              guest:
                tables:
                  stations: {mask: {name: "'***'"}}
                  rides: {}
            """);
    Nl2Sql guarded = closedStation.nl2sql(builder -> builder.policy(AccessPolicy.load(policy)));

    Reply reply =
        Assistant.builder(guarded).build().forUser(User.named("gus").withRole("guest")).reply(WHY);

    assertThat(findings(reply)).containsEntry("segment", "station=*** #8");
    assertThat(reply.toJson()).doesNotContain("Hara");
  }

  @Test
  void carriesMetricAndSegmentThroughAConversation() {
    Assistant assistant = closedStation.builder().build();

    Reply unusual = assistant.reply("Is anything unusual in trips?");
    Reply why = assistant.reply("Why did it drop last week?", unusual.dialogue());
    Reply lyon = assistant.reply("What about Lyon?", why.dialogue());
    Reply forecast = assistant.reply("What will it be next week?", lyon.dialogue());
    Reply related = assistant.reply("What moves with it?", forecast.dialogue());

    assertThat(unusual.text()).contains("O'Hara Park");
    assertThat(why.text()).startsWith("The drop in trips");
    assertThat(lyon.text()).contains("Nothing unusual happened: trips for city \"Lyon\"");
    assertThat(step(forecast, "forecast").arguments())
        .isEqualTo(
            Map.of(
                "metric", "trips", "period", "2025-06-23 to 2025-06-29", "segment", "city=Lyon"));
    // Three stations, at 4.2 times the 875 trips of the smallest.
    assertThat(step(forecast, "forecast").figures().get("expected"))
        .isNotNull()
        .satisfies(trips -> assertThat(trips.doubleValue()).isBetween(3_400.0, 4_000.0));
    assertThat(related.text()).contains("moved with fares", "opens (correlation");
  }

  @Test
  void saysWhichWordsItLeftOut() {
    Reply reply = quiet.ask("Why did trips fall at Foz last week after the strike?");

    assertThat(step(reply, "baseline").arguments()).containsEntry("segment", "station_name=Foz");
    assertThat(reply.text()).startsWith("Nothing in the data matches \"after, strike\"");
    assertThat(reply.warnings()).anyMatch(warning -> warning.message().contains("strike"));
  }

  @Test
  void remembersValuesThatNobodyDeclared() {
    Assistant assistant = quiet.builder().build();

    Reply foz = assistant.reply("Why did trips fall at Foz last week?");
    Reply park = assistant.reply("What about O'Hara Park?", foz.dialogue());
    Reply next = assistant.reply("What will it be next week?", park.dialogue());

    assertThat(step(park, "baseline").arguments())
        .containsEntry("period", "2025-06-09 to 2025-06-15")
        .containsEntry("segment", "station_name=O'Hara Park");
    assertThat(step(next, "forecast").arguments())
        .containsEntry("segment", "station_name=O'Hara Park");
  }

  @Test
  void noticesAWeekOfDaysThatAreEachALittleLow() {
    try (Bikes bikes = new Bikes(lastWeek(TRIPS, 0.75, "Porto"))) {
      assertThat(bikes.ask("Is anything unusual?").text()).contains("city \"Porto\"");
    }
  }

  @Test
  void usesTheApplicationsForecaster() {
    Assistant assistant =
        quiet
            .builder()
            .forecaster(
                "trips",
                request -> {
                  double[] hundreds = new double[request.horizon()];
                  Arrays.fill(hundreds, 100);
                  return Forecast.builder(request)
                      .expected(hundreds)
                      .interval(hundreds, hundreds)
                      .build();
                })
            .build();

    assertThat(assistant.reply("Forecast trips for next week").text()).contains("about 700.");
  }
}
