package dev.nl2sql.benchmarks.guard;

import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.CheckResult;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.Violation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compares the guard's static verdicts with SQLite's own, and counts the gold queries of other
 * dialects that it accepts. With {@code --list} after the data folder it prints each disagreement.
 */
public final class GuardAccuracyBenchmark {
  private static final Pattern BAD_NAME =
      Pattern.compile("no such (table|column|function)|ambiguous column|cannot join using");

  private static final Pattern CREATE_SCHEMA =
      Pattern.compile("CREATE SCHEMA (?:IF NOT EXISTS )?(\\w+)");

  private final boolean list;

  private GuardAccuracyBenchmark(boolean list) {
    this.list = list;
  }

  /** Takes the data folder. */
  public static void main(String[] arguments) throws IOException, SQLException {
    GuardAccuracyBenchmark benchmark =
        new GuardAccuracyBenchmark(List.of(arguments).contains("--list"));
    for (String name : List.of("spider-dev", "bird-dev", "spider2-lite", "defog")) {
      benchmark.againstSqlite(QuestionSet.in(arguments, name));
    }
    QuestionSet defog = QuestionSet.in(arguments, "defog");
    QuestionSet miniDev = QuestionSet.in(arguments, "bird-minidev");
    QuestionSet beaver = QuestionSet.in(arguments, "beaver");
    for (Dialect dialect : List.of(Dialect.postgresql(), Dialect.mysql())) {
      benchmark.gold(defog, defog, dialect, "gold_sql_" + dialect.name());
      benchmark.gold(
          miniDev, QuestionSet.in(arguments, "bird-dev"), dialect, "gold_sql_" + dialect.name());
    }
    benchmark.gold(beaver, beaver, Dialect.mysql(), "gold_sql");
  }

  private void againstSqlite(QuestionSet set) throws IOException, SQLException {
    Tally refused = new Tally();
    // SQLite prepares the first of several statements and ignores the rest.
    Tally several = new Tally();
    Tally caught = new Tally();
    Tally broken = new Tally();
    for (Map.Entry<String, Set<String>> database : Corpus.byDatabase(set).entrySet()) {
      SqlGuard guard = SqlGuard.builder(Dialect.sqlite(), set.catalog(database.getKey())).build();
      try (Connection connection = set.connect(database.getKey())) {
        for (String sql : database.getValue()) {
          String error = errorOf(connection, sql);
          CheckResult result = guard.check(sql);
          if (error.isEmpty()) {
            show(refused.add(result.query().isEmpty()), "refused", result, sql);
            if (result.query().isEmpty()) {
              several.add(result.violations().get(0).kind() == Violation.Kind.MULTIPLE_STATEMENTS);
            } else {
              String rebuiltError = errorOf(connection, guard.protect(result.query().get()).sql());
              show(broken.add(!rebuiltError.isEmpty()), "broken", rebuiltError, sql);
            }
          } else if (BAD_NAME.matcher(error).find()) {
            show(!caught.add(result.query().isEmpty()), "missed", error, sql);
          }
        }
      }
    }
    System.out.printf(
        "%s: valid but refused %s, for a second statement %s; bad names caught %s; broken by rebuilding %s%n",
        set.name(), refused, several, caught, broken);
  }

  private static String errorOf(Connection connection, String sql) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return statement.getMetaData().getColumnCount() > 0 ? "" : "not a query";
    } catch (SQLException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private void gold(QuestionSet set, QuestionSet schemas, Dialect dialect, String field)
      throws IOException, SQLException {
    Map<String, SqlGuard> guards = new HashMap<>();
    for (String db : schemas.databases()) {
      guards.put(db, SqlGuard.builder(dialect, onServer(schemas, db, dialect)).build());
    }
    Tally accepted = new Tally();
    for (QuestionSet.Entry question : set.questions()) {
      String sql = question.text(field);
      if (!sql.isBlank()) {
        CheckResult result = Objects.requireNonNull(guards.get(question.db())).check(sql);
        show(!accepted.add(result.query().isPresent()), "gold refused", result, sql);
      }
    }
    System.out.printf("%s in %s: gold accepted %s%n", set.name(), dialect, accepted);
  }

  /** Returns the catalog as a server would hold it if its DDL quoted only what it must. */
  private static Catalog onServer(QuestionSet set, String db, Dialect dialect)
      throws IOException, SQLException {
    Catalog catalog = set.catalog(db);
    Path dump = set.folder().resolve("postgresql").resolve(db + ".sql");
    Matcher created = CREATE_SCHEMA.matcher(Files.exists(dump) ? Files.readString(dump) : "");
    String schema = created.find() ? created.group(1) : "public";
    boolean folds = dialect.nameCase() == Dialect.NameCase.LOWER;
    UnaryOperator<String> stored =
        name -> folds && name.matches("[A-Za-z_]\\w*") ? name.toLowerCase(Locale.ROOT) : name;
    return Catalog.of(
        catalog.tables().stream()
            .map(
                table ->
                    Table.builder(
                            new TableName(folds ? schema : db, stored.apply(table.name().name())))
                        .columns(
                            table.columns().stream()
                                .map(
                                    column -> Column.of(stored.apply(column.name()), column.type()))
                                .toList())
                        .build())
            .toList());
  }

  private void show(boolean disagreement, String kind, Object verdict, String sql) {
    if (list && disagreement) {
      System.out.println("  " + kind + "\t" + verdict + "\t" + sql.replaceAll("\\s+", " "));
    }
  }
}
