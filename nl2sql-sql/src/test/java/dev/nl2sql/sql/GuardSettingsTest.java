package dev.nl2sql.sql;

import static dev.nl2sql.sql.Fixtures.catalog;
import static dev.nl2sql.sql.Fixtures.guard;
import static dev.nl2sql.sql.Fixtures.resolve;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.sql.internal.syntax.Parser;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuardSettingsTest {
  private static final Dialect POSTGRES = Dialect.postgresql();

  private final SqlGuard.Builder builder = SqlGuard.builder(POSTGRES, catalog(POSTGRES));

  @Test
  void aTextMayBeAsLongAsTheLimitAndNoLonger() {
    SqlGuard guard = builder.maxLength("SELECT 1".length()).build();

    assertThat(kinds(guard, "SELECT 1")).isEmpty();
    assertThat(kinds(guard, "SELECT 10")).containsExactly(Violation.Kind.SQL_TOO_COMPLEX);
  }

  @Test
  void aQueryUnderARaisedLimitOnNestingCanBeReadAgain() {
    String deep = "SELECT " + "(".repeat(120) + "1" + ")".repeat(120);
    assertThat(kinds(builder.build(), deep)).containsExactly(Violation.Kind.SQL_TOO_COMPLEX);

    ResolvedQuery query = resolve(builder.maxNesting(200).build(), deep);

    assertThat(query.dialect()).isSameAs(POSTGRES);
    assertThat(Parser.accepted(query.sql(), query.dialect()).source()).isEqualTo(deep);
  }

  @Test
  void aDerivedDialectRefusesWhatItLacks() {
    Dialect plain = POSTGRES.toBuilder().without(SqlFeature.CAST_OPERATOR).build();

    assertThat(kinds(guard(POSTGRES), "SELECT id::text FROM orders")).isEmpty();
    assertThat(kinds(guard(plain), "SELECT id::text FROM orders")).isNotEmpty();
  }

  @Test
  void eachReferenceToATableHasItsOwnColumns() {
    ResolvedQuery query =
        resolve(builder.build(), "SELECT a.amount FROM orders a, orders b WHERE b.id = 1");

    assertThat(query.references())
        .extracting(TableReference::columns)
        .containsExactly(List.of("amount"), List.of("id"));
  }

  private static List<Violation.Kind> kinds(SqlGuard guard, String sql) {
    return guard.check(sql).violations().stream().map(Violation::kind).toList();
  }
}
