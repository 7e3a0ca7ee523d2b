package dev.nl2sql.benchmarks.load;

import dev.nl2sql.User;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.TableRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One of the soak's users, with the rows that it should get, worked out without SQL. Each row has a
 * mark that names whose it is, so a stray one shows wherever it turns up.
 *
 * <p>Of a tenant's ten users, two manage all its orders and four sell in one region each, both by
 * the library's policy. Four see only their own tickets, by PostgreSQL's row security alone.
 */
record Asker(int number) {
  static final int COUNT = 200;
  static final int ROWS_EACH = 20;

  private static final int TEAM = 10;
  private static final int MANAGERS = 2;
  private static final int REGIONS = 4;
  private static final Pattern MARK = Pattern.compile("zq[a-z]+");

  /** Creates the tables, and the account {@code soak} with this password. */
  static List<String> schema(String password) {
    List<String> statements =
        new ArrayList<>(
            List.of(
                "CREATE TABLE orders (tenant_id text, region text, mark text, amount int)",
                "CREATE TABLE tickets (owner text, mark text, amount int)",
                "CREATE INDEX ON orders (tenant_id)",
                "CREATE INDEX ON tickets (owner)",
                "ALTER TABLE tickets ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY own ON tickets USING (owner = current_setting('app.asker', true))",
                "CREATE ROLE soak LOGIN PASSWORD '" + password + "'",
                "GRANT SELECT ON orders, tickets TO soak"));
    for (int number = 0; number < COUNT; number++) {
      Asker asker = new Asker(number);
      String amounts = "', generate_series(1, " + ROWS_EACH + ")";
      if (asker.role().equals("sales")) {
        statements.add(
            "INSERT INTO orders SELECT '%s', '%s', '%s%s"
                .formatted(asker.tenant(), asker.region(), asker.mark(), amounts));
      } else if (asker.role().equals("support")) {
        statements.add(
            "INSERT INTO tickets SELECT '%s', '%s%s"
                .formatted(asker.user().name(), asker.mark(), amounts));
      }
    }
    statements.add("ANALYZE");
    return statements;
  }

  static Permissions permissions(User user) {
    String role = user.roles().iterator().next();
    TableRule rule =
        switch (role) {
          case "manager" -> TableRule.allow("orders").withFilter("tenant_id = :tenant");
          case "sales" ->
              TableRule.allow("orders").withFilter("tenant_id = :tenant AND region = :region");
          default -> TableRule.allow("tickets");
        };
    return Permissions.builder().attributes(user.attributes()).role(role, List.of(rule)).build();
  }

  User user() {
    User user = User.named("user" + number).withRole(role()).withTenant(tenant());
    return role().equals("sales") ? user.withAttribute("region", region()) : user;
  }

  String table() {
    return role().equals("support") ? "tickets" : "orders";
  }

  /** The marks and amounts of its rows above {@code least}, by amount and then by mark. */
  List<List<Object>> rowsAbove(int least) {
    List<List<Object>> rows = new ArrayList<>();
    List<String> marks = visibleMarks();
    for (long amount = least + 1L; amount <= ROWS_EACH; amount++) {
      for (String mark : marks) {
        rows.add(List.of(mark, amount));
      }
    }
    return rows;
  }

  /** Returns the marks in a text, each with whether it is of a row that this asker may see. */
  Map<Boolean, List<String>> marksIn(String text) {
    return MARK.matcher(text)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.partitioningBy(visibleMarks()::contains));
  }

  private List<String> visibleMarks() {
    int firstSeller = number - number % TEAM + MANAGERS;
    return role().equals("manager")
        ? IntStream.range(0, REGIONS).mapToObj(i -> new Asker(firstSeller + i).mark()).toList()
        : List.of(mark());
  }

  private String role() {
    int place = number % TEAM;
    return place < MANAGERS ? "manager" : place < MANAGERS + REGIONS ? "sales" : "support";
  }

  private String tenant() {
    return "tenant" + number / TEAM;
  }

  private String region() {
    return "region" + number % TEAM;
  }

  private String mark() {
    return "zq" + (char) ('a' + number / TEAM) + (char) ('a' + number % TEAM);
  }
}
