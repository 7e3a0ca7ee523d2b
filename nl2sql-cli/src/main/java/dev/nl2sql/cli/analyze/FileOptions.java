package dev.nl2sql.cli.analyze;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.cli.sheet.Conventions;
import dev.nl2sql.cli.sheet.Conventions.DateOrder;
import dev.nl2sql.cli.sheet.Conventions.DecimalMark;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that settle what a CSV file leaves open. */
final class FileOptions {
  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "The decimal mark, where the numbers do not show it: point or comma.")
  private @Nullable DecimalMark decimal;

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "How to read 03/04/24, where the dates do not show it: dmy, mdy or ymd.")
  private @Nullable DateOrder dateOrder;

  @Option(
      names = "--separator",
      paramLabel = "CHARACTER",
      description = "What separates cells: one character, or tab. Default: detected.")
  private @Nullable String separator;

  @Option(
      names = "--header-line",
      paramLabel = "N",
      description = "The line of the column names, or 0 for none. Default: detected.")
  private @Nullable Integer headerLine;

  @Option(names = "--keep-totals", description = "Take rows that are labelled as totals for data.")
  private boolean keepTotals;

  Conventions conventions() {
    return new Conventions(separator(), headerLine, decimal, dateOrder, keepTotals);
  }

  private @Nullable Character separator() {
    if (separator == null) {
      return null;
    }
    String text = separator.equalsIgnoreCase("tab") || separator.equals("\\t") ? "\t" : separator;
    if (text.length() != 1 || "\"\r\n".contains(text)) {
      throw new ConfigurationException("--separator takes one character, such as ';', or tab.");
    }
    return text.charAt(0);
  }
}
