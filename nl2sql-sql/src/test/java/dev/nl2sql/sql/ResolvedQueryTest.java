package dev.nl2sql.sql;

import static dev.nl2sql.sql.Fixtures.CUSTOMERS;
import static dev.nl2sql.sql.Fixtures.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolvedQueryTest {
  private static ResolvedQuery resolve(String sql) {
    return Fixtures.resolve(Fixtures.guard(Dialect.postgresql()), sql);
  }

  @Test
  void tracesOutputsThroughSubqueriesAndUnions() {
    ResolvedQuery query =
        resolve(
            "WITH t(p, n) AS (SELECT trim(phone), id FROM customers UNION SELECT status, id FROM orders) "
                + "SELECT p AS contact, c.name, count(*) FROM t JOIN (SELECT * FROM customers) c ON c.id = n GROUP BY 1, 2");
    assertThat(query.outputs())
        .extracting(OutputColumn::name)
        .containsExactly("contact", "name", "count");
    assertThat(query.outputs().get(0).lineage())
        .containsExactly(new ColumnName(CUSTOMERS, "phone"), new ColumnName(ORDERS, "status"));
    assertThat(query.outputs().get(0).origin()).isEmpty();
    assertThat(query.outputs().get(1).origin()).contains(new ColumnName(CUSTOMERS, "name"));
    assertThat(query.tables()).containsExactly(CUSTOMERS, ORDERS);
    assertThat(query.functions()).containsExactly("trim", "count");
  }

  @Test
  void listsASharedColumnOnceInAStar() {
    assertThat(resolve("SELECT * FROM customers JOIN orders USING (region, id)").outputs())
        .extracting(OutputColumn::name)
        .containsExactly("region", "id", "name", "phone", "customer_id", "status", "amount", "day");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "true  | orders WHERE day >= '2025-01-01'",
        "true  | orders WHERE (id > 1 AND (CURRENT_DATE - 7 < day))",
        "true  | orders WHERE day = (SELECT max(day) FROM events)",
        "true  | customers c LEFT JOIN orders o ON o.day BETWEEN '2025-01-01' AND '2025-02-01'",
        "false | orders o LEFT JOIN customers c ON o.day > '2025-01-01'",
        "false | orders WHERE day > '2025-01-01' OR id = 1",
        "false | orders WHERE NOT day > '2025-01-01'",
        "false | orders WHERE day IS NOT NULL AND day <> '2025-01-01' AND day = day",
        "false | orders o WHERE day = (SELECT o.day)",
        "false | orders WHERE coalesce(day, '2025-01-01') = '2025-01-01'",
        "false | orders o WHERE EXISTS (SELECT 1 FROM events WHERE day > '2025-01-01')",
        "false | orders o WHERE NOT EXISTS (SELECT 1 FROM events WHERE o.day > '2025-01-01')",
        "false | orders a, orders b WHERE a.day > '2025-01-01'"
      })
  void tellsWhetherEveryReferenceIsReallyRestricted(boolean expected, String from) {
    assertThat(
            resolve("SELECT 1 FROM " + from).references().stream()
                .filter(reference -> reference.table().equals(ORDERS))
                .allMatch(reference -> reference.restricts("day")))
        .isEqualTo(expected);
  }

  @Test
  void describesJoinsAndLiterals() {
    ResolvedQuery query =
        resolve(
            "SELECT 1 FROM orders o JOIN customers c ON c.id = o.customer_id "
                + "WHERE -5 < amount AND extract(year FROM day) = 2025 AND (c.name IN ('a', 'b') OR day = DATE '2025-01-02')");
    assertThat(query.references().get(0).alias()).isEqualTo("o");
    assertThat(query.references().get(0).predicates())
        .map(ColumnPredicate::toString)
        .containsExactly(
            "public.orders.customer_id EQUAL public.customers.id",
            "public.orders.amount GREATER [-5]",
            "extract(public.orders.day) EQUAL [2025]");
    assertThat(query.comparisons())
        .map(ColumnPredicate::values)
        .contains(List.of("a", "b"), List.of(LocalDate.of(2025, 1, 2)));
  }

  @Test
  void fingerprintsIgnoreLayoutButNotValues() {
    String fingerprint = resolve("SELECT id FROM orders WHERE status = 'a'").fingerprint();
    assertThat(resolve("select id /* x */\nfrom orders where status='a';").fingerprint())
        .isEqualTo(fingerprint);
    assertThat(resolve("SELECT id FROM orders WHERE status = 'A'").fingerprint())
        .isNotEqualTo(fingerprint);
  }
}
