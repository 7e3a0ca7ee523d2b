package dev.nl2sql.it.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.knowledge.Join;
import dev.nl2sql.knowledge.Knowledge;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What each check finds, and what it leaves alone, on every engine. */
class FindingsTest {
  private record Case(String sql, List<String> warnings) {}

  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void eachQueryGetsItsWarningAndNoOther(TestEngine engine) throws IOException {
    Knowledge joins =
        engine == TestEngine.TRINO
            ? Knowledge.builder()
                .join(Join.of("orders.customer_id", "customers.id"))
                .join(Join.of("items.order_id", "orders.id"))
                .build()
            : Knowledge.empty();
    List<Case> cases = cases(engine.name().toLowerCase(Locale.ROOT));
    List<String> surprises = new ArrayList<>();
    try (TestDatabase database = Store.on(engine);
        Nl2Sql nl2sql =
            Nl2Sql.builder()
                .dataSource(database.dataSource())
                .environment(Map.of())
                .knowledge(joins)
                // Probes get a share of this, and a busy machine must not silence them.
                .limits(Limits.defaults().withTimeout(Duration.ofMinutes(10)))
                .build()) {
      for (Case next : cases) {
        Answer answer = nl2sql.run(next.sql());
        if (answer.problem().isPresent() || !Store.warnings(answer).equals(next.warnings())) {
          surprises.add(next + " gave " + answer.warnings() + answer.problem());
        }
      }
    }

    assertThat(cases).hasSizeGreaterThan(15);
    assertThat(surprises).isEmpty();
  }

  private static List<Case> cases(String engine) throws IOException {
    List<Case> cases = new ArrayList<>();
    Optional<List<String>> expected = Optional.empty();
    try (InputStream in = FindingsTest.class.getResourceAsStream("cases.txt")) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("[")) {
          String code = line.substring(1, line.indexOf(']'));
          String engines = line.substring(line.indexOf(']') + 1);
          boolean applies =
              engines.isBlank()
                  || engines.contains(engine)
                  || (engines.contains("keyed") && !engine.equals("trino"));
          expected =
              Optional.of(applies && !code.equals("none") ? List.of(code) : List.<String>of())
                  .filter(unused -> applies || engines.contains("else none"));
        } else if (!line.isBlank() && !line.startsWith("#")) {
          expected.ifPresent(warnings -> cases.add(new Case(line, warnings)));
        }
      }
    }
    return cases;
  }
}
