package dev.nl2sql.benchmarks.retrieval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.benchmarks.data.JsonLines;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A public set of questions whose tables are known.
 *
 * @param schemas the folder of the databases to pool
 * @param field the property that holds the question
 * @param top how many tables are offered
 */
record QuestionSet(String name, String folder, String schemas, String field, int top) {
  static final List<QuestionSet> ALL =
      List.of(
          new QuestionSet("Spider", "spider-dev", "spider-catalog/schemas", "question", 10),
          new QuestionSet("Spider-Syn", "spider-dev", "spider-catalog/schemas", "question_syn", 10),
          new QuestionSet("Chinese", "spider-dev", "spider-catalog/schemas", "question_zh", 10),
          new QuestionSet("BIRD", "bird-dev", "bird-dev", "question", 10),
          new QuestionSet("Spider2-lite", "spider2-lite", "spider2-lite/schemas", "question", 10),
          new QuestionSet("BEAVER", "beaver", "beaver/schemas", "question", 20),
          new QuestionSet("Defog", "defog", "defog/databases", "question", 10));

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

  List<Question> questions(Path data, Map<String, List<Table>> databases) throws IOException {
    List<JsonNode> rows = JsonLines.read(data.resolve(folder).resolve("questions.jsonl"));
    List<String> asked =
        rows.stream().map(row -> row.get("db").asText()).distinct().sorted().toList();
    List<Question> questions = new ArrayList<>();
    for (JsonNode row : rows) {
      String database = row.get("db").asText();
      Set<TableName> gold = goldTables(row, database);
      gold.retainAll(
          databases.get(database).stream()
              .map(table -> Layout.key(database, table.name().name()))
              .toList());
      if (gold.isEmpty()) {
        throw new IOException("No known table in question " + row.get("id") + " of " + name);
      }
      String evidence = name.equals("BIRD") ? " " + row.path("evidence").asText() : "";
      // BEAVER has too few databases to be halved by them, and Defog is held out whole.
      int number = name.equals("BEAVER") ? questions.size() : asked.indexOf(database);
      questions.add(
          new Question(
              row.get(field).asText() + evidence, gold, name.equals("Defog") || number % 2 == 1));
    }
    return questions;
  }

  private static Set<TableName> goldTables(JsonNode row, String database) {
    Set<TableName> gold = new LinkedHashSet<>();
    row.path("gold_tables").forEach(table -> gold.add(Layout.key(database, table.asText())));
    if (gold.isEmpty()) {
      for (Matcher from = FROM.matcher(row.get("gold_sql").asText()); from.find(); ) {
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
