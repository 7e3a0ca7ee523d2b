package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How two metrics move together beyond trend and season, at the lag where that is clearest. It does
 * not show that one causes the other. Immutable.
 */
public final class Correlation {
  private final int lag;
  private final double coefficient;
  private final double pValue;
  private final boolean significant;
  private final int pairs;
  private final SortedMap<Integer, Double> byLag;
  private final List<Integer> seasonalPeriods;
  private final List<Note> notes;

  Correlation(
      int lag,
      double pValue,
      boolean significant,
      int pairs,
      SortedMap<Integer, Double> byLag,
      List<Integer> seasonalPeriods,
      List<Note> notes) {
    this.lag = lag;
    this.coefficient = requireNonNull(byLag.get(lag));
    this.pValue = pValue;
    this.significant = significant;
    this.pairs = pairs;
    this.byLag = Collections.unmodifiableSortedMap(new TreeMap<>(byLag));
    this.seasonalPeriods = List.copyOf(seasonalPeriods);
    this.notes = List.copyOf(notes);
  }

  /** The steps by which the second metric follows the first; negative if it leads. */
  public int lag() {
    return lag;
  }

  /** The rank correlation at {@link #lag()}, from -1 to 1. */
  public double coefficient() {
    return coefficient;
  }

  /** The chance that unrelated metrics show as strong a correlation at any of the lags searched. */
  public double pValue() {
    return pValue;
  }

  /** Whether the p-value is below the significance level. If not, the lag means nothing. */
  public boolean isSignificant() {
    return significant;
  }

  /** The number of pairs of known values at {@link #lag()}. */
  public int pairs() {
    return pairs;
  }

  /** The coefficient at each lag that was searched. */
  public SortedMap<Integer, Double> byLag() {
    return byLag;
  }

  /** The lengths of the seasons that were removed, in steps. */
  public List<Integer> seasonalPeriods() {
    return seasonalPeriods;
  }

  /** What a reader should know. */
  public List<Note> notes() {
    return notes;
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "r = %.2f at lag %d, p = %.2g", coefficient, lag, pValue);
  }
}
