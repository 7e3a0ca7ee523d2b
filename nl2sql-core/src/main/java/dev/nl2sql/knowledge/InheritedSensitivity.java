package dev.nl2sql.knowledge;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.List;
import java.util.stream.Stream;

/** A child table's rows are its ancestors' too, so a sensitive value shows in all of them. */
final class InheritedSensitivity {
  private InheritedSensitivity() {}

  /** Returns notes that mark each column in which a value of a declared one can be read. */
  static List<TableNotes> notes(List<ColumnName> declared, Catalog catalog) {
    List<Table> heirs =
        catalog.tables().stream().filter(table -> !table.ancestors().isEmpty()).toList();
    return declared.stream()
        .flatMap(
            column ->
                sharingRows(column.table(), heirs)
                    .flatMap(name -> catalog.table(name).stream())
                    .filter(table -> table.column(column.column()).isPresent())
                    .map(table -> marking(table.name(), column.column())))
        .toList();
  }

  private static Stream<TableName> sharingRows(TableName table, List<Table> heirs) {
    return heirs.stream()
        .filter(heir -> heir.name().equals(table) || heir.ancestors().contains(table))
        .flatMap(heir -> Stream.concat(Stream.of(heir.name()), heir.ancestors().stream()))
        .filter(other -> !other.equals(table))
        .distinct();
  }

  private static TableNotes marking(TableName table, String column) {
    return TableNotes.builder(table)
        .column(ColumnNotes.builder(column).sensitive(true).build())
        .build();
  }
}
