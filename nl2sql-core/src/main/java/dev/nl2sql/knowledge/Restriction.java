package dev.nl2sql.knowledge;

import dev.nl2sql.knowledge.NameIndex.Bearers;
import dev.nl2sql.knowledge.NameIndex.Mention;
import dev.nl2sql.knowledge.NameIndex.Mentions;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Decides whether a name, or a text, gives away something that one guard hides. Thread-safe. */
final class Restriction {
  private enum Exposure {
    /** Something visible goes by the name. */
    NONE,
    /** Only columns of denied tables do. Most ordinary words are one in a large warehouse. */
    AS_CODE,
    ALWAYS
  }

  private final SqlGuard guard;
  private final Catalog whole;
  private final Lazy<NameIndex> names;
  private final Map<Bearers, Exposure> exposures = new ConcurrentHashMap<>();

  Restriction(SqlGuard guard, Catalog whole, Lazy<NameIndex> names) {
    this.guard = guard;
    this.whole = whole;
    this.names = names;
  }

  boolean shows(TableName table) {
    return guard.catalog().table(table).isPresent();
  }

  boolean shows(ColumnName column) {
    return guard
        .catalog()
        .table(column.table())
        .flatMap(table -> table.column(column.column()))
        .filter(found -> found.name().equals(column.column()))
        .isPresent();
  }

  boolean masks(ColumnName column) {
    return guard.isMasked(column);
  }

  boolean showsValuesOf(ColumnName column) {
    return !guard.isFiltered(column.table()) && !masks(column);
  }

  /** Whether a text about the {@code subjects} names nothing hidden. */
  @SuppressWarnings("ReferenceEquality") // Comparing catalogs would cost more than it saves.
  boolean shows(String text, List<TableName> subjects) {
    if (text.isEmpty() || guard.catalog() == whole) {
      return true;
    }
    Mentions mentions = names.get().in(text);
    List<TableName> context = new ArrayList<>(subjects);
    for (Mention mention : mentions.names()) {
      Exposure exposure = exposures.computeIfAbsent(mention.bearers(), this::exposure);
      if (exposure == Exposure.ALWAYS || (exposure == Exposure.AS_CODE && mention.asCode())) {
        return false;
      }
      mention.bearers().tables.stream().filter(this::shows).forEach(context::add);
    }
    return mentions.qualifiedTables().stream()
            .allMatch(tables -> tables.stream().anyMatch(this::shows))
        && mentions.qualifiedColumns().stream()
            .allMatch(columns -> columns.stream().anyMatch(this::shows))
        && mentions.names().stream().noneMatch(mention -> isHiddenIn(context, mention.bearers()));
  }

  /** Beside "customers", "phone" names customers.phone even if suppliers.phone is visible. */
  private boolean isHiddenIn(List<TableName> context, Bearers bearers) {
    for (TableName table : context) {
      String column = bearers.columns.get(table);
      if (column != null && !shows(new ColumnName(table, column))) {
        return true;
      }
    }
    return false;
  }

  private Exposure exposure(Bearers bearers) {
    if (bearers.tables.stream().anyMatch(this::shows)) {
      return Exposure.NONE;
    }
    boolean hiddenInVisibleTable = false;
    for (Map.Entry<TableName, String> column : bearers.columns.entrySet()) {
      if (shows(column.getKey())) {
        if (shows(new ColumnName(column.getKey(), column.getValue()))) {
          return Exposure.NONE;
        }
        hiddenInVisibleTable = true;
      }
    }
    return hiddenInVisibleTable || !bearers.tables.isEmpty() ? Exposure.ALWAYS : Exposure.AS_CODE;
  }
}
