package dev.nl2sql.internal.evidence;

import dev.nl2sql.internal.text.OpenWords;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides which columns' sample values are worth a place in the prompt. Small models turn whatever
 * values they are shown into conditions, so those that a question cannot need are left out.
 */
final class Samples {
  /** Questions filter on these without naming them, as in "paid orders". */
  private static final Pattern CATEGORY =
      Pattern.compile(
          "(?i)status|state|stage|type|kind|categ|class|level|tier|flag|sex|gender|channel|状态|类|级|性别|渠道");

  /** Nobody can guess how a code or a date is spelled. */
  private static final Pattern CODED =
      Pattern.compile("(?s)\\p{L}{1,2}|\\d{1,4}[-/.]\\d{1,2}[-/.].*|\\d{4}-\\d\\d");

  private Samples() {}

  /** If the question names nothing in the tables, there is no telling, and all are kept. */
  static List<StoredValue> worthShowing(
      List<StoredValue> samples, List<StoredValue> matches, String question, List<Table> tables) {
    CatalogRanking words = new CatalogRanking(question);
    if (tables.stream().noneMatch(table -> words.score(table) > 0)) {
      return samples;
    }
    if (!hasOpenWord(question, matches, tables)) {
      return List.of();
    }
    Set<ColumnName> wanted = new HashSet<>();
    for (StoredValue sample : samples) {
      String name = sample.column().column();
      if (words.overlap(name) > 0
          || CATEGORY.matcher(name).find()
          || CODED.matcher(sample.value()).matches()) {
        wanted.add(sample.column());
      }
    }
    return samples.stream().filter(sample -> wanted.contains(sample.column())).toList();
  }

  /** Whether a word is left that is no name and no value found, and so may stand for a value. */
  private static boolean hasOpenWord(
      String question, List<StoredValue> matches, List<Table> tables) {
    StringBuilder known = new StringBuilder();
    matches.forEach(match -> known.append(match.mention().orElse("")).append(' '));
    for (Table table : tables) {
      known.append(table.name().name()).append(' ');
      table.columns().forEach(column -> known.append(column.name()).append(' '));
    }
    return OpenWords.remain(question, known.toString());
  }
}
