package dev.nl2sql.eval.internal.questions;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a column or a JSON field may be called, in the benchmarks and in people's own files. */
enum Field {
  ID("id", "question_id", "instance_id", "编号"),
  DB("db", "db_id", "db_name", "database", "数据库"),
  QUESTION("question", "问题"),
  GOLD("gold_sql", "expected_sql", "reference_sql", "gold", "sql", "query", "标准SQL"),
  ALTERNATIVES("gold_alternatives"),
  TABLES("gold_tables"),
  ANSWERABLE("answerable"),
  EVIDENCE("evidence", "instructions", "hint"),
  DOCUMENT("external_knowledge"),
  CATEGORY("category", "difficulty", "分类"),
  DIALOGUE("dialog", "dialogue"),
  PREDICTION("predicted_sql", "prediction", "sql"),
  SYSTEM("system"),
  COLUMNS("condition_cols"),
  IGNORE_ORDER("ignore_order");

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  private final List<String> keys;

  Field(String... names) {
    title = names[0];
    keys = Stream.of(names).map(Field::key).toList();
  }

  /** "Gold SQL", "goldSql" and "gold_sql" are one name. */
  static String key(String name) {
    return name.toLowerCase(Locale.ROOT)
        .codePoints()
        .filter(Character::isLetterOrDigit)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  /** The likeliest first. */
  List<String> keys() {
    return keys;
  }

  String title() {
    return title;
  }
}
