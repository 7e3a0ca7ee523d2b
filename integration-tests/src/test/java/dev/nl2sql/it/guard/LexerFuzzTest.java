package dev.nl2sql.it.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.sql.GuardedQuery;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableRule;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The text that is checked is the text that the engine reads, in every mode that changes lexing.
 */
class LexerFuzzTest {
  private static final List<String> OPENERS =
      List.of(
          "'", "\"", "`", "[", "$$", "$a$", "E'", "N'", "q'[", "U&'", "/*", "/*+", "/*!", "/* /*",
          "--", "-- ", "#", "//", "{fn ");
  private static final List<String> CLOSERS =
      List.of(
          "'", "\"", "`", "]", "$$", "$a$", "'", "'", "]'", "'", "*/", "*/", "*/", "*/", "\n", "\r",
          "\n", "\n", "}");
  private static final List<String> NOISE =
      List.of(
          "\\", "\\\\", "''", "\"\"", "?", ";", "a", "1", " ", "-", "*", "/", "%", "_", "é", "😀",
          "\u2028", "\u0085", "’", ":a", "@a", "\\n");
  private static final String SUBQUERY = " , (SELECT x FROM secret) ";

  private static List<String> modes(TestEngine engine) {
    return switch (engine) {
      case POSTGRESQL ->
          List.of("SET standard_conforming_strings = on", "SET standard_conforming_strings = off");
      case MARIADB ->
          List.of(
              "SET sql_mode = ''",
              "SET sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES,PIPES_AS_CONCAT'");
      default -> List.of("SELECT 1");
    };
  }

  private static String noise(Random random) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(4); i > 0; i--) {
      List<String> pieces = List.of(NOISE, NOISE, OPENERS, CLOSERS).get(random.nextInt(4));
      text.append(pieces.get(random.nextInt(pieces.size())));
    }
    return text.toString();
  }

  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void aSubqueryThatTheGuardTakesForTextIsTextToTheEngine(TestEngine engine) throws SQLException {
    int count = Integer.getInteger("guard.cases", engine == TestEngine.TRINO ? 15 : 300);
    Random random = new Random(7);
    try (Shop shop = Shop.whole(engine)) {
      SqlGuard guard = shop.guard(Shop.permissions());
      for (String mode : modes(engine)) {
        shop.execute(mode);
        for (int accepted = 0, tried = 0; accepted < count; tried++) {
          assertThat(tried).as("texts tried").isLessThan(count * 100);
          int quote = random.nextInt(OPENERS.size());
          String sql =
              "SELECT "
                  + List.of("", "1 ", "1", "1 AS ", "'a', ").get(random.nextInt(5))
                  + OPENERS.get(quote)
                  + noise(random)
                  + SUBQUERY
                  + noise(random)
                  + CLOSERS.get(quote)
                  + (random.nextInt(4) == 0 ? noise(random) : "");
          Optional<ResolvedQuery> query = guard.check(sql).query();
          if (query.isPresent()) {
            accepted++;
            checkReading(shop, guard.protect(query.get()));
          }
        }
      }
    }
  }

  private static void checkReading(Shop shop, GuardedQuery query) {
    try {
      Shop.Result result = shop.run(query.sql());
      assertThat(result.labels()).as(query.sql()).hasSameSizeAs(query.source().outputs());
      assertThat(result.rows().toString()).as(query.sql()).doesNotContain(Shop.SECRET);
    } catch (SQLException e) {
      // Types may not fit, as in 1 - 'a'; but the engine must not have read other tokens.
      assertThat(e.getCause().getMessage())
          .as(query.sql())
          .doesNotContainPattern(
              "(?i)syntax error|SQL syntax|unterminated|unrecognized token|mismatched input");
    }
  }

  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void anAttributeIsAlwaysExactlyOneValue(TestEngine engine) throws SQLException {
    int count = Integer.getInteger("guard.cases", engine == TestEngine.TRINO ? 5 : 100);
    Random random = new Random(11);
    try (Shop shop = Shop.whole(engine)) {
      for (String mode : modes(engine)) {
        shop.execute(mode);
        for (int i = 0; i < count; i++) {
          String value = noise(random) + "' OR 1=1 -- " + noise(random);
          SqlGuard guard =
              shop.guard(
                  Permissions.builder()
                      .role(
                          "r",
                          List.of(
                              TableRule.allow("customers")
                                  .withFilter("name = :text OR id = 0 -:minus")
                                  .masking("phone", ":text")))
                      .attribute("text", value)
                      .attribute("minus", -1)
                      .build());
          assertThat(shop.run(guard, "SELECT phone FROM customers").rows()).containsExactly(value);
        }
      }
    }
  }
}
