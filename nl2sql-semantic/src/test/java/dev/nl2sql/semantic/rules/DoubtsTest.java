package dev.nl2sql.semantic.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Clarification;
import dev.nl2sql.Effort;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Question;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.model.ModelReply;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A reading that rests on a guess is answered only once the asker has accepted it. */
class DoubtsTest {
  private static TestDatabase database;
  private static Nl2Sql rules;

  @BeforeAll
  static void open() {
    database =
        Studio.create(TestEngine.SQLITE)
            .execute(
                "CREATE TABLE printers (id INTEGER, team_id INTEGER, name TEXT, brand TEXT, speed TEXT, printer_colour TEXT, age TEXT, birth_date DATE)",
                """
                INSERT INTO printers VALUES (1, 1, 'Left', 'Inko', '9', 'grey', '3', '2022-01-01'),
                  (2, 2, 'Right', NULL, '10', 'white ', '5', '2020-01-01')""",
                "CREATE TABLE permits (designer_id INTEGER, printer_id INTEGER, last_update TIMESTAMP, PRIMARY KEY (designer_id, printer_id))",
                "INSERT INTO permits (designer_id, printer_id) VALUES (1, 1), (2, 1), (2, 2)");
    ColumnNotes colour = ColumnNotes.builder("printer_colour").value("white ", "").build();
    TableNotes printers = TableNotes.builder("printers").column(colour).build();
    rules = Studio.builder(database).knowledge(Knowledge.builder().table(printers).build()).build();
  }

  @AfterAll
  static void close() {
    rules.close();
    database.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          List all teams | which columns | Games; Motion; Print
          the city of each team | whose each value | Games, Oslo; Motion, New York; Print, Oslo
          List the countries | repeats | Chile; Ireland; Norway
          countries of designers with paid invoices | repeats | Ireland; Norway; Norway
          How many countries are there? | repeats | 3
          How many designers have paid invoices? | repeats | 3
          total amount by city | leads through | New York, 200; Oslo, 650
          the ids and colours of printers in the team Print | another table | 1, grey
          the oldest printer | another way | Right
          the name of the designer named Ada | another way | Ada
          names of designers from Norway and Chile | either | Ada; Cy; Di_1
          average amount of designers in Norway | average of averages | 110
          printers with colour white | extra spaces | Right
          How many printers with brand not Inko? | no value at all | 0
          names of printers sorted by speed | stored as text | Left; Right
          Which status has the most invoices this year? | first place |
          """)
  void aGuessIsNamedAndCanBeAccepted(String question, String doubt, String rows) {
    Answer asked = rules.ask(question);

    assertThat(asked.clarification().map(Clarification::question))
        .as(asked.toJson())
        .hasValueSatisfying(text -> assertThat(text).contains(doubt));
    Answer answer = rules.ask(Question.of("Yes.").after(asked.conversation()));
    assertThat(Studio.rows(answer, false))
        .isIn(rows == null ? new Object[] {"open", "paid"} : new Object[] {rows});
  }

  @Test
  void aTableOfPairsIsNoGuess() {
    assertThat(Studio.rows(rules.ask("Number of designers for each printer"), false))
        .isEqualTo("Left, 2; Right, 1");
  }

  @Test
  void anotherReplyAcceptsNothing() {
    Answer asked = rules.ask("List all teams");

    assertThat(rules.ask(Question.of("no").after(asked.conversation())).result()).isEmpty();
    assertThat(rules.ask(Question.of("team").after(asked.conversation())).result()).isEmpty();
  }

  @Test
  void aFollowUpDoesNotAskAgain() {
    Answer asked = rules.ask("total amount by city");
    Answer accepted = rules.ask(Question.of("1").after(asked.conversation()));

    Answer next = rules.ask(Question.of("only last month").after(accepted.conversation()));

    assertThat(Studio.rows(next, false)).isEqualTo("Oslo, 250");
  }

  @Test
  void whereNobodyCanBeAskedTheRulesAbstain() {
    Answer answer = Studio.builder(database).maxClarifications(0).ask("List the countries");

    assertThat(answer.problem().orElseThrow().message()).contains("would have to guess", "repeats");
  }

  @Test
  void aModelGetsTheQuestionInstead() {
    Answer answer =
        Studio.builder(database)
            .effort(Effort.FAST)
            .generation(GenerationMode.BOTH)
            .model(request -> ModelReply.of("SELECT country FROM designers"))
            .ask("List the countries");

    assertThat(answer.reasons().generator()).isEqualTo("model");
  }
}
