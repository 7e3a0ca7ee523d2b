package dev.nl2sql.cli.sheet;

import org.jspecify.annotations.Nullable;

/**
 * What the user has said about how a file is written. What is null is worked out from the file.
 *
 * @param headerLine the line of the column names, or 0 if there is none
 * @param keepTotals whether rows that are labelled as totals are data
 */
public record Conventions(
    @Nullable Character separator,
    @Nullable Integer headerLine,
    @Nullable DecimalMark decimalMark,
    @Nullable DateOrder dateOrder,
    boolean keepTotals) {

  /** What stands before the decimals. The other of the two may group thousands. */
  public enum DecimalMark {
    POINT,
    COMMA
  }

  /** The order of day, month and year in a date such as 03/04/24. */
  public enum DateOrder {
    DMY,
    MDY,
    YMD
  }
}
