import org.jspecify.annotations.NullMarked;

/** Forecasts, anomalies and root causes: numbers in, numbers out. */
@NullMarked
@SuppressWarnings("requires-automatic") // Hipparchus's jars declare no module names.
module dev.nl2sql.analysis {
  requires transitive org.jspecify;
  requires hipparchus.core;
  requires hipparchus.stat;

  exports dev.nl2sql.analysis;
}
