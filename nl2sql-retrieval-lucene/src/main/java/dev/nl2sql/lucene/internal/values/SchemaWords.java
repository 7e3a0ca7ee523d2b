package dev.nl2sql.lucene.internal.values;

import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.lucene.internal.text.Word;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The words of a question that name tables or columns, and so are unlikely to be values. */
final class SchemaWords {
  private final List<Word> words;
  private final Map<String, Set<TableName>> tablesByStem = new HashMap<>();
  private final Map<ColumnName, Set<String>> stemsByColumn = new HashMap<>();

  /** Tables share many names, and stemming is the costly part. */
  private final Map<String, List<Word>> wordsByName = new HashMap<>();

  SchemaWords(String question, List<Table> tables, BoundKnowledge knowledge) {
    words = Word.inProse(question);
    words.forEach(word -> tablesByStem.put(word.stem(), new HashSet<>()));
    for (Table table : tables) {
      List<String> names = new ArrayList<>(List.of(table.name().name()));
      knowledge.table(table.name()).ifPresent(notes -> names.addAll(notes.aliases()));
      note(table.name(), names);
      for (Column column : table.columns()) {
        ColumnName name = new ColumnName(table.name(), column.name());
        List<String> columnNames = new ArrayList<>(List.of(column.name()));
        knowledge.column(name).ifPresent(notes -> columnNames.addAll(notes.aliases()));
        stemsByColumn.put(name, note(table.name(), columnNames));
      }
    }
  }

  /** Returns the stems that {@code names} share with the question. */
  private Set<String> note(TableName table, List<String> names) {
    Set<String> shared = new HashSet<>();
    for (String name : names) {
      for (Word word : wordsByName.computeIfAbsent(name, Word::inName)) {
        Set<TableName> tables = tablesByStem.get(word.stem());
        if (tables != null) {
          tables.add(table);
          shared.add(word.stem());
        }
      }
    }
    return shared;
  }

  /**
   * Whether the word at {@code position} is a name rather than a value of {@code column}. "Sales"
   * is a value in "the sales dept" even if a table is called so, but "album" is none in "album
   * title".
   */
  boolean isName(int position, ColumnName column) {
    return words.stream()
        .filter(word -> word.start() <= position && position < word.end())
        .anyMatch(word -> !tablesOf(word).isEmpty() && !qualifies(word, column));
  }

  private boolean qualifies(Word word, ColumnName column) {
    return words.stream()
        .filter(next -> next.start() == word.end() || next.start() == word.end() + 1)
        .anyMatch(
            next ->
                stemsByColumn.getOrDefault(column, Set.of()).contains(next.stem())
                    && Collections.disjoint(tablesOf(word), tablesOf(next)));
  }

  private Set<TableName> tablesOf(Word word) {
    return tablesByStem.getOrDefault(word.stem(), Set.of());
  }
}
