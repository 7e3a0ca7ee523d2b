package dev.nl2sql.cli.console;

import dev.nl2sql.QueryResult;
import dev.nl2sql.cli.text.Csv;
import dev.nl2sql.cli.text.TextTable;

/** The form of standard output. */
public enum Format {
  TABLE,
  JSON,
  CSV;

  /** Writes rows as CSV in that format, and otherwise as a table. */
  public void writeRows(QueryResult result, Console console) {
    if (this == CSV) {
      Csv.write(result, console.out(), console.isTerminal(Console.Stream.OUT));
    } else {
      TextTable.write(result, console.out());
    }
    console.out().flush();
  }
}
