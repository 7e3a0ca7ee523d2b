package dev.nl2sql.cli.init;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.List;
import java.util.regex.Pattern;

/** Spells a catalog's tables for knowledge files and for drafting prompts. */
final class SchemaText {
  private static final int MAX_COMMENT = 200;
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[.\"`\\[]|^\\s|\\s$");

  private final Catalog catalog;
  private final boolean severalSchemas;

  SchemaText(Catalog catalog) {
    this.catalog = catalog;
    severalSchemas =
        catalog.tables().stream().map(table -> table.name().schema()).distinct().count() > 1;
  }

  String name(TableName table) {
    return (severalSchemas ? quoted(table.schema()) + "." : "") + quoted(table.name());
  }

  String name(TableName table, String column) {
    return name(table) + "." + quoted(column);
  }

  String fileName(TableName table) {
    long namesakes =
        catalog.named(table.name()).stream()
            .filter(other -> other.name().schema().equalsIgnoreCase(table.schema()))
            .count();
    return Folder.fileName(name(table), namesakes > 1);
  }

  private static String quoted(String name) {
    return NEEDS_QUOTES.matcher(name).find() ? '"' + name.replace("\"", "\"\"") + '"' : name;
  }

  String describe(Table table, List<Column> columns) {
    StringBuilder text = new StringBuilder("Table " + name(table.name()) + remark(table.comment()));
    for (Column column : columns) {
      text.append("\n  ").append(column.name()).append(": ").append(column.type());
      text.append(table.primaryKey().contains(column.name()) ? ", primary key" : "");
      for (ForeignKey key : table.foreignKeys()) {
        text.append(
            key.columns().contains(column.name()) ? ", refers to " + name(key.target()) : "");
      }
      text.append(remark(column.comment()));
    }
    return text.toString();
  }

  private static String remark(String comment) {
    String line = comment.replaceAll("\\s+", " ").strip();
    return line.isEmpty() ? "" : " -- " + line.substring(0, Math.min(line.length(), MAX_COMMENT));
  }
}
