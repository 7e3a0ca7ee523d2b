package dev.nl2sql.eval.internal.questions;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.files.Csv;
import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.files.TextFiles;
import java.nio.file.Path;
import java.util.List;

/**
 * What counts as right: the result of any of the queries, any of the files, or a refusal. Files go
 * before queries. Tables, if given, replace those of the first query.
 */
public record Gold(
    List<String> queries, List<ResultFile> files, List<String> tables, boolean refusal) {

  /** A result as CSV with a header, of which these columns count, or all if none is listed. */
  public record ResultFile(Path file, List<Integer> columns, boolean ordered) {
    private static final int MAX_MEGABYTES = 256;

    public List<List<String>> rows() {
      // A lone NULL is written as "", which would otherwise be dropped as a blank row.
      String text = TextFiles.read(file, MAX_MEGABYTES).replaceAll("(?m)^\"\"$", "NULL");
      List<Csv.Row> rows = Csv.read(file, text, ',');
      if (rows.isEmpty()) {
        throw new ConfigurationException(file + ": the file is empty.");
      }
      int width = rows.get(0).cells().size();
      if (columns.stream().anyMatch(column -> column < 0 || column >= width)) {
        throw new ConfigurationException(file + ": it lacks one of the columns " + columns + ".");
      }
      for (Csv.Row row : rows) {
        if (row.cells().size() != width) {
          throw Location.of(file, row.line()).error("the row is not as wide as the header.");
        }
      }
      return rows.stream().skip(1).map(Csv.Row::cells).toList();
    }
  }
}
