package dev.nl2sql.semantic.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Conversation;
import dev.nl2sql.Effort;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.ModelReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When the rules answer, ask back and abstain, and how they share the work with a model. */
class RulesTest {
  private static final String BILLING =
      """
      datasets:
        billing:
          tables: [invoices]
          time_dimensions: {invoice_date: invoices.invoice_date}
          dimensions: {status: {sql: invoices.status, values: {paid: [settled]}}}
          metrics: {billed: SUM(invoices.amount)}
      """;

  private static TestDatabase database;
  private static Nl2Sql rules;

  @TempDir Path folder;

  @BeforeAll
  static void open() {
    database = Studio.create(TestEngine.SQLITE);
    rules = Studio.builder(database).build();
  }

  @AfterAll
  static void close() {
    rules.close();
    database.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "How many talented designers are there?",
        "designers from Peru",
        "How many designers are in US?",
        "total of invoices by status",
        "average age and salary of designers",
        "Which team has the fewest designers?",
        "designers with fewer than 2 invoices",
        "designers with invoices that are not paid",
        "designers with paid and open invoices",
        "the salary of Norway",
        "Which country has the highest salary?",
        "total salary of designers with paid invoices",
        "the maximum salary and its name",
        "designers with only paid invoices",
        "How many designers and teams are there?",
        "invoices of the oldest designer",
        "average amount per month",
        "What are their names?",
        "designers from Norway and older than 25 or with a salary over 600"
      })
  void abstainsRatherThanGuess(String question) {
    Answer answer = rules.ask(question);

    assertThat(answer.problem().map(Problem::code))
        .as(answer.toJson())
        .contains(ProblemCode.NO_MODEL);
  }

  @Test
  void anAbstentionNamesTheWordsAndSuggestsQuestionsThatWork() {
    String message =
        rules.ask("How many talented designers are there?").problem().orElseThrow().message();

    assertThat(message).contains("did not understand \"talented\"", "NL2SQL_MODEL");
    assertThat(message.lines().filter(line -> line.startsWith("  ")))
        .hasSize(3)
        .allSatisfy(
            question -> assertThat(rules.ask(question).status()).isEqualTo(Answer.Status.ANSWERED));
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "2, 1", "birth, 1"})
  void severalReadingsAreOfferedAndTheReplyChoosesOne(String reply, String count) {
    Answer asked = rules.ask("How many designers in 2000?");
    assertThat(asked.clarification().orElseThrow().options())
        .satisfiesExactly(
            first -> assertThat(first).contains("hire date"),
            second -> assertThat(second).contains("birth date"));

    Answer answer =
        rules.ask(Question.of(reply).after(Conversation.fromJson(asked.conversation().toJson())));

    assertThat(Studio.rows(answer, true)).isEqualTo(count);
  }

  @Test
  void withNoRoundsLeftTheFirstReadingIsTakenWithAWarning() {
    Answer answer =
        Studio.builder(database).maxClarifications(0).ask("How many designers in 2024?");

    assertThat(Studio.rows(answer, true)).isEqualTo("2");
    assertThat(answer.warnings()).extracting(Problem::code).containsExactly(ProblemCode.ASSUMED);
  }

  @Test
  void aFollowUpChangesTheQuestionBeforeIt() {
    Answer first = rules.ask("total amount by status last month");
    Answer second = rules.ask(Question.of("what about this month?").after(first.conversation()));
    Answer third = rules.ask(Question.of("only paid").after(second.conversation()));

    assertThat(Studio.rows(second, false)).isEqualTo("open, 75; paid, 300");
    assertThat(Studio.rows(third, false)).isEqualTo("paid, 300");
  }

  @Test
  void relativeDatesFollowTheQuestionsZone() {
    Question question = Question.of("total amount last month");

    assertThat(Studio.rows(rules.ask(question), true)).isEqualTo("250");
    assertThat(Studio.rows(rules.ask(question.withZone(ZoneId.of("Asia/Shanghai"))), true))
        .isEqualTo("375");
  }

  @ParameterizedTest
  @CsvSource({
    "METRICS_FIRST, rules, model, model",
    "BOTH, rules, rules, model",
    "MODEL, model, model, model",
    "RULES, rules, rules, ''"
  })
  void theModeSaysWhoWrites(GenerationMode mode, String metric, String count, String other)
      throws IOException {
    try (Nl2Sql nl2sql = withModel(mode)) {
      List<Answer> answers =
          List.of(
              nl2sql.ask("billed last month"),
              nl2sql.ask("How many designers?"),
              nl2sql.ask("Who is happy?"));

      assertThat(answers)
          .extracting(answer -> answer.reasons().generator())
          .containsExactly(metric, count, other);
      assertThat(answers)
          .allSatisfy(
              answer ->
                  assertThat(answer.usage().modelCalls())
                      .isEqualTo(answer.reasons().generator().equals("model") ? 1 : 0));
    }
  }

  @Test
  void theModelGetsWhatMayLeanOnAnEarlierConditionOrAnInstruction() throws IOException {
    try (Nl2Sql nl2sql = withModel(GenerationMode.METRICS_FIRST)) {
      Conversation before = nl2sql.ask("billed last month").conversation();

      assertThat(nl2sql.ask(Question.of("billed by status").after(before)).reasons().generator())
          .isEqualTo("model");
      assertThat(nl2sql.ask(Question.of("billed this year").after(before)).reasons().generator())
          .isEqualTo("rules");
      assertThat(
              nl2sql
                  .ask(Question.of("billed").withInstruction("In thousands."))
                  .reasons()
                  .generator())
          .isEqualTo("model");
    }
  }

  @Test
  void theModelAloneNeedsAModel() {
    assertThatThrownBy(() -> Studio.builder(database).generation(GenerationMode.MODEL).build())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("NL2SQL_MODEL");
  }

  @Test
  void knowledgeInProseThatTheRulesCannotFollowStopsThem() throws IOException {
    Path knowledge =
        knowledge(
            "glossary: {salary: Pay with bonuses.}\ntables: {invoices: {rules: [Leave out open ones.]}}");
    try (Nl2Sql nl2sql = Studio.builder(database).knowledge(knowledge).build()) {
      assertThat(nl2sql.ask("average salary").result()).isEmpty();
      assertThat(nl2sql.ask("How many invoices?").result()).isEmpty();
      assertThat(Studio.rows(nl2sql.ask("average age"), true)).isEqualTo("33");
    }
  }

  @Test
  void aTermThatIsNamedAsATableLendsItItsSynonyms() throws IOException {
    Path knowledge = knowledge("glossary: {designer: {synonyms: [stylist]}}");
    try (Nl2Sql nl2sql = Studio.builder(database).knowledge(knowledge).build()) {
      assertThat(Studio.rows(nl2sql.ask("How many stylists are there?"), true))
          .isEqualTo(Studio.rows(rules.ask("How many designers are there?"), true));
    }
  }

  @Test
  void saysWhatAMetricCannotGoBy() throws IOException {
    try (Nl2Sql nl2sql = Studio.builder(database).knowledge(knowledge(BILLING)).build()) {
      assertThat(nl2sql.ask("Top 3 designers by billed").problem().orElseThrow().message())
          .contains("billed is not declared to go by \"designers\"", "invoice_date", "status");
    }
  }

  @Test
  void aQuestionStaysWithinItsDatasets() throws IOException {
    try (Nl2Sql nl2sql = Studio.builder(database).knowledge(knowledge(BILLING)).build()) {
      assertThat(
              Studio.rows(
                  nl2sql.ask(
                      Question.of("settled billed in 2025").withDatasets(List.of("billing"))),
                  true))
          .isEqualTo("500");
      assertThat(
              nl2sql.ask(Question.of("How many teams?").withDatasets(List.of("billing"))).result())
          .isEmpty();
    }
  }

  @Test
  void datesThatAreNotStoredAsDatesAreNotCompared() {
    try (TestDatabase odd =
        TestEngine.SQLITE
            .create()
            .execute(
                "CREATE TABLE visits (visit_date DATE)",
                "INSERT INTO visits VALUES ('03/01/2025')")) {
      assertThat(Studio.builder(odd).ask("How many visits in 2025?").result()).isEmpty();
    }
  }

  @Test
  void aChineseSchemaNeedsNoKnowledge() {
    try (TestDatabase school =
            TestEngine.SQLITE
                .create()
                .execute(
                    "CREATE TABLE 学生 (编号 INT PRIMARY KEY, 姓名 TEXT, 城市 TEXT, 年龄 INT)",
                    "INSERT INTO 学生 VALUES (1, '王芳', '北京', 19), (2, '李明', '上海', 22), (3, '赵雪', '北京', 21)");
        Nl2Sql nl2sql = Studio.builder(school).build()) {
      assertThat(
              List.of(
                  "有多少名学生来自北京？", "每个城市的学生人数", "年龄最大的学生的姓名", "20岁以上的学生", "学生的平均年龄是多少", "哪个城市的学生最多"))
          .extracting(question -> Studio.rows(nl2sql.ask(question), false))
          .containsExactly("2", "上海, 1; 北京, 2", "李明", "李明; 赵雪", "20.67", "北京");
    }
  }

  @Test
  void noJumbleOfKnownWordsBreaksTheRulesOrTheirSql() throws IOException {
    List<String> words =
        List.of(
            ("designers|invoices|team|name|salary|amount|billed|status|settled|hire date|by|each|of|and|or|not|with|without|top|3|highest|most"
                    + "|latest|average|total|how many|over|last month|2024|since|monthly|month|growth|vs|sorted|which|what about|,|'|的|最高|前|同比")
                .split("\\|", -1));
    Random random = new Random(5);
    try (Nl2Sql nl2sql = Studio.builder(database).knowledge(knowledge(BILLING)).build()) {
      for (int i = 0; i < 250; i++) {
        String question =
            random
                .ints(2 + random.nextInt(4), 0, words.size())
                .mapToObj(words::get)
                .collect(joining(" "));
        Answer answer = nl2sql.ask(question);
        assertThat(answer.problem().map(Problem::code).orElse(ProblemCode.NO_MODEL))
            .as("%s: %s", question, answer.toJson())
            .isEqualTo(ProblemCode.NO_MODEL);
      }
    }
  }

  private Nl2Sql withModel(GenerationMode mode) throws IOException {
    return Studio.builder(database)
        .knowledge(knowledge(BILLING))
        .effort(Effort.FAST)
        .generation(mode)
        .model(request -> ModelReply.of("SELECT COUNT(*) FROM teams"))
        .build();
  }

  private Path knowledge(String yaml) throws IOException {
    return Files.writeString(folder.resolve("knowledge.yaml"), yaml);
  }
}
