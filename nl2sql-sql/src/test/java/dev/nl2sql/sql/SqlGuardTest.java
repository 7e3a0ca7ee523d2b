package dev.nl2sql.sql;

import static dev.nl2sql.sql.Fixtures.executed;
import static dev.nl2sql.sql.Fixtures.guard;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlGuardTest {
  private final SqlGuard postgres = guard(Dialect.postgresql());

  private static List<String> verdicts() throws IOException {
    try (InputStream in = SqlGuardTest.class.getResourceAsStream("verdicts.sql")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .skip(1)
          .filter(line -> !line.isBlank())
          .toList();
    }
  }

  static List<Dialect> dialects() {
    return Fixtures.DIALECTS;
  }

  @ParameterizedTest
  @MethodSource("dialects")
  void givesEachQueryItsVerdict(Dialect dialect) throws IOException {
    SqlGuard guard = guard(dialect);
    SoftAssertions softly = new SoftAssertions();
    List<String> heading = List.of();
    for (String line : verdicts()) {
      if (line.startsWith("-- ")) {
        heading = List.of(line.split(":? ", -1));
      } else if (heading.contains("all") || heading.contains(dialect.name())) {
        CheckResult result = guard.check(line);
        String verdict =
            result.query().isPresent() ? "VALID" : result.violations().get(0).kind().name();
        softly.assertThat(verdict).as("%s: %s", line, result).isEqualTo(heading.get(1));
      }
    }
    softly.assertAll();
  }

  @ParameterizedTest
  @MethodSource("dialects")
  void damagedQueriesNeverThrowAndRebuiltOnesReadTheSame(Dialect dialect) throws IOException {
    SqlGuard guard = guard(dialect);
    SqlGuard restricted =
        guard.restrictedTo(
            Permissions.builder()
                .role(
                    "r",
                    List.of(
                        TableRule.allow("*"),
                        TableRule.allow("orders").withFilter("id > 1").masking("status", "'x'")))
                .build());
    List<List<String>> seeds =
        verdicts().stream()
            .map(line -> List.of(line.split("(?<=[ (),.])|(?=[(),.])", -1)))
            .toList();
    Random random = new Random(3);
    for (int i = 0; i < 2_000; i++) {
      List<String> pieces = new ArrayList<>(seeds.get(random.nextInt(seeds.size())));
      List<String> donor = seeds.get(random.nextInt(seeds.size()));
      pieces.add(random.nextInt(pieces.size()), donor.get(random.nextInt(donor.size())));
      pieces.remove(random.nextInt(pieces.size()));
      String sql = String.join("", pieces);
      restricted.check(sql).query().ifPresent(restricted::protect);
      guard
          .check(sql)
          .query()
          .ifPresent(
              query -> {
                String rebuilt = guard.protect(query).sql();
                if (!rebuilt.contains("nl2sql__") && !rebuilt.contains("_utf8mb4")) {
                  assertThat(Fixtures.resolve(guard, rebuilt).columns())
                      .as(sql)
                      .isEqualTo(query.columns());
                }
              });
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "SELECT * FROM ordres | There is no table ordres. Did you mean orders?",
        "SELECT (SELECT amuont FROM orders) FROM orders | no column amuont in orders. Did",
        "SELECT amuont FROM orders | There is no column amuont in orders. Did you mean amount?",
        "SELECT phone FROM orders | That column is in table customers.",
        "SELECT o.phone FROM orders o, customers c | write c.phone",
        "SELECT id FROM orders o, customers c | write o.id or c.id",
        "SELECT orders.id FROM orders o | is called o here",
        "SELECT * FROM ShopItem | Did you mean \"ShopItem\"?",
        "SELECT unitPrice FROM \"ShopItem\" | Did you mean \"unitPrice\"?",
        "SELECT * FROM item | Did you mean live.item or old.item?",
        "SELECT datetrunc('day', day) FROM orders | Did you mean date_trunc?"
      })
  void saysHowToMendAName(String sql, String advice) {
    assertThat(postgres.check(sql).violations())
        .singleElement()
        .satisfies(violation -> assertThat(violation.message()).contains(advice));
  }

  @Test
  void collectsFaultsWithTheirPositionsButNotThoseThatFollowFromOthers() {
    assertThat(
            postgres
                .check("SELECT o.nope, x.any, o.nope\nFROM orders o\n  JOIN missing x ON sleep(1)")
                .violations())
        .extracting(
            violation -> violation.kind() + " " + violation.line() + ":" + violation.column())
        .containsExactly("UNKNOWN_COLUMN 1:8", "UNKNOWN_TABLE 3:8", "FUNCTION_NOT_ALLOWED 3:21");
  }

  @Test
  void runsTheCheckedTokensWithoutCommentsOrHints() {
    assertThat(
            executed(
                guard(Dialect.mysql()),
                "SELECT /*+ SET_VAR(max_execution_time=0) */ COUNT (*), \"a\" -- x\n\n\nFROM Orders; # y"))
        .isEqualTo("SELECT COUNT(*), 'a' FROM `orders` Orders");
    assertThat(
            executed(
                postgres,
                "SELECT id*-1, $q$a\\'$q$, U&\"id\", user FROM (SELECT id, 1 AS u, 2 AS user FROM orders) t"))
        .isEqualTo(
            "SELECT id* -1, E'a\\\\''', U & \"id\", \"user\" FROM (SELECT id, 1 AS u, 2 AS \"user\" FROM orders) t");
  }

  @Test
  void spellsOutTheSchemaOfATableThatAnotherCouldShadow() {
    Catalog catalog = Catalog.of(postgres.catalog().tables(), List.of("public", "live"));
    assertThat(
            executed(
                SqlGuard.builder(Dialect.postgresql(), catalog).build(), "SELECT price FROM item"))
        .isEqualTo("SELECT price FROM \"live\".\"item\" item");
  }

  @Test
  void allowsFurtherFunctionsOnRequest() {
    SqlGuard guard =
        SqlGuard.builder(Dialect.postgresql(), postgres.catalog())
            .allowFunctions("Fiscal_Year", "geo.distance")
            .build();
    assertThat(
            Fixtures.resolve(guard, "SELECT fiscal_year(day), GEO.distance(1) FROM orders")
                .functions())
        .containsExactly("fiscal_year", "geo.distance");
    assertThat(guard.check("SELECT distance(1)").query()).isEmpty();
  }

  @Test
  void knowsWhatAnOldServerLacks() {
    Dialect old = Dialect.mysql().withVersion(5, 7);
    assertThat(
            guard(old)
                .check("WITH x AS (SELECT id FROM orders) SELECT * FROM x")
                .violations()
                .get(0)
                .message())
        .contains("MySQL 5.7");
    assertThat(old.writingRules()).anyMatch(rule -> rule.contains("no WITH"));
    assertThat(Dialect.mariadb().withVersion(10, 11).writingRules())
        .noneMatch(rule -> rule.contains("no WITH"));
  }

  @Test
  void refusesWhatIsPastItsLimits() {
    StringBuilder doubling = new StringBuilder("WITH t0 AS (SELECT * FROM orders)");
    for (int i = 1; i < 60; i++) {
      doubling.append(", t").append(i).append(" AS (SELECT *, * FROM t").append(i - 1).append(")");
    }
    for (String sql :
        List.of(
            "SELECT 1" + " ".repeat(100_000),
            "SELECT " + "(".repeat(1_000) + "1" + ")".repeat(1_000),
            "SELECT " + "NOT ".repeat(10_000) + "1",
            "SELECT " + "CASE WHEN ".repeat(5_000),
            "SELECT 1" + "+1-1".repeat(10_000),
            "SELECT 1" + "::int".repeat(10_000),
            "SELECT 1 FROM orders" + " CROSS JOIN odd".repeat(5_000),
            doubling + " SELECT 1")) {
      assertThat(postgres.check(sql).violations())
          .extracting(Violation::kind)
          .containsExactly(Violation.Kind.SQL_TOO_COMPLEX);
    }
  }

  @Test
  void acceptsLongAndDeepQueriesWithinThem() {
    for (String sql :
        List.of(
            "SELECT id FROM orders WHERE id = 0" + " OR id = 1".repeat(9_000),
            "SELECT id FROM orders WHERE id IN (0" + ",1".repeat(40_000) + ")",
            "SELECT 1" + " UNION SELECT id FROM orders".repeat(2_000),
            "SELECT * FROM (".repeat(90) + "SELECT 1" + ") t".repeat(90))) {
      assertThat(executed(postgres, sql)).isEqualTo(sql);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ;", "-- nothing", "SELECT 'a\0'", "SELECT '\ud800'"})
  void refusesEmptyAndMalformedText(String sql) {
    assertThat(postgres.check(sql).violations())
        .extracting(Violation::kind)
        .containsExactly(Violation.Kind.SYNTAX_ERROR);
  }
}
