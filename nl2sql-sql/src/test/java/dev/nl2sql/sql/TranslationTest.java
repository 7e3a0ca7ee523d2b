package dev.nl2sql.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is not translated, and why. The integration tests show what translations mean. */
class TranslationTest {
  private final SqlGuard guard = Fixtures.guard(Dialect.postgresql());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT to_char(day, 'YYYY') FROM orders                           | TO_CHAR
          SELECT pg_sleep(1)                                                | PG_SLEEP
          SELECT DISTINCT ON (region) id FROM orders                        | DISTINCT ON
          SELECT id FROM orders QUALIFY RANK() OVER (ORDER BY id) = 1       | QUALIFY
          SELECT id FROM orders ORDER BY id FETCH FIRST 1 ROW WITH TIES     | WITH TIES
          SELECT id FROM orders FETCH FIRST 5 PERCENT ROWS ONLY             | PERCENT
          SELECT id FROM orders TABLESAMPLE SYSTEM (5)                      | TABLESAMPLE
          SELECT LAG(id) IGNORE NULLS OVER (ORDER BY id) FROM orders        | IGNORE NULLS
          SELECT TRY_CAST(status AS INTEGER) FROM orders                    | TRY_CAST
          SELECT CAST(day AS TIMESTAMP WITH TIME ZONE) FROM orders          | TIME ZONE
          SELECT day AT TIME ZONE 'UTC' FROM orders                         | TIME ZONE
          SELECT CAST(status AS JSONB) FROM orders                          | JSONB
          SELECT status COLLATE nocase FROM orders                          | COLLATE
          SELECT id FROM orders WHERE status SIMILAR TO 'a'                 | SIMILAR
          SELECT id ^ 2 FROM orders                                         | ^
          SELECT region FROM orders GROUP BY ALL                            | ALL
          SELECT id FROM orders UNION BY NAME SELECT id FROM customers      | BY NAME
          SELECT SUM(id) OVER (ORDER BY id RANGE 2 PRECEDING) FROM orders   | RANGE
          SELECT SUM(id) OVER (ORDER BY id GROUPS 2 PRECEDING) FROM orders  | GROUPS
          SELECT COUNT(DISTINCT id, region) FROM orders                     | 2 arguments
          SELECT SUBSTR(status, -1) FROM orders                             | below 1
          SELECT TRIM('ab' FROM status) FROM orders                         | one character
          SELECT status + 1 FROM orders                                     | Text cannot be added
          SELECT day * 2 FROM orders                                        | no number
          SELECT day + INTERVAL '1 day 2 hours' FROM orders                 | one unit
          SELECT day + INTERVAL '1.5' DAY FROM orders                       | whole number
          SELECT DATE '2025-02-30'                                          | no date
          SELECT DATE '9999-12-31' + INTERVAL '999999999' YEAR              | too long
          SELECT DATE_TRUNC('decade', day) FROM orders                      | DECADE
          SELECT EXTRACT(EPOCH FROM day) FROM orders                        | EPOCH
          SELECT id FROM orders LIMIT -1                                    | negative
          SELECT * FROM generate_series(1, 3)                               | function
          """)
  void whatIsNotPortableIsNamedEvenIfTheEngineHasIt(String sql, String cause) {
    Translation translation = guard.translate(sql);

    assertThat(translation.sql()).isEmpty();
    assertThat(translation.isBeyondDialect()).isFalse();
    assertThat(translation.violations())
        .singleElement()
        .satisfies(
            violation -> {
              assertThat(violation.kind()).isEqualTo(Violation.Kind.UNSUPPORTED_SQL);
              assertThat(violation.message()).contains(cause);
            });
  }

  @Test
  void aViolationPointsIntoThePortableText() {
    Violation violation =
        guard.translate("SELECT id,\n  1 + age(day)\nFROM orders").violations().get(0);

    assertThat(List.of(violation.line(), violation.column())).containsExactly(2, 7);
  }

  @Test
  void hiddenNamesAreUnknown() {
    SqlGuard restricted =
        guard.restrictedTo(
            Permissions.builder()
                .role("sales", List.of(TableRule.allow("customers").hiding("phone")))
                .build());

    assertThat(kinds(restricted.translate("SELECT phone FROM customers")))
        .containsExactly(Violation.Kind.UNKNOWN_COLUMN);
    assertThat(kinds(restricted.translate("SELECT 1 FROM orders")))
        .containsExactly(Violation.Kind.UNKNOWN_TABLE);
    assertThat(restricted.translate("SELECT * FROM customers a JOIN customers b USING (id)").sql())
        .get()
        .asString()
        .contains("region")
        .doesNotContain("phone");
  }

  @Test
  void namesAreSpelledAsTheEngineStoresThem() {
    assertThat(guard.translate("select UNITPRICE from shopitem").sql())
        .contains("SELECT \"unitPrice\"\nFROM \"ShopItem\"");
    assertThat(guard.translate("SELECT live.item.price, b.note FROM live.item, OLD.item b").sql())
        .contains("SELECT item.price, b.note\nFROM live.item, old.item b");
  }

  @Test
  void namesThatDifferOnlyInCaseAreNotGuessedAt() {
    Catalog catalog =
        Catalog.of(
            List.of(
                Table.builder(new TableName("", "t")).column("a", "int").column("A", "int").build(),
                Table.builder(new TableName("", "u")).column("a", "int").build(),
                Table.builder(new TableName("", "U")).column("a", "int").build()));
    SqlGuard twins = SqlGuard.builder(Dialect.postgresql(), catalog).build();

    for (String sql : List.of("SELECT \"A\" FROM t", "SELECT t.\"A\" FROM t")) {
      assertThat(twins.translate(sql).sql()).as(sql).isEmpty();
    }
    assertThat(twins.translate("SELECT a FROM \"U\"").sql()).contains("SELECT a\nFROM \"U\"");
  }

  @Test
  void anOldServerGetsAnotherFormOrARefusal() {
    SqlGuard old = Fixtures.guard(Dialect.sqlite().withVersion(3, 28));
    String fullJoin = "SELECT 1 FROM orders FULL JOIN customers USING (id)";

    assertThat(old.translate("SELECT COUNT(*) FILTER (WHERE id > 1) FROM orders").sql())
        .get()
        .asString()
        .contains("COUNT(CASE WHEN id > 1 THEN 1 END)");
    assertThat(old.translate(fullJoin).isBeyondDialect()).isTrue();
    assertThat(Fixtures.guard(Dialect.sqlite().withVersion(3, 39)).translate(fullJoin).sql())
        .isPresent();
  }

  @Test
  void aDialectDeclaresItsOwnForms() {
    Dialect dialect =
        Dialect.postgresql().toBuilder()
            .functions(List.of("len"))
            .translations("char_length(any) = LEN({0}) - 1")
            .build();

    assertThat(Fixtures.guard(dialect).translate("SELECT 2 * LENGTH('a')").sql())
        .contains("SELECT 2 * (LEN('a') - 1)");
    for (String line :
        List.of("length(any) = LEN({0})", "abs(any) = ABS({1})", "abs(any) = ABS({0}", "abs")) {
      assertThatIllegalArgumentException()
          .as(line)
          .isThrownBy(() -> dialect.toBuilder().translations(line));
    }
  }

  @Test
  void theApplicationsOwnFunctionsArePassedOn() {
    SqlGuard own =
        SqlGuard.builder(guard.dialect(), guard.catalog()).allowFunctions("fiscal_year").build();

    assertThat(own.translate("SELECT fiscal_year(day) FROM orders").sql())
        .get()
        .asString()
        .contains("fiscal_year(");
  }

  @Test
  void aTranslationCannotGrowWithoutBound() {
    String sql =
        "SELECT " + "GREATEST(id, ".repeat(25) + "amount" + ")".repeat(25) + " FROM orders";

    assertThat(kinds(guard.translate(sql))).containsExactly(Violation.Kind.SQL_TOO_COMPLEX);
  }

  @Test
  void noTextMakesItThrow() {
    List<String> words =
        List.of(
            ("WITH RECURSIVE w ( a , b ) AS ( SELECT id , day FROM orders UNION ALL SELECT * FROM ( VALUES ( 1 , DATE '2025-01-01' ) ) v ) "
                    + "SELECT DISTINCT w.a / 2 AS x , TRIM ( BOTH 'x' FROM name ) , LAG ( a , 1 ) OVER ( ORDER BY b DESC ROWS 1 PRECEDING ) , "
                    + "COUNT ( * ) FILTER ( WHERE b + INTERVAL '1' DAY > CURRENT_DATE ) , CAST ( a AS DECIMAL ( 5 , 2 ) ) FROM w LEFT JOIN customers c ON a = c.id "
                    + "WHERE a IN ( SELECT id FROM orders LIMIT 1 ) AND name LIKE 'a' GROUP BY 1 , name HAVING x BETWEEN 1 AND 2 ORDER BY 2 LIMIT 3")
                .split(" ", -1));
    List<SqlGuard> guards = Fixtures.DIALECTS.stream().map(Fixtures::guard).toList();
    Random random = new Random(20_255);
    int translated = 0;
    for (int i = 0; i < Integer.getInteger("translation.cases", 3_000); i++) {
      List<String> changed = new ArrayList<>(words);
      int from = random.nextInt(words.size());
      changed.subList(from, Math.min(words.size(), from + random.nextInt(4))).clear();
      if (random.nextBoolean()) {
        changed.add(from, words.get(random.nextInt(words.size())));
      }
      Translation translation = guards.get(i % guards.size()).translate(String.join(" ", changed));
      assertThat(translation.sql().isPresent()).isEqualTo(translation.violations().isEmpty());
      translated += translation.sql().isPresent() ? 1 : 0;
    }
    assertThat(translated).isGreaterThan(100);
  }

  private static List<Violation.Kind> kinds(Translation translation) {
    return translation.violations().stream().map(Violation::kind).toList();
  }
}
