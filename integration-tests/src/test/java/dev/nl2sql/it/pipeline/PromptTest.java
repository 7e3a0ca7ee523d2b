package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.prompt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Question;
import dev.nl2sql.generation.Prompt;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PromptTest {
  @RegisterExtension final Shop shop = new Shop();
  private final ScriptedModel model = ScriptedModel.replying(COUNT, COUNT);

  @Test
  void thePromptCarriesServerTimeLanguageValuesAndRules() {
    Nl2Sql nl2sql =
        shop.open(
            shop.fast(model)
                .clock(Clock.fixed(Instant.parse("2025-03-14T20:00:00Z"), ZoneOffset.UTC))
                .sqlRule("Amounts are in euros."));

    nl2sql.ask(
        Question.of("上个月的收入是多少？")
            .withZone(ZoneId.of("Asia/Shanghai"))
            .withInstruction("Round to tens.")
            .withPlan("Filter, then sum."));

    List<Message> messages = model.requests().get(0).messages();
    assertThat(messages.get(0).text())
        .contains("SQLite 3.", "Chinese", "Amounts are in euros.", "REFERENCES customers(id)")
        .doesNotContain("2025-03-15");
    assertThat(messages.get(1).text())
        .contains(
            "Saturday 2025-03-15 04:00 (Asia/Shanghai)",
            "Round to tens.",
            "Filter, then sum.",
            "'paid'");
  }

  @Test
  void findingsThatOnlyRestateTheQuestionAreLeftOut() {
    ScriptedModel balanced =
        ScriptedModel.replying(
            "{\"status\": \"clear\", \"metrics\": [\"number of orders\"]}", COUNT, OK);

    shop.builder().model(balanced).ask("How many orders are there?");

    assertThat(prompt(balanced, 1)).doesNotContain("number of orders");
  }

  @Test
  void conditionsAndPeriodsThatTheModelMadeUpAreLeftOut() {
    ScriptedModel balanced =
        ScriptedModel.replying(
            "{\"status\": \"clear\", \"filters\": [\"big spenders\"], \"timeWords\": \"placed\", \"from\": \"2019-05-06\"}",
            COUNT,
            OK);

    shop.builder().model(balanced).ask("How many orders were placed?");

    assertThat(balanced.requests().get(0).jsonSchema().orElseThrow()).doesNotContain("timeWords");
    assertThat(prompt(balanced, 1)).doesNotContain("big spenders", "2019-05-06");
  }

  @Test
  void whatIntentAnalysisFoundReachesGeneration() {
    ScriptedModel balanced =
        ScriptedModel.replying(
            "{\"status\": \"clear\", \"metrics\": [\"revenue\"], \"dimensions\": \"by region\", \"filters\": [\"only paid\"], \"timeWords\": \"february\", \"from\": \"2025-02-01\", \"to\": \"soon\", \"zone\": \"Asia/Tokyo\"}",
            COUNT,
            OK);

    shop.builder()
        .model(balanced)
        .knowledge(
            Knowledge.builder()
                .term(
                    Term.builder("go")
                        .definition("Revenue by region, of paid orders")
                        .alwaysOn(true)
                        .build())
                .build())
        .ask("How did February go?");

    assertThat(prompt(balanced, 1))
        .contains("revenue", "by region", "only paid", "from 2025-02-01", "Asia/Tokyo");
    assertThat(balanced.requests())
        .filteredOn(ModelRequest::wantsJson)
        .hasSize(2)
        .allSatisfy(request -> assertThat(request.messages().get(0).text()).contains("JSON"));
  }

  @Test
  void aPeriodThatNobodyNamedIsDropped() {
    ScriptedModel balanced =
        ScriptedModel.replying(
            "{\"status\": \"clear\", \"timeWords\": \"today\", \"from\": \"2019-05-06\"}",
            COUNT,
            OK);

    shop.builder().model(balanced).ask("How many orders?");

    assertThat(prompt(balanced, 1)).doesNotContain("2019-05-06");
  }

  @Test
  void questionsAndDataAreNeitherEvaluatedNorEscaped() {
    shop.on(TestEngine.H2).execute("COMMENT ON TABLE orders IS '{{ 6 * 7 }} <b>'");
    String question = "Is {{ 7 * 7 }} < 'x' & {% if %}?";

    shop.fast(model).ask(question);

    assertThat(prompt(model, 0)).contains(question, "{{ 6 * 7 }} <b>");
  }

  @Test
  void oddNamesAreQuotedAsTheSqlNeedsThem() {
    shop.database()
        .execute("CREATE TABLE \"order\"(\"geo.lat\" REAL, \"7day\" INT, \"group\" INT)");

    shop.fast(model).ask("How many?");

    assertThat(prompt(model, 0))
        .contains("CREATE TABLE \"order\"", "\"geo.lat\" REAL", "\"7day\" INT", "\"group\" INT");
  }

  @Test
  void aCellCannotPoseAsARowAndNullIsNotEmptyText() {
    shop.database()
        .execute(
            "CREATE TABLE note(t TEXT)",
            "INSERT INTO note VALUES ('a \"b\",' || char(10) || 'c'), (''), (NULL)");
    ScriptedModel balanced = ScriptedModel.replying(CLEAR, "SELECT t FROM note", OK);

    shop.builder().model(balanced).ask("Show notes.");

    assertThat(prompt(balanced, 2)).contains("[\"a \\\"b\\\",\\nc\"]\n[\"\"]\n[null]");
  }

  @Test
  void withSamplingOffNoStoredValueReachesTheModel() {
    ScriptedModel balanced =
        ScriptedModel.replying(CLEAR, "SELECT name, region FROM customers", OK);

    shop.builder().model(balanced).sampleValues(false).ask("List the customers");

    assertThat(prompt(balanced, 0) + prompt(balanced, 1) + prompt(balanced, 2))
        .doesNotContain("Ann", "west", "paid'");
  }

  @Test
  void oneTemplateIsOverriddenAndTheRestFallBack(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("Question.peb"),
        "\ufeff{% set q = question | upper %}\r\nOn {{ today }}:\r\n{{ q }}");

    shop.fast(model).templates(folder).ask("How many?");

    assertThat(model.requests().get(0).messages().get(0).text()).contains("CREATE TABLE orders");
    assertThat(model.requests().get(0).messages().get(1).text())
        .matches("On \\d{4}-\\d\\d-\\d\\d:\nHOW MANY\\?");
  }

  @ParameterizedTest
  @EnumSource(Prompt.class)
  void eachDefaultTemplateIsAValidOverride(Prompt prompt) throws IOException {
    try (var source =
        Prompt.class.getResourceAsStream("/dev/nl2sql/internal/prompt/" + prompt.fileName())) {
      String copy = new String(source.readAllBytes(), StandardCharsets.UTF_8);

      assertThat(number(shop.fast(model).template(prompt, copy).ask("How many orders?")))
          .isEqualTo(4);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{{ questoin }}",
        "{% if dialect == 'Trino' %}{{ nothing }}{% endif %}",
        "{% if question %}",
        "{{ question | shout }}",
        "{% for turn in history %}{{ turn.rows }}{% endfor %}",
        "{% include 'secrets.txt' %}"
      })
  void aBrokenTemplateIsReportedAtBuild(String source) {
    assertThatThrownBy(() -> shop.fast(model).template(Prompt.QUESTION, source).build())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("question.peb");
  }

  @Test
  void theSystemTemplateCannotReachWhatAUserTyped() {
    assertThatThrownBy(() -> shop.fast(model).template(Prompt.SYSTEM, "{{ history }}").build())
        .hasMessageContaining("no variable 'history'");
  }

  @Test
  void aMisnamedTemplateFileIsNotIgnored(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("sytem.peb"), "Hello");

    assertThatThrownBy(() -> shop.fast(model).templates(folder).build())
        .hasMessageContaining("sytem.peb")
        .hasMessageContaining("system.peb");
  }

  @Test
  void aFolderWithNoTemplateIsNotIgnored(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("system.txt"), "Hello");

    assertThatThrownBy(() -> shop.fast(model).templates(folder).build())
        .hasMessageContaining("system.peb");
  }

  @Test
  void anEmptyTemplateIsCalledEmpty() {
    assertThatThrownBy(() -> shop.fast(model).template(Prompt.QUESTION, "").build())
        .hasMessageContaining("question.peb is empty");
  }
}
