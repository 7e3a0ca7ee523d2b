package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Spelling;
import dev.nl2sql.knowledge.Findings.Misfit;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.List;
import java.util.Optional;

/** Says which table or column a written name stands for, or throws a {@link Misfit}. */
final class NameResolver {
  // A suggestion reads the whole catalog, and the wrong catalog would ask for thousands.
  private int suggestionsLeft = 50;
  private final Catalog catalog;

  NameResolver(Catalog catalog) {
    this.catalog = catalog;
  }

  List<Table> find(TableName written) {
    List<Table> found =
        catalog.table(written).map(List::of).orElseGet(() -> catalog.find(written.toString()));
    return found.isEmpty() ? catalog.find(Names.fold(written.toString())) : found;
  }

  Table table(TableName written) {
    List<Table> found = find(written);
    if (found.size() > 1) {
      throw new Misfit(
          "'%s' may be any of %s. Write its schema too."
              .formatted(written, found.stream().map(Table::name).limit(5).toList()));
    }
    if (found.isEmpty()) {
      List<String> known =
          suggestionsLeft-- > 0
              ? catalog.tables().stream().map(table -> table.name().name()).toList()
              : List.of();
      throw new Misfit(
          "the database has no table '"
              + written
              + "'."
              + Spelling.didYouMean(written.name(), known));
    }
    return found.get(0);
  }

  /** A column that is written without a table belongs to the one of {@code context} that has it. */
  ColumnName column(ColumnName written, List<TableName> context) {
    if (!written.table().name().isEmpty()) {
      return column(table(written.table()), written.column());
    }
    List<Table> candidates = context.stream().map(this::table).toList();
    if (candidates.size() > 1) {
      candidates =
          candidates.stream().filter(table -> lookUp(table, written.column()).isPresent()).toList();
    }
    if (candidates.size() != 1) {
      throw new Misfit("write the column '" + written.column() + "' as table.column.");
    }
    return column(candidates.get(0), written.column());
  }

  ColumnName column(Table table, String written) {
    Column column =
        lookUp(table, written)
            .orElseThrow(
                () ->
                    new Misfit(
                        "the table '%s' has no column '%s'.%s"
                            .formatted(
                                table.name(),
                                written,
                                Spelling.didYouMean(
                                    written,
                                    table.columns().stream().map(Column::name).toList()))));
    return new ColumnName(table.name(), column.name());
  }

  static Optional<Column> lookUp(Table table, String written) {
    return table
        .column(written)
        .or(() -> table.column(Names.unquote(written.strip())))
        .or(
            () -> {
              String folded = Names.fold(written);
              List<Column> alike =
                  table.columns().stream()
                      .filter(column -> Names.fold(column.name()).equals(folded))
                      .toList();
              return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
            });
  }
}
