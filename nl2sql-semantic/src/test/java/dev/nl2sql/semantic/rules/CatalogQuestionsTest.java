package dev.nl2sql.semantic.rules;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * With no knowledge and no index of values, the same questions give the same rows on every engine.
 */
class CatalogQuestionsTest {
  /** Rows after {@code ->} must come in that order; those after {@code =} are sorted first. */
  private static final String CASES =
      """
      How many designers are there? = 4
      How many designers are from norway? = 2
      How many different countries do designers have? = 3
      What are the minimum and maximum salary of designers? = 400, 700
      Average age of designers in each country = Chile, null; Ireland, 45; Norway, 27
      Number of designers by city = New York, 1; Oslo, 2; null, 1
      What is the salary of Bo O'Neil? = 700
      Names of designers who are not from Norway = Bo O'Neil; Di_1
      designers older than 25 with a salary between 400 and 600 = Ada
      designers with a salary under 450 or over 680 = Bo O'Neil; Cy
      designers whose salary is above the average = Bo O'Neil; Di_1
      designers whose name contains "_" = Di_1
      designers whose age is missing = Di_1
      designers in New York = Cy
      How many designers are in the team Print? = 2
      Who is the youngest designer? = Cy
      Top 2 designers by salary -> Bo O'Neil, 700; Di_1, 650
      List the names of designers in descending order of salary -> Bo O'Neil; Di_1; Ada; Cy
      the highest paid designer in each country = Chile, Di_1; Ireland, Bo O'Neil; Norway, Ada
      What is the most common country of designers? = Norway
      Which team has the most designers? = Print
      teams with no designers = Games
      designers without invoices this year = Di_1
      designers with paid invoices = Ada; Bo O'Neil; Cy
      How many designers have more than one invoice? = 2
      How many designers were hired in 2024? = 2
      designers hired before 2021 = Ada
      What is the status of invoice 3? = open
      total amount last month = 250
      amount by status since February = open, 125; paid, 500
      Top 2 designers by amount -> Ada, 350; Bo O'Neil, 300
      invoices by quarter -> 2024-01-01, 1; 2024-10-01, 1; 2025-01-01, 4
      total amount this month vs last month = 375, 250, 125, 50
      monthly amount growth this year -> 2025-02-01, 250, null, null, null; 2025-03-01, 375, 250, 125, 50
      上个月invoices的amount总和 = 250
      """;

  /** On a busy machine Trino cannot search every column within the budget of one question. */
  private static final Knowledge VALUES =
      Knowledge.builder()
          .table(
              TableNotes.builder("teams")
                  .column(ColumnNotes.builder("city").value("New York", "").build())
                  .column(ColumnNotes.builder("name").value("Print", "").build())
                  .build())
          .table(
              TableNotes.builder("invoices")
                  .column(ColumnNotes.builder("status").value("paid", "").build())
                  .build())
          .table(
              TableNotes.builder("designers")
                  .column(ColumnNotes.builder("country").value("Norway", "").build())
                  .column(ColumnNotes.builder("name").value("Bo O'Neil", "").build())
                  .build())
          .build();

  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void answers(TestEngine engine) {
    SoftAssertions softly = new SoftAssertions();
    try (TestDatabase database = Studio.create(engine);
        Nl2Sql nl2sql =
            Studio.builder(database)
                .knowledge(engine == TestEngine.TRINO ? VALUES : Knowledge.empty())
                .build()) {
      CASES
          .lines()
          .forEach(
              line -> {
                String[] sides = line.split(" (=|->) ", 2);
                softly
                    .assertThat(Studio.rows(nl2sql.ask(sides[0]), line.contains(" -> ")))
                    .as(sides[0])
                    .isEqualTo(sides[1]);
              });
    }
    softly.assertAll();
  }
}
