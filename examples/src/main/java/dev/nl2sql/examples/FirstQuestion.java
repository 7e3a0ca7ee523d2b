package dev.nl2sql.examples;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;

/** Asks one question. The model comes from {@code NL2SQL_MODEL} and its provider's variables. */
public final class FirstQuestion {
  private FirstQuestion() {}

  /** Takes a JDBC URL and a question. */
  public static void main(String[] args) {
    String jdbcUrl = args[0];
    String question = args[1];

    Answer answer = Nl2Sql.builder().jdbcUrl(jdbcUrl).ask(question);
    answer.sql().ifPresent(System.out::println);
    answer.result().ifPresent(result -> result.rows().forEach(System.out::println));
    answer.warnings().forEach(warning -> System.out.println(warning.message()));
    answer.clarification().ifPresent(asked -> System.out.println(asked.question()));
    answer.problem().ifPresent(problem -> System.out.println(problem.detail()));
  }
}
