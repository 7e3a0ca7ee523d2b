package dev.nl2sql.benchmarks.retrieval;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.benchmarks.data.QuestionSet.Entry;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The questions of a data set, the tables that each needs, and the databases to find them among.
 *
 * @param schemas the data set whose databases are pooled
 * @param field the property that holds the question
 * @param top how many tables are offered
 */
record RecallTask(String name, String folder, String schemas, String field, int top) {
  static final List<RecallTask> ALL =
      List.of(
          new RecallTask("Spider", "spider-dev", "spider-catalog", "question", 10),
          new RecallTask("Spider-Syn", "spider-dev", "spider-catalog", "question_syn", 10),
          new RecallTask("Chinese", "spider-dev", "spider-catalog", "question_zh", 10),
          new RecallTask("BIRD", "bird-dev", "bird-dev", "question", 10),
          new RecallTask("Spider2-lite", "spider2-lite", "spider2-lite", "question", 10),
          new RecallTask("BEAVER", "beaver", "beaver", "question", 20),
          new RecallTask("Defog", "defog", "defog", "question", 10));

  private static final String NAME = "[\"`\\[]?(?:\\w+[\"`\\]]?\\.[\"`\\[]?)?\\w+[\"`\\]]?";
  private static final String ITEM = NAME + "(?:\\s+(?:AS\\s+)?\\w+)?";
  private static final Pattern FROM =
      Pattern.compile("(?i)\\b(?:FROM|JOIN)[\\s(]+(?=((?:" + ITEM + "\\s*,\\s*)*" + NAME + "))");

  /**
   * One question.
   *
   * @param gold the tables of its reference query, as {@link Layout#key} names them
   * @param heldOut whether it is in the half that the weights were not fitted on
   */
  record Question(String text, Set<TableName> gold, boolean heldOut) {}

  /** Returns the tables of each database to pool, by its name. */
  Map<String, List<Table>> databases(String[] arguments) throws IOException, SQLException {
    QuestionSet set = QuestionSet.in(arguments, schemas);
    Map<String, List<Table>> databases = new TreeMap<>();
    for (String database : set.databases()) {
      databases.put(database, set.catalog(database).tables());
    }
    return databases;
  }

  List<Question> questions(String[] arguments, Map<String, List<Table>> databases)
      throws IOException {
    List<Entry> rows = QuestionSet.in(arguments, folder).questions();
    List<String> asked = rows.stream().map(Entry::db).distinct().sorted().toList();
    List<Question> questions = new ArrayList<>();
    for (Entry row : rows) {
      String database = row.db();
      Set<TableName> gold = goldTables(row, database);
      gold.retainAll(
          requireNonNull(databases.get(database)).stream()
              .map(table -> Layout.key(database, table.name().name()))
              .toList());
      if (gold.isEmpty()) {
        throw new IOException("No known table in question " + row.id() + " of " + name);
      }
      String evidence = name.equals("BIRD") ? " " + row.text("evidence") : "";
      // BEAVER has too few databases to be halved by them, and Defog is held out whole.
      int number = name.equals("BEAVER") ? questions.size() : asked.indexOf(database);
      questions.add(
          new Question(row.text(field) + evidence, gold, name.equals("Defog") || number % 2 == 1));
    }
    return questions;
  }

  private static Set<TableName> goldTables(Entry row, String database) {
    Set<TableName> gold = new LinkedHashSet<>();
    row.fields()
        .path("gold_tables")
        .forEach(table -> gold.add(Layout.key(database, table.asText())));
    if (gold.isEmpty()) {
      for (Matcher from = FROM.matcher(row.goldSql()); from.find(); ) {
        for (String item : from.group(1).split("\\s*,\\s*", -1)) {
          gold.add(
              Layout.key(
                  database, item.replaceAll("\\s.*|[\"`\\[\\]]", "").replaceAll(".*\\.", "")));
        }
      }
    }
    return gold;
  }
}
