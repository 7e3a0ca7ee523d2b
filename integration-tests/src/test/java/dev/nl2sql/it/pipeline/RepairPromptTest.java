package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.prompt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.Message;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the model is shown to help it write a query, and to mend one. */
class RepairPromptTest {
  private static final Pattern FENCED = Pattern.compile("(?s)```sql\n(.*?)\n```");
  private static final String FINE = "SELECT COUNT(*) FROM shops";

  @RegisterExtension final Shop shop = new Shop();

  @BeforeEach
  void tables() {
    shop.with(
        TestEngine.SQLITE,
        "CREATE TABLE shops(shop_id INT PRIMARY KEY, title TEXT, city TEXT, floor_area INT)",
        "CREATE TABLE staff(staff_id INT PRIMARY KEY, name TEXT, city TEXT, staff_age INT)",
        "CREATE TABLE shifts(shop_id INT REFERENCES shops, staff_id INT REFERENCES staff, hours INT)",
        "CREATE TABLE moves(origin INT REFERENCES shops, target INT REFERENCES shops, weight INT)",
        "INSERT INTO shops VALUES (1, 'Corner', 'Rome', 30), (2, 'Mall', 'Oslo', 90)",
        "INSERT INTO staff VALUES (7, 'Ann', 'Rome', 41)",
        "INSERT INTO shifts VALUES (1, 7, 8)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "SELECT AVG(age) FROM staff | SELECT AVG(staff_age) FROM staff",
        "SELECT h.name FROM staff s JOIN shifts h ON h.staff_id = s.staff_id"
            + " | SELECT s.name FROM staff s JOIN shifts h ON h.staff_id = s.staff_id",
        "SELECT staff_id FROM staff s JOIN shifts h ON h.staff_id = s.staff_id"
            + " | SELECT s.staff_id FROM staff s JOIN shifts h ON h.staff_id = s.staff_id",
        "SELECT s.name FROM staff s LEFT JOIN shifts h ON h.worker = s.id"
            + " | SELECT s.name FROM staff s LEFT JOIN shifts h ON s.staff_id = h.staff_id",
        "SELECT p.title FROM staff s JOIN shops p ON s.shop_id = p.shop_id"
            + " | SELECT p.title FROM staff s JOIN shifts ON s.staff_id = shifts.staff_id JOIN shops p ON shifts.shop_id = p.shop_id",
        "SELECT s.name FROM staff s JOIN shifts h ON h.shop_id = s.staff_id"
            + " | SELECT s.name FROM staff s JOIN shifts h ON s.staff_id = h.staff_id",
        "SELECT city AS home FROM staff WHERE title = 'it''s' ORDER BY home"
            + " | SELECT staff.city AS home FROM staff JOIN shifts ON staff.staff_id = shifts.staff_id"
            + " JOIN shops ON shifts.shop_id = shops.shop_id WHERE title = 'it''s' ORDER BY home",
        "SELECT name FROM staff s WHERE EXISTS (SELECT 1 FROM shops WHERE city = s.city AND area > staff_age)"
            + " | SELECT name FROM staff s WHERE EXISTS (SELECT 1 FROM shops WHERE city = s.city AND floor_area > staff_age)"
      })
  void offersTheQueryThatTheSchemaPointsTo(String written, String meant) {
    ScriptedModel model = ScriptedModel.replying(written, FINE);

    Answer answer = shop.fast(model).ask("Which ones?");

    assertThat(fenced(last(model, 1))).containsExactly(meant);
    assertThat(answer.sql()).as("only what the model writes is run").contains(FINE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT colour FROM staff",
        "SELECT title FROM moves",
        "SELECT city FROM shifts",
        "SELECT * FROM staff WHERE title = 'Mall'",
        "SELECT city FROM staff s JOIN shifts h ON h.staff_id = s.staff_id JOIN shops p ON p.shop_id = h.shop_id"
      })
  void offersNothingWhereThereIsNoWayOrSeveral(String written) {
    ScriptedModel model = ScriptedModel.replying(written, FINE);

    shop.fast(model).ask("Which ones?");

    assertThat(fenced(last(model, 1))).isEmpty();
  }

  @Test
  void neverLeadsThroughAHiddenTable(@TempDir Path folder) throws IOException {
    Path policy =
        Files.writeString(
            folder.resolve("policy.yaml"),
            "version: 1\nroles: {guest: {tables: {staff: {}, shops: {}}}}");
    ScriptedModel model = ScriptedModel.replying("SELECT title FROM staff", FINE);

    shop.open(shop.fast(model).policy(AccessPolicy.load(policy)))
        .forUser(User.named("gil").withRole("guest"))
        .ask("Where do people work?");

    assertThat(prompt(model, 1)).contains("There is no column title").doesNotContain("shifts");
  }

  @Test
  void aModelThatRepeatsItselfIsAskedAgainWithoutItsQuery() {
    ScriptedModel model =
        ScriptedModel.replying("SELECT colour FROM staff", "SELECT colour FROM staff", FINE);

    Answer answer = shop.fast(model).ask("Which ones?");

    assertThat(prompt(model, 2))
        .contains("There is no column colour")
        .doesNotContain("SELECT colour");
    assertThat(answer.sql()).contains(FINE);
  }

  @Test
  void everyWorkedExampleRunsWithoutAWarning() {
    ScriptedModel model = ScriptedModel.replying(FINE);
    Nl2Sql nl2sql = shop.open(shop.fast(model));

    nl2sql.ask("How many shops?");

    assertThat(fenced(model.requests().get(0).messages().get(0).text()))
        .hasSize(4)
        .allSatisfy(
            sql -> {
              Answer answer = nl2sql.run(sql);
              assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
              assertThat(answer.warnings()).isEmpty();
            });
  }

  @Test
  void samplesAreShownOnlyWhereAWordMayStandForAValue() {
    ScriptedModel model = ScriptedModel.replying(FINE, FINE);
    Nl2Sql nl2sql = shop.open(shop.fast(model));

    nl2sql.ask("What is the average floor area for each city?");
    nl2sql.ask("What is the floor area in the Norwegian city?");

    assertThat(prompt(model, 0)).doesNotContain("'Oslo'");
    assertThat(prompt(model, 1)).contains("'Oslo'");
  }

  private static String last(ScriptedModel model, int call) {
    List<Message> messages = model.requests().get(call).messages();
    return messages.get(messages.size() - 1).text();
  }

  private static List<String> fenced(String text) {
    return FENCED.matcher(text).results().map(found -> found.group(1)).toList();
  }
}
