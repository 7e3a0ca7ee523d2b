package dev.nl2sql.knowledge;

import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.TableName;
import java.util.List;
import java.util.regex.Pattern;

/** Names as people write them, before a catalog says what they stand for. */
final class Names {
  private static final Pattern SPACES = Pattern.compile("(?U)\\s+");
  private static final String OPENING = "\"`[";
  private static final String CLOSING = "\"`]";

  private Names() {}

  static String required(String text, String what) {
    if (text.isBlank()) {
      throw new IllegalArgumentException(what + " must not be blank");
    }
    return text.strip();
  }

  static String oneLine(String text) {
    return SPACES.matcher(text).replaceAll(" ").strip();
  }

  /** Equal for texts that differ only in letter case, spacing or Unicode form. */
  static String fold(String text) {
    return oneLine(Texts.folded(text));
  }

  static List<TableName> tables(List<String> written) {
    return written.stream().map(TableName::of).toList();
  }

  static List<ColumnName> columns(List<String> written) {
    return written.stream().map(Names::column).toList();
  }

  /** Splits at the last dot outside quotes. With no dot, the table's name is empty. */
  static ColumnName column(String written) {
    int dot = -1;
    int quote = -1;
    for (int i = 0; i < written.length(); i++) {
      char c = written.charAt(i);
      if (quote >= 0) {
        quote = c == CLOSING.charAt(quote) ? -1 : quote;
      } else if (c == '.') {
        dot = i;
      } else {
        quote = OPENING.indexOf(c);
      }
    }
    return new ColumnName(
        TableName.of(written.substring(0, Math.max(dot, 0))), written.substring(dot + 1));
  }

  static String unquote(String name) {
    int quote = name.length() < 2 ? -1 : OPENING.indexOf(name.charAt(0));
    if (quote < 0 || name.charAt(name.length() - 1) != CLOSING.charAt(quote)) {
      return name;
    }
    String closing = CLOSING.substring(quote, quote + 1);
    return name.substring(1, name.length() - 1).replace(closing + closing, closing);
  }

  /** For prose. Leaves out the schema, which differs between tenants. */
  static List<String> written(List<ColumnName> columns) {
    return columns.stream().map(column -> column.table().name() + "." + column.column()).toList();
  }

  /** The tables that none of the columns names already. */
  static List<String> written(List<TableName> tables, List<ColumnName> columns) {
    return tables.stream()
        .filter(table -> columns.stream().noneMatch(column -> column.table().equals(table)))
        .map(TableName::name)
        .toList();
  }
}
