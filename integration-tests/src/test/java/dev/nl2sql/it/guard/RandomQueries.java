package dev.nl2sql.it.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Draws portable queries that nest joins, subqueries, set operations and WITH clauses. */
final class RandomQueries {
  private final Random random;
  private final boolean fullJoins;
  private int aliases;

  RandomQueries(long seed, boolean fullJoins) {
    this.random = new Random(seed);
    this.fullJoins = fullJoins;
  }

  String next() {
    return switch (random.nextInt(4)) {
      case 0 ->
          "WITH w AS ("
              + select(1)
              + ") SELECT a.n, b.t FROM w a LEFT JOIN w b ON a.n = b.n WHERE a.n > 1";
      case 1 -> select(1) + pick(" UNION ", " UNION ALL ", " EXCEPT ", " INTERSECT ") + select(1);
      default -> select(2);
    };
  }

  /** A source in FROM, with a number and a text that it offers. */
  private record Input(String sql, String number, String text) {}

  /** Yields a number {@code n} and a text {@code t}. */
  private String select(int depth) {
    List<Input> inputs = new ArrayList<>(List.of(input(depth)));
    StringBuilder from = new StringBuilder(inputs.get(0).sql());
    for (int joins = random.nextInt(3); joins > 0; joins--) {
      Input left = any(inputs);
      Input right = input(depth);
      inputs.add(right);
      from.append(
              pick(
                  " JOIN ",
                  " LEFT JOIN ",
                  " RIGHT JOIN ",
                  fullJoins ? " FULL JOIN " : " LEFT JOIN "))
          .append(right.sql())
          .append(" ON ")
          .append(left.number())
          .append(" = ")
          .append(right.number());
      if (random.nextBoolean()) {
        from.append(" AND ").append(comparison(random.nextBoolean() ? left : right));
      }
    }
    String where = " WHERE " + condition(inputs, depth);
    String text = any(inputs).text();
    return random.nextInt(4) == 0
        ? "SELECT count(*) AS n, " + text + " AS t FROM " + from + where + " GROUP BY " + text
        : "SELECT " + any(inputs).number() + " AS n, " + text + " AS t FROM " + from + where;
  }

  private Input input(int depth) {
    String alias = "t" + aliases++;
    if (depth > 0 && random.nextInt(5) == 0) {
      return new Input("(" + select(depth - 1) + ") " + alias, alias + ".n", alias + ".t");
    }
    return random.nextBoolean()
        ? new Input(
            "orders " + alias,
            alias + pick(".id", ".customer_id"),
            alias + pick(".status", ".region", ".note"))
        : new Input(
            "customers " + alias, alias + ".id", alias + pick(".phone", ".region", ".name"));
  }

  private String condition(List<Input> inputs, int depth) {
    Input input = any(inputs);
    return switch (random.nextInt(depth > 0 ? 7 : 5)) {
      case 0 ->
          comparison(input) + " AND " + comparison(any(inputs)) + " OR " + comparison(any(inputs));
      case 1 -> "NOT (" + comparison(input) + " AND " + comparison(any(inputs)) + ")";
      case 2 -> "1 = 1";
      case 5 ->
          input.number()
              + pick(" IN", " NOT IN")
              + " (SELECT n FROM ("
              + select(depth - 1)
              + ") s WHERE n IS NOT NULL)";
      case 6 ->
          pick("", "NOT ")
              + "EXISTS (SELECT 1 FROM orders e WHERE e.customer_id = "
              + input.number()
              + " AND e.id > 1)";
      default -> comparison(input);
    };
  }

  private String comparison(Input input) {
    return switch (random.nextInt(6)) {
      case 0 ->
          input.text()
              + pick(" = ", " <> ")
              + pick("'east'", "'west'", "'paid'", "'***'", "'555-0104'");
      case 1 -> input.text() + " IN ('east', 'west', 'open', '***', '555-0101', 'Ann', '1')";
      case 2 -> pick(input.number(), input.text()) + pick(" IS NULL", " IS NOT NULL");
      case 3 -> input.number() + " BETWEEN 1 AND " + (2 + random.nextInt(14));
      case 4 -> random.nextInt(15) + pick(" < ", " >= ") + input.number();
      default -> input.number() + pick(" <= ", " > ") + random.nextInt(15);
    };
  }

  private Input any(List<Input> inputs) {
    return inputs.get(random.nextInt(inputs.size()));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
