package dev.nl2sql.knowledge;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the names of a catalog's tables and columns in prose. Thread-safe. */
final class NameIndex {
  // Chinese has no spaces, so each character counts as a word.
  private static final Pattern WORD =
      Pattern.compile("[\\u3400-\\u9FFF]|[\\p{L}\\p{M}\\p{N}_&&[^\\u3400-\\u9FFF]]+");
  private static final Pattern DOT = Pattern.compile("[\"`\\])]*\\.[\"`\\[]?");
  private static final Pattern INNER_CAPITAL = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern CODE_LIKE = Pattern.compile("_|\\p{Ll}\\p{Lu}");

  // Lessons come and go, so the texts that are scanned have no bound of their own.
  private static final int MAX_REMEMBERED = 500_000;

  /** The tables and columns that go by one name. Compared by identity. */
  static final class Bearers {
    final List<TableName> tables = new ArrayList<>(0);
    final Map<TableName, String> columns = new HashMap<>(2);
  }

  /** A name in prose; as code if it is quoted, qualified, or spelled as no ordinary word is. */
  record Mention(Bearers bearers, boolean asCode) {}

  /**
   * What a text names.
   *
   * @param qualifiedTables for each {@code schema.table}, the tables that it may stand for
   * @param qualifiedColumns for each "table.column", the columns that it may stand for
   */
  record Mentions(
      List<Mention> names,
      List<List<TableName>> qualifiedTables,
      List<List<ColumnName>> qualifiedColumns) {}

  private final Map<String, Bearers> byName = new HashMap<>();
  private final Set<String> prefixes = new HashSet<>();
  private final Map<String, Mentions> scanned = new ConcurrentHashMap<>();

  NameIndex(Catalog catalog) {
    Map<String, List<Bearers>> seen = new HashMap<>();
    for (Table table : catalog.tables()) {
      seen.computeIfAbsent(table.name().name(), this::register)
          .forEach(bearers -> bearers.tables.add(table.name()));
      for (Column column : table.columns()) {
        seen.computeIfAbsent(column.name(), this::register)
            .forEach(bearers -> bearers.columns.put(table.name(), column.name()));
      }
    }
  }

  /** A name also goes by its words: "credit limit" names credit_limit and creditLimit. */
  private List<Bearers> register(String name) {
    String spaced = INNER_CAPITAL.matcher(name).replaceAll(" ").replace('_', ' ');
    Set<Bearers> all = new LinkedHashSet<>();
    for (String spelling : List.of(name, spaced)) {
      String key = "";
      for (MatchResult word : WORD.matcher(spelling).results().toList()) {
        prefixes.add(key);
        key = extend(key, word);
      }
      all.add(byName.computeIfAbsent(key, unused -> new Bearers()));
    }
    return List.copyOf(all);
  }

  private static String extend(String key, MatchResult word) {
    return key + " " + word.group().toLowerCase(Locale.ROOT);
  }

  Mentions in(String text) {
    if (scanned.size() > MAX_REMEMBERED) {
      scanned.clear();
    }
    return scanned.computeIfAbsent(text, this::scan);
  }

  private Mentions scan(String text) {
    List<MatchResult> words = WORD.matcher(text).results().toList();
    Set<Mention> names = new LinkedHashSet<>();
    List<List<TableName>> tables = new ArrayList<>();
    List<List<ColumnName>> columns = new ArrayList<>();
    Map<Integer, List<TableName>> tablesEndingAt = new HashMap<>();
    for (int first = 0; first < words.size(); first++) {
      int start = words.get(first).start();
      int gap = first == 0 ? 0 : words.get(first - 1).end();
      boolean qualified = first > 0 && DOT.matcher(text).region(gap, start).matches();
      String key = "";
      for (int last = first; last < words.size() && prefixes.contains(key); last++) {
        key = extend(key, words.get(last));
        Bearers bearers = byName.get(key);
        if (bearers == null) {
          continue;
        }
        boolean quoted = start > 0 && "`\"[".indexOf(text.charAt(start - 1)) >= 0;
        boolean codeLike = CODE_LIKE.matcher(text).region(start, words.get(last).end()).find();
        names.add(new Mention(bearers, qualified || quoted || codeLike));
        List<TableName> meant = bearers.tables;
        if (qualified) {
          List<TableName> inSchema = inSchemaEndingAt(text, gap, meant);
          if (!inSchema.isEmpty()) {
            tables.add(inSchema);
            meant = inSchema;
          }
          List<ColumnName> owned =
              columnsOf(tablesEndingAt.getOrDefault(first - 1, List.of()), bearers);
          if (!owned.isEmpty()) {
            columns.add(owned);
          }
        }
        if (!meant.isEmpty()) {
          tablesEndingAt.computeIfAbsent(last, unused -> new ArrayList<>()).addAll(meant);
        }
      }
    }
    return new Mentions(List.copyOf(names), List.copyOf(tables), List.copyOf(columns));
  }

  private static List<TableName> inSchemaEndingAt(String text, int end, List<TableName> tables) {
    return tables.stream()
        .filter(
            table -> {
              int length = table.schema().length();
              int start = end - length;
              return length > 0
                  && text.regionMatches(true, start, table.schema(), 0, length)
                  && (start == 0 || !continuesLatinName(text.charAt(start - 1)));
            })
        .toList();
  }

  private static boolean continuesLatinName(char c) {
    return c == '_' || (Character.isLetterOrDigit(c) && !Character.isIdeographic(c));
  }

  private static List<ColumnName> columnsOf(List<TableName> tables, Bearers bearers) {
    List<ColumnName> columns = new ArrayList<>();
    for (TableName table : tables) {
      String column = bearers.columns.get(table);
      if (column != null) {
        columns.add(new ColumnName(table, column));
      }
    }
    return columns;
  }
}
