package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.Budget;
import dev.nl2sql.Effort;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.TableRule;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Masking must neither let a value through by a side door, nor spoil a question. */
class MaskingTest extends WatchedModel {
  @Test
  void aNumberAtTheStartOfACellsLineIsMasked() {
    shop.database()
        .execute(
            "CREATE TABLE notes(body TEXT)",
            "INSERT INTO notes VALUES ('Call' || char(10) || '13812345678' || char(9) || 'GB82WEST12345698765432')");
    sql = prompt -> "SELECT body FROM notes";

    builder(Knowledge.empty()).ask("Show the notes");

    assertThat(all()).contains("Call\\nPiiPhone").doesNotContain("13812345678", "GB82");
  }

  @Test
  void aCheckDoesNotQuoteHalfOfAValue() {
    shop.database()
        .execute(
            "CREATE TABLE notes(body TEXT)",
            "INSERT INTO notes VALUES ('" + "word ".repeat(17) + "4111 1111 1111 1111 end')",
            "INSERT INTO notes VALUES ('x ray'), ('yacht'), ('zebra')");
    sql = prompt -> "SELECT body FROM notes WHERE body = 'other'";

    builder(Knowledge.empty()).effort(Effort.FAST).ask("Show the other notes");

    assertThat(all()).contains("values include 'word").doesNotContain("4111");
  }

