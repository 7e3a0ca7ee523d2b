package dev.nl2sql.internal.evidence;

import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.sql.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The ranking of last resort: names that occur in the question, then the best connected tables. */
public final class CatalogRanking {
  private static final Pattern WORD_BREAK =
      Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");

  private final String question;

  /** Creates a ranking by the words of this question. */
  public CatalogRanking(String question) {
    this.question = question.toLowerCase(Locale.ROOT);
  }

  List<RankedTable> best(List<Table> tables, JoinGraph joins, int count, String reason) {
    return tables.stream()
        .map(table -> RankedTable.of(table.name(), score(table)).withReason(reason))
        .sorted(
            Comparator.comparingDouble(RankedTable::score)
                .thenComparingInt(table -> joins.neighbours(table.name()).size())
                .reversed())
        .limit(count)
        .toList();
  }

  /** The share of the name's words that occur in the question. */
  public double overlap(String name) {
    List<String> words =
        WORD_BREAK.splitAsStream(name).map(word -> word.toLowerCase(Locale.ROOT)).toList();
    long found = words.stream().filter(this::occurs).count();
    return found == 0 ? 0 : (double) found / words.size();
  }

  private boolean occurs(String word) {
    boolean telling = word.length() > 2 || (word.length() == 2 && word.charAt(0) > 127);
    return telling
        && question.contains(
            word.length() > 3 && word.endsWith("s") ? word.substring(0, word.length() - 1) : word);
  }

  double score(Table table) {
    return 2 * overlap(table.name().name())
        + table.columns().stream().mapToDouble(column -> overlap(column.name())).max().orElse(0);
  }
}
