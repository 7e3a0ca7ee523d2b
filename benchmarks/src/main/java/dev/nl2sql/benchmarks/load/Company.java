package dev.nl2sql.benchmarks.load;

import java.util.ArrayList;
import java.util.List;

/** A made-up company's tables, twenty to a department, and endless distinct questions on them. */
final class Company {
  private static final List<String> DEPARTMENTS =
      words(
          "retail wholesale export import marketing logistics finance payroll legal research design support"
              + " training security catering fleet energy mining farming fishing forestry textile pharmacy dental"
              + " hotel airline railway harbour postal telecom radio cinema theatre museum library school college"
              + " clinic bakery brewery garden laundry plumbing roofing printing leasing banking pension charity"
              + " tourism");
  private static final List<String> SUBJECTS =
      words(
          "accounts orders invoices payments refunds shipments contracts tickets claims budgets projects tasks"
              + " assets audits bookings quotes leads permits visits reviews");
  private static final int ROWS = 100;

  private final int tables;

  /** A question, and the SQL that the model replies with. */
  record Task(String question, String sql) {}

  Company(int tables) {
    this.tables = tables;
  }

  List<String> statements() {
    List<String> statements = new ArrayList<>(List.of("BEGIN"));
    for (int t = 0; t < tables; t++) {
      statements.add(
          """
          CREATE TABLE %s (id INTEGER PRIMARY KEY, account_id INTEGER REFERENCES %s (id),
            title VARCHAR(80), status VARCHAR(10), region VARCHAR(10), amount NUMERIC(12, 2),
            quantity INTEGER, priority INTEGER, due_on DATE, created_on DATE)
          """
              .formatted(table(t), accounts(t)));
      statements.add(
          """
          INSERT INTO %s WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
          SELECT i, 1 + i / 5, 'Item ' || i, CASE i %% 3 WHEN 0 THEN 'open' WHEN 1 THEN 'paid' ELSE 'void' END,
            CASE i %% 4 WHEN 0 THEN 'north' WHEN 1 THEN 'east' WHEN 2 THEN 'south' ELSE 'west' END,
            2000 * i, i %% 7, i %% 5, '2025-03-01', '2025-02-01' FROM n
          """
              .formatted(table(t), ROWS));
      if (t % 100 == 99) {
        statements.addAll(List.of("COMMIT", "BEGIN"));
      }
    }
    statements.add("COMMIT");
    return statements;
  }

  /** No two numbers below 100,000 give the same question or the same SQL. */
  Task task(int number) {
    int t = (int) ((number / 4 * 7_919L) % tables);
    String table = table(t);
    String things = table.replace('_', ' ');
    int least = 3_000 + number;
    return switch (number % 4) {
      case 0 ->
          new Task(
              "How many %s have an amount above %d?".formatted(things, least),
              "SELECT COUNT(*) FROM %s WHERE amount > %d".formatted(table, least));
      case 1 ->
          new Task(
              "List the five largest open %s worth more than %d".formatted(things, least),
              "SELECT title, amount FROM %s WHERE status = 'open' AND amount > %d ORDER BY amount DESC LIMIT 5"
                  .formatted(table, least));
      case 2 ->
          new Task(
              "What is the total amount by region of %s above %d?".formatted(things, least),
              "SELECT region, SUM(amount) AS total FROM %s WHERE amount > %d GROUP BY region ORDER BY region"
                  .formatted(table, least));
      default ->
          new Task(
              "Which three accounts have the most %s above %d?".formatted(things, least),
              ("SELECT a.title, COUNT(*) AS n FROM %s t JOIN %s a ON a.id = t.account_id WHERE t.amount > %d"
                      + " GROUP BY a.id, a.title ORDER BY n DESC, a.id LIMIT 3")
                  .formatted(table, accounts(t), least));
    };
  }

  private static String table(int number) {
    return DEPARTMENTS.get(number / SUBJECTS.size()) + "_" + SUBJECTS.get(number % SUBJECTS.size());
  }

  private static String accounts(int number) {
    return table(number - number % SUBJECTS.size());
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
