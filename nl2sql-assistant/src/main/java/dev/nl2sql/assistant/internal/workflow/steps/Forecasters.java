package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.analysis.Forecaster;
import java.util.Map;
import java.util.Optional;

/** The application's forecasters: some for one metric each, and perhaps one for the others. */
public record Forecasters(Map<String, Forecaster> byMetric, Optional<Forecaster> otherwise) {
  public Optional<Forecaster> of(String metric) {
    return Optional.ofNullable(byMetric.get(metric)).or(() -> otherwise);
  }
}
