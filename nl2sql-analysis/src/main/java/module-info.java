import org.jspecify.annotations.NullMarked;

/** Forecasts, anomalies and root causes: numbers in, numbers out. */
@NullMarked
module dev.nl2sql.analysis {
  requires transitive org.jspecify;
}