  @Test
  void aWordOfAValueIsNotQuotedAsAMatchInAnotherColumn() {
    shop.database().execute(PEOPLE).execute("UPDATE people SET city = 'Plimsol' WHERE id = 3");

    builder().ask("Does Vexa Plimsoll live in Oslo?");

    assertThat(all()).contains("\"Oslo\": ").doesNotContainIgnoringCase("Plimsoll");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Vexa  Plimsoll",
        "Vexa\nPlimsoll",
        "Vexa\u00a0Plimsoll",
        "Zorn O’Quill",
        "émile ćwik"
      })
  void aValueIsFoundHoweverAKeyboardSpellsIt(String typed) {
    shop.database()
        .execute(PEOPLE)
        .execute("INSERT INTO people VALUES (4, 'Émile Ćwik', 1, 'Rome')");
    sql = prompt -> "SELECT COUNT(*) FROM people WHERE who = '?'";

    assertThat(number(builder().ask("Is " + typed + " known?"))).isEqualTo(1);
    assertThat(all().toLowerCase(Locale.ROOT)).doesNotContain("plimsoll", "quill", "ćwik");
  }

  @Test
  void aValueIsFoundInSqlThatTheSessionsModelIsShown() {
    shop.database().execute(PEOPLE);

    shop.open(builder())
        .model()
        .orElseThrow()
        .complete(
            ModelRequest.builder().message(Message.user("Explain who = 'Zorn O''Quill'")).build());

    assertThat(all()).contains("Explain").doesNotContain("Quill");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT city FROM people UNION ALL SELECT who FROM people ORDER BY 1 DESC",
        "SELECT (SELECT MAX(who) FROM people WHERE id < 3)",
        "SELECT x FROM (SELECT * FROM people) p(i, x, b, c)",
        "SELECT STRING_AGG(who, ',') FROM people",
        "SELECT LAG(who) OVER (ORDER BY id) FROM people",
        "SELECT w FROM people, UNNEST(STRING_TO_ARRAY(who, ' ')) w",
        "SELECT v FROM people, LATERAL (VALUES (who)) x(v)",
        "SELECT who FROM (SELECT city AS who FROM people WHERE id = 1) c FULL JOIN people USING (who)",
        "WITH RECURSIVE r(n, a, b) AS (SELECT 1, 'x'::text, 'y'::text UNION ALL SELECT n + 1, b, who::text FROM r JOIN people ON id = n) SELECT a FROM r",
        "SELECT TO_JSON(p) FROM people p",
        "SELECT CAST((SELECT who FROM people WHERE id = 1) AS INT)"
      })
  void cellsAreMaskedHoweverTheyAreComputed(String query) {
    shop.with(TestEngine.POSTGRESQL, PEOPLE);
    sql = prompt -> query;

    builder().ask("Show them");

    assertThat(all()).doesNotContain("Zorn", "Vexa");
  }

  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void noEnginesErrorQuotesAValue(TestEngine engine) {
    shop.with(engine, PEOPLE);
    sql =
        prompt ->
            "SELECT ABS((SELECT badge FROM people WHERE id = 1) * 9223372036854775807), CAST((SELECT who FROM people WHERE id = 1) AS INT)";

    builder().ask("Show them");

    assertThat(all()).doesNotContain("Zorn", "7350921");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Compare 2021 2022 2023 2024",
        "Top 100 2023-2024",
        "Max price in the West",
        "Who has badge numbers above 50000",
        "Which unit is the dearest"
      })
  void everydayQuestionsStayWhole(String question) {
    shop.database()
        .execute(PEOPLE)
        .execute(
            "CREATE TABLE goods(unit_cost INT)",
            "INSERT INTO people(who, badge) VALUES ('Max', 50000), ('Price', 1), ('West', 1), ('Unit', 1)");

    builder().ask(question);

    assertThat(all()).contains("Question: " + question, "unit_cost").doesNotContain("Pii");
  }

  @Test
  void aPlaceholderDoesNotRunIntoTheYearAfterIt() {
    shop.database().execute(PEOPLE);

    builder().ask("欧阳锋芒2024年的订单");

    assertThat(all()).containsPattern("PiiValue\\d{6} 2024年");
  }

  @Test
  void theModelIsToldThatAValueIsANumber() {
    shop.database().execute(PEOPLE);

    builder().ask("Whose badge is above 7350921?");

    assertThat(all()).contains("above PiiNumber");
  }

  @ParameterizedTest
  @ValueSource(strings = {"?", "\"?\"", "?_count", "\"Count of ?\""})
  void aColumnThatIsNamedAfterAValueShowsTheValue(String alias) {
    shop.with(TestEngine.POSTGRESQL, PEOPLE);
    sql =
        prompt ->
            "SELECT COUNT(*) AS %1$s FROM people WHERE who = '?' ORDER BY %1$s".formatted(alias);

    Answer answer = builder().ask("Count Zorn O'Quill");

    assertThat(number(answer)).isEqualTo(1);
    assertThat(answer.result().orElseThrow().columns().get(0).name()).contains("Zorn O'Quill");
    assertThat(all()).doesNotContain("Quill");
  }

  @Test
  void sqlThatIsRefusedShowsTheRealValue() {
    sql = prompt -> "```sql\nDELETE FROM customers WHERE name = '?'\n```";

    Answer answer = builder(Knowledge.empty()).ask("Remove ann@example.org");

    assertThat(answer.sql().orElseThrow()).endsWith("'ann@example.org'");
  }

  @Test
  void aPlaceholderThatWasMiscopiedIsRepairedAndNeverRun() {
    sql =
        prompt ->
            prompt.contains("copy each one exactly") ? "SELECT '?'" : "SELECT 'PiiEmail00123'";

    Answer answer = builder(Knowledge.empty()).ask("Echo ann@example.org");

    assertThat(answer.result().orElseThrow().scalar()).isEqualTo("ann@example.org");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hidden", "NULL", "'***'", "SUBSTR(who, 1, 1)", "no table"})
  void aColumnThatThePolicyWithholdsFailsNoQuestion(String how) {
    shop.on(TestEngine.POSTGRESQL).execute(PEOPLE);
    TableRule people = TableRule.allow("people");
    List<TableRule> rules =
        switch (how) {
          case "no table" -> List.of(TableRule.allow("orders"));
          case "hidden" -> List.of(TableRule.allow("orders"), people.hiding("who"));
          default -> List.of(TableRule.allow("orders"), people.masking("who", how));
        };

    Answer answer =
        builder()
            .policy(user -> Permissions.builder().role("r", rules).build())
            .ask("Count the orders");

    assertThat(number(answer)).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          POSTGRESQL | BYTEA        | 'ab'
          POSTGRESQL | JSON         | '{"a": 1}'
          POSTGRESQL | TEXT[]       | '{a,b}'
          POSTGRESQL | POINT        | '(1,2)'
          H2         | BLOB         | X'ff00fe'
          H2         | INT ARRAY    | ARRAY[1, 2]
          H2         | CLOB         | 'text'
          SQLITE     | BLOB         | X'ff00fe'
          MARIADB    | BLOB         | X'ff00fe'
          MARIADB    | POINT        | POINT(1, 2)
          MARIADB    | VARCHAR(9) CHARACTER SET latin1 | 'text'
          MARIADB    | VARCHAR(9) COLLATE utf8mb4_bin | 'text'
          """)
  void aColumnOfAnOddTypeFailsNoQuestion(TestEngine engine, String type, String value) {
    shop.with(
        engine,
        "CREATE TABLE people(who " + type + ", badge INT)",
        "INSERT INTO people VALUES (" + value + ", 1)");
    sql = prompt -> "SELECT COUNT(*) FROM people";

    assertThat(number(builder().ask("多少人? 🙂"))).isEqualTo(1);
  }

  @Test
  void aValueIsFoundInAColumnWhoseCharacterSetCannotHoldTheQuestion() {
    shop.with(
        TestEngine.MARIADB,
        "CREATE TABLE people(who VARCHAR(20) CHARACTER SET latin1, badge INT)",
        "INSERT INTO people VALUES ('Vexa Plimsoll', 1)");
    sql = prompt -> "SELECT COUNT(*) FROM people WHERE who = '?'";

    assertThat(number(builder().ask("有几个vexa plimsoll？"))).isEqualTo(1);
    assertThat(all()).doesNotContainIgnoringCase("vexa");
  }

  @Test
  @Timeout(20)
  void theDeadlineStopsTheSearchOfARequestToTheSessionsModel() {
    shop.with(
        TestEngine.POSTGRESQL,
        "CREATE VIEW people AS SELECT pg_sleep(60)::text AS who, 1 AS badge");
    LanguageModel model =
        shop.open(builder().budget(Budget.defaults().withDeadline(Duration.ofMillis(300))))
            .model()
            .orElseThrow();

    assertThatThrownBy(
            () -> model.complete(ModelRequest.builder().message(Message.user("Hello")).build()))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("cancelled");
    assertThat(sent).isEmpty();
  }

  @Test
  void aQuestionWithHalfACharacterIsStillSearched() {
    shop.database().execute(PEOPLE);

    assertThat(number(builder().ask("Orders of Vexa Plimsoll \ud83d"))).isEqualTo(4);
    assertThat(all()).doesNotContain("Vexa");
  }
}
