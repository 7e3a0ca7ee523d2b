package dev.nl2sql.cli.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleDatabaseTest {
  private static final LocalDate END = LocalDate.of(2025, 3, 15);

  @TempDir static Path cache;
  private static Connection shop;

  @BeforeAll
  static void generateTwoThatEndFortyDaysApart(@TempDir Path other) throws Exception {
    Files.createFile(cache.resolve("shop-v0-2025-03-01.sqlite"));
    Files.createFile(cache.resolve("shop-v2-2025-03-02.123.tmp"));
    Files.createFile(cache.resolve("shop-v2-2025-03-14.sqlite"));
    Files.createFile(cache.resolve("notes.txt"));
    Path file = new SampleDatabase(cache).endingOn(END, () -> {});
    Path later = new SampleDatabase(other).endingOn(END.plusDays(40), () -> {});
    shop = DriverManager.getConnection("jdbc:sqlite:" + file);
    try (Statement statement = shop.createStatement()) {
      statement.execute("ATTACH '" + later + "' AS later");
    }
  }

  @AfterAll
  static void disconnect() throws SQLException {
    shop.close();
  }

  @Test
  void sellsOnEveryDayOfTwoYearsThatEndOnTheGivenDate() throws SQLException {
    assertThat(
            number(
                "SELECT MIN(order_date) = '2023-03-15' AND MAX(order_date) = '2025-03-15' FROM orders"))
        .isOne();
    assertThat(number("SELECT COUNT(DISTINCT order_date) FROM orders")).isEqualTo(732);
    assertThat(number("SELECT MAX(refund_date) <= '2025-03-15' FROM refunds")).isOne();
    assertThat(number("SELECT (SELECT COUNT(*) FROM orders) + (SELECT COUNT(*) FROM order_items)"))
        .isBetween(100_000.0, 300_000.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "customers   | signup_date <= '2025-03-15'",
        "orders      | order_date BETWEEN '2023-06-01' AND '2024-12-15'",
        "order_items | id BETWEEN 23060100000 AND 24121599999",
        "refunds     | refund_date BETWEEN '2023-06-01' AND '2024-12-15'",
        "web_traffic | visit_date BETWEEN '2023-06-01' AND '2024-12-15'"
      })
  void keepsTheRowsBeforeItsIncidentsAsTheEndMoves(String table, String shared)
      throws SQLException {
    String now = "SELECT * FROM main." + table + " WHERE " + shared;
    String later = "SELECT * FROM later." + table + " WHERE " + shared;

    assertThat(count(now + " INTERSECT " + later))
        .isGreaterThan(1000)
        .isEqualTo(count(now))
        .isEqualTo(count(later));
  }

  @Test
  void agreesWithItself() throws SQLException {
    assertThat(count("SELECT * FROM pragma_foreign_key_check")).isZero();
    assertThat(number("SELECT SUM(total) FROM orders"))
        .isEqualTo(number("SELECT SUM(quantity * unit_price) FROM order_items"));
    assertThat(number("SELECT SUM(purchases) FROM web_traffic"))
        .isEqualTo(count("SELECT 1 FROM orders"));
    assertThat(
            count(
                "SELECT 1 FROM orders o JOIN customers c ON c.id = o.customer_id"
                    + " WHERE o.region <> c.region OR o.order_date < c.signup_date"))
        .isZero();
  }

  @Test
  void hasBusyWeekendsABusyDecemberAndGrowth() throws SQLException {
    assertThat(ratio("%w", "6", "2")).isBetween(1.3, 1.55);
    assertThat(ratio("%Y-%m", "2024-12", "2024-08")).isGreaterThan(1.25);
    assertThat(ratio("%Y-%m", "2025-01", "2024-01")).isBetween(1.1, 1.3);
  }

  @Test
  void isGeneratedOnceADayAndReplacesOlderOnes() {
    new SampleDatabase(cache).endingOn(END, () -> fail("Generated again"));

    assertThat(cache.toFile().list())
        .containsExactlyInAnyOrder(
            "shop-v2-2025-03-15.sqlite", "shop-v2-2025-03-14.sqlite", "notes.txt");
  }

  @Test
  void saysWhatToDoWhenTheFolderCannotBeWritten(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("file"));

    assertThatThrownBy(() -> new SampleDatabase(file.resolve("cache")).endingOn(END, () -> {}))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("XDG_CACHE_HOME");
  }

  private static double ratio(String period, String high, String low) throws SQLException {
    String orders = "SELECT 1 FROM orders WHERE strftime('" + period + "', order_date) = ";
    return count(orders + "'" + high + "'") / count(orders + "'" + low + "'");
  }

  private static double count(String query) throws SQLException {
    return number("SELECT COUNT(*) FROM (" + query + ")");
  }

  private static double number(String query) throws SQLException {
    try (Statement statement = shop.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      result.next();
      return result.getDouble(1);
    }
  }
}
