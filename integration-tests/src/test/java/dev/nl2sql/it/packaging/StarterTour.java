package dev.nl2sql.it.packaging;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Uses the parts of the starter whose loss a plain question would survive. */
public final class StarterTour {
  private static final String KNOWLEDGE =
      """
      version: 1
      datasets:
        sales:
          tables: [orders, customers]
          dimensions:
            region: customers.region
          metrics:
            revenue: {sql: SUM(orders.total), aliases: [销售额]}
      """;

  private StarterTour() {}

  public static void run(String jdbcUrl) throws IOException {
    Path knowledge = Files.writeString(Path.of("knowledge.yaml"), KNOWLEDGE);
    try (Nl2Sql nl2sql = Nl2Sql.builder().jdbcUrl(jdbcUrl).knowledge(knowledge).build()) {
      System.out.println("retrieval: " + nl2sql.tables("late delivery", 1).get(0).name());

      Answer byRules = nl2sql.ask("销售额是多少");
      System.out.println(
          "rules: "
              + byRules.result().orElseThrow().scalar()
              + " with "
              + byRules.usage().modelCalls()
              + " calls");

      // A stage that fails may cost only a warning.
      System.out.println(
          "warnings: " + nl2sql.ask("Which customers have never ordered?").warnings());
    }
  }
}
