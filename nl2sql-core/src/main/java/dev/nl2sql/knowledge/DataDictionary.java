package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Location;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What one sheet says. Dictionaries drift from their databases, so a row that matches nothing is
 * reported and the rest is used.
 *
 * @param folders the folders above the file, nearest first, one of which may name its schema
 */
record DataDictionary(List<Section> sections, List<String> folders) {
  /**
   * The rows of one table.
   *
   * @param names what the table may be called, best guess first
   * @param description what the sheet says of the table itself
   */
  record Section(List<String> names, String description, Location location, List<Row> rows) {}

  /** A column's notes, and the other cells that may hold its real name. */
  record Row(ColumnNotes notes, List<String> otherNames) {}

  static List<TableNotes> bindAll(
      List<DataDictionary> dictionaries, NameResolver resolver, Findings findings) {
    List<Section> sections =
        dictionaries.stream().flatMap(sheet -> sheet.sections.stream()).toList();
    // If not even one table matches, this is the wrong database or a misnamed file.
    boolean anyMatches =
        sections.stream()
            .flatMap(section -> section.names().stream())
            .anyMatch(name -> !resolver.find(TableName.of(name)).isEmpty());
    String hint = " A data dictionary names its table in a 'table' column, or by the file's name.";
    List<TableNotes> notes = new ArrayList<>();
    for (DataDictionary dictionary : dictionaries) {
      for (Section section : dictionary.sections) {
        try {
          notes.add(bind(section, dictionary.table(section, resolver), resolver, findings));
        } catch (Findings.Misfit misfit) {
          findings.report(
              section.location(), anyMatches, misfit.getMessage() + (anyMatches ? "" : hint));
        }
      }
    }
    return notes;
  }

  private Table table(Section section, NameResolver resolver) {
    for (String name : section.names()) {
      for (String folder : folders) {
        List<Table> inSchema = resolver.find(new TableName(folder, name));
        if (inSchema.size() == 1 && inSchema.get(0).name().schema().equalsIgnoreCase(folder)) {
          return inSchema.get(0);
        }
      }
      if (!resolver.find(TableName.of(name)).isEmpty()) {
        return resolver.table(TableName.of(name));
      }
    }
    return resolver.table(TableName.of(section.names().get(0)));
  }

  private static TableNotes bind(
      Section section, Table table, NameResolver resolver, Findings findings) {
    List<ColumnNotes> columns = new ArrayList<>();
    for (Row row : section.rows()) {
      findings
          .attempt(row.notes().location(), true, () -> bind(row, table, resolver))
          .ifPresent(columns::add);
    }
    return TableNotes.builder(table.name())
        .purpose(section.description())
        .columns(columns)
        .at(section.location())
        .build();
  }

  private static ColumnNotes bind(Row row, Table table, NameResolver resolver) {
    ColumnNotes notes = row.notes();
    List<String> names = new ArrayList<>(List.of(notes.name()));
    names.addAll(row.otherNames());
    Optional<String> real =
        names.stream().filter(name -> NameResolver.lookUp(table, name).isPresent()).findFirst();
    ColumnName column = resolver.column(table, real.orElse(notes.name()));
    names.addAll(notes.aliases());
    // Sheets often repeat the name in every cell, which would only cost tokens.
    List<String> aliases =
        names.stream()
            .filter(
                name ->
                    !saysNoMoreThan(name, column.column())
                        && !saysNoMoreThan(name, notes.meaning()))
            .distinct()
            .toList();
    return notes.toBuilder()
        .name(column.column())
        .aliases(aliases)
        .meaning(saysNoMoreThan(notes.meaning(), column.column()) ? "" : notes.meaning())
        .build();
  }

  private static boolean saysNoMoreThan(String text, String other) {
    return Names.fold(Names.unquote(text).replace('_', ' '))
        .equals(Names.fold(other.replace('_', ' ')));
  }
}
