package dev.nl2sql.it.checks;

import static dev.nl2sql.it.checks.Store.warnings;
import static dev.nl2sql.it.checks.StoreExtension.told;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What probes cost, and what they may see and show. */
class ProbesTest {
  private static final String MISSPELT = "SELECT id FROM customers WHERE city = 'rome'";
  private static final String CHEAPEST = "SELECT id FROM customers ORDER BY credit LIMIT 1";

  @RegisterExtension final StoreExtension store = new StoreExtension();

  @Test
  void keysAndTheResultSettleAnOrdinaryQueryWithoutAProbe() {
    store
        .open(store.builder())
        .run(
            "SELECT c.name, SUM(o.amount) FROM customers c JOIN orders o ON o.customer_id = c.id"
                + " WHERE o.status = 'paid' GROUP BY c.id");

    assertThat(store.executed).hasSize(1);
  }

  @Test
  void whatClearedASuspicionIsRememberedUntilARefresh() {
    Nl2Sql nl2sql = store.open(store.builder());

    nl2sql.run(CHEAPEST);
    assertThat(store.executed).hasSize(2);
    nl2sql.run(CHEAPEST);
    assertThat(store.executed).hasSize(3);

    store.database.execute("INSERT INTO customers(id) VALUES (5)");
    nl2sql.refresh();
    assertThat(warnings(nl2sql.run(CHEAPEST))).containsExactly("nulls_first");
  }

  @Test
  void whatConfirmedOneIsAskedAgain() {
    Nl2Sql nl2sql = store.open(store.builder());
    String sql = "SELECT id FROM customers WHERE city <> 'rome'";

    assertThat(warnings(nl2sql.run(sql))).containsExactly("unknown_value");
    store.database.execute("INSERT INTO customers(id, city) VALUES (5, 'rome')");
    assertThat(warnings(nl2sql.run(sql))).isEmpty();
  }

  @Test
  void aQueryGetsOnlySoManyProbes() {
    String branches =
        IntStream.range(0, 200)
            .mapToObj(
                i ->
                    "SELECT MAX(score) FROM customers WHERE city = 'x"
                        + i
                        + "' AND score > '"
                        + i
                        + "'")
            .collect(Collectors.joining(" UNION "));

    Answer answer = store.open(store.builder()).run(branches);

    assertThat(answer.warnings()).isNotEmpty();
    assertThat(store.executed).hasSizeLessThanOrEqualTo(25);
  }

  @Test
  void aProbeThatRunsOutOfTimeSaysNothingAndIsNotRepeated() {
    store.database.execute(
        "CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"
            + " SELECT c.city FROM n CROSS JOIN customers c");
    Nl2Sql nl2sql =
        store.open(store.builder().limits(Limits.defaults().withTimeout(Duration.ofSeconds(3))));
    String sql = "SELECT city FROM endless WHERE city <> 'Pariss' LIMIT 1";

    for (int run = 0; run < 2; run++) {
      Answer answer = nl2sql.run(sql);
      assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
      assertThat(answer.warnings()).isEmpty();
    }
    assertThat(store.executed).hasSize(3);
  }

  @Test
  void probesAndTheirMemoryKeepToEachUsersRows(@TempDir Path folder) throws IOException {
    Nl2Sql nl2sql =
        store.open(store.builder().policy(policy(folder, "{filter: \"city = :city\"}")));
    Session paris =
        nl2sql.forUser(User.named("p").withRole("sales").withAttribute("city", "Paris"));
    Session rome = nl2sql.forUser(User.named("r").withRole("sales").withAttribute("city", "Rome"));
    String others = "SELECT id FROM customers WHERE name <> 'Cy'";

    assertThat(rome.run(MISSPELT).toJson()).contains("'Rome'");
    assertThat(paris.run(MISSPELT).toJson())
        .contains("unknown_value")
        .doesNotContain("Rome", "Oslo");
    assertThat(warnings(rome.run(others))).isEmpty();
    assertThat(warnings(paris.run(others))).containsExactly("unknown_value");
  }

  @Test
  void maskedAndHiddenColumnsAreNeitherShownNorPointedTo(@TempDir Path folder) throws IOException {
    for (String rule : List.of("{mask: {city: \"'***'\"}}", "{hide: [city]}")) {
      Session user =
          store
              .open(store.builder().policy(policy(folder, rule)))
              .forUser(User.named("u").withRole("sales"));

      assertThat(user.run(MISSPELT).toJson()).doesNotContain("Rome");
      assertThat(user.run("SELECT id FROM customers WHERE name = 'Rome'").toJson())
          .contains("unknown_value")
          .doesNotContain("city");
    }
  }

  @Test
  void aSensitiveColumnsValuesAreNeverShown() {
    Knowledge sensitive =
        Knowledge.builder()
            .table(
                TableNotes.builder("customers")
                    .column(ColumnNotes.builder("city").sensitive(true).build())
                    .build())
            .build();
    Nl2Sql nl2sql = store.open(store.builder().knowledge(sensitive));

    assertThat(nl2sql.run(MISSPELT).warnings().get(0).detail())
        .isEqualTo("No row has customers.city = 'rome'.");
    assertThat(nl2sql.run("SELECT id FROM customers WHERE name = 'Rome'").toJson())
        .doesNotContain("city");
  }

  @Test
  void withoutSampleValuesTheModelLearnsOnlyHowToCompare() {
    ScriptedModel model =
        ScriptedModel.replying(MISSPELT, "SELECT id FROM customers WHERE LOWER(city) = 'rome'");

    Answer answer = store.builder().sampleValues(false).model(model).ask("who is in rome?");

    assertThat(told(model, 1)).contains("other case").doesNotContain("Rome", "Paris");
    assertThat(answer.result().orElseThrow().rows()).hasSize(1);
  }

  private static AccessPolicy policy(Path folder, String rule) throws IOException {
    String yaml = "version: 1\nroles: {sales: {tables: {customers: " + rule + "}}}";
    return AccessPolicy.load(Files.writeString(folder.resolve("policy.yaml"), yaml));
  }
}
