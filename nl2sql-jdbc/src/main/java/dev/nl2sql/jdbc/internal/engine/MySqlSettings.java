package dev.nl2sql.jdbc.internal.engine;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.jdbc.internal.rows.Bounds;
import dev.nl2sql.sql.Dialect;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sets the session variables that a query on MySQL or MariaDB needs, and puts them back. */
final class MySqlSettings {
  /** The modes that leave alone how text is split into tokens and how operators bind. */
  private static final Pattern HARMLESS_MODE =
      Pattern.compile(
          "ONLY_FULL_GROUP_BY|STRICT_\\w+|NO_ZERO_\\w+|ERROR_FOR_DIVISION_BY_ZERO|ALLOW_INVALID_DATES"
              + "|NO_UNSIGNED_SUBTRACTION|PAD_CHAR_TO_FULL_LENGTH|TIME_\\w+_FRACTIONAL");

  /** In these, a yen sign is sent as a backslash. */
  private static final Pattern UNSAFE_CHARSET = Pattern.compile("sjis|cp932|ujis|eucjpms");

  private final boolean mariaDb;
  private final String readOnly;
  private final boolean cutsRecursion;

  MySqlSettings(Server server) {
    mariaDb = server.name().equals("MariaDB");
    boolean renamed = mariaDb ? server.isAtLeast(11, 1) : server.isAtLeast(8, 0);
    readOnly = renamed ? "transaction_read_only" : "tx_read_only";
    cutsRecursion = mariaDb && server.isAtLeast(10, 2);
  }

  void apply(Session session, Bounds bounds, String schema) throws SQLException {
    Map<String, UnaryOperator<String>> changes = changes(bounds);
    List<String> found =
        session.texts(
            changes.keySet().stream()
                .map(name -> ", @@SESSION." + name)
                .collect(joining("", "SELECT DATABASE(), @@character_set_client", " LIMIT 1")));
    if (UNSAFE_CHARSET.matcher(found.get(1)).matches()) {
      throw new DatabaseException(
          DatabaseException.Kind.UNAVAILABLE,
          "SQL cannot be checked safely in the character set %s; connect with UTF-8."
              .formatted(found.get(1)));
    }
    StringJoiner set = new StringJoiner(", ", "SET SESSION ", "");
    StringJoiner restore = new StringJoiner(", ", "SET SESSION ", "");
    int column = 2;
    for (Map.Entry<String, UnaryOperator<String>> change : changes.entrySet()) {
      String before = found.get(column++);
      set.add(assignment(change.getKey(), change.getValue().apply(before)));
      restore.add(assignment(change.getKey(), before));
    }
    session.execute(set.toString());
    session.onEnd(() -> session.execute(restore.toString()));
    use(session, schema, found.get(0));
  }

  /** Each variable's new value, as a function of its old one. */
  private Map<String, UnaryOperator<String>> changes(Bounds bounds) {
    Map<String, UnaryOperator<String>> changes = new LinkedHashMap<>();
    changes.put(readOnly, before -> "1");
    changes.put(
        "sql_mode",
        before ->
            Stream.of(before.split(","))
                .filter(HARMLESS_MODE.asMatchPredicate())
                .collect(joining(",")));
    BigDecimal timeout = BigDecimal.valueOf(bounds.timeoutMillis(), mariaDb ? 3 : 0);
    changes.put(
        mariaDb ? "max_statement_time" : "max_execution_time",
        before -> {
          BigDecimal administrators = new BigDecimal(before);
          return (administrators.signum() > 0 ? timeout.min(administrators) : timeout)
              .toPlainString();
        });
    long rows = bounds.isExport() ? Long.MAX_VALUE : bounds.rows().getAsInt();
    changes.put("sql_select_limit", before -> String.valueOf(rows));
    // The next two cut an answer short with no error. Our own limits say so when they apply.
    long concatenated = Math.max(1 << 20, Math.min(1 << 30, bounds.bytes()));
    changes.put("group_concat_max_len", before -> String.valueOf(concatenated));
    if (cutsRecursion) {
      changes.put("max_recursive_iterations", before -> "4294967295");
    }
    return changes;
  }

  private static String assignment(String name, String value) {
    return name + " = " + (value.matches("[\\d.]+") ? value : "'" + value + "'");
  }

  /** A session cannot go back to having no database, so it is given none; names are qualified. */
  private static void use(Session session, String schema, String before) throws SQLException {
    if (!schema.isEmpty() && !before.isEmpty() && !schema.equals(before)) {
      session.execute("USE " + Dialect.mysql().quote(schema));
      session.onEnd(() -> session.execute("USE " + Dialect.mysql().quote(before)));
    }
  }
}
