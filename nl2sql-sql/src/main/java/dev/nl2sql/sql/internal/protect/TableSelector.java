package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.resolve.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the tables that a name or pattern in a rule means. */
final class TableSelector {
  private final Catalog catalog;

  TableSelector(Catalog catalog) {
    this.catalog = catalog;
  }

  static boolean isPattern(String written) {
    return written.contains("*");
  }

  /** Returns the tables that a rule grants or excepts: a name means only its best match. */
  List<Table> narrowly(String written, String owner) {
    List<Table> tables = best(written, owner);
    if (tables.size() > 1 && !isPattern(written)) {
      throw new PermissionsException(
          owner
              + " names "
              + written
              + ", which could be any of "
              + tables.stream().map(Table::name).toList()
              + "; add the schema.");
    }
    return tables;
  }

  /** Returns the tables that a rule restricts: a name without a schema means it in every schema. */
  List<Table> widely(String written, String owner) {
    List<Table> tables = best(written, owner);
    String name = tables.get(0).name().name();
    boolean bare = written.strip().replaceAll("[\"`\\[\\]]", "").equalsIgnoreCase(name);
    return bare && !isPattern(written) ? catalog.named(name) : tables;
  }

  private List<Table> best(String written, String owner) {
    List<Table> tables = isPattern(written) ? matching(written.strip()) : catalog.find(written);
    if (tables.isEmpty()) {
      List<Table> near = Spelling.nearest(written, catalog.tables(), table -> table.name().name());
      throw new PermissionsException(
          owner
              + " names "
              + written
              + ", but there is no such table."
              + (near.isEmpty() ? "" : " Did you mean " + near.get(0).name() + "?"));
    }
    return tables;
  }

  private List<Table> matching(String pattern) {
    Pattern regex =
        Pattern.compile(
            Arrays.stream(pattern.split("\\*+", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*")),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    return catalog.tables().stream()
        .filter(
            table ->
                regex
                    .matcher(pattern.contains(".") ? table.name().toString() : table.name().name())
                    .matches())
        .toList();
  }
}
