package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.Algorithm;
import java.util.List;

/** What each {@link Algorithm} runs, and the values that it leaves for later steps. */
public final class Algorithms {
  private Algorithms() {}

  public static Finding run(Algorithm algorithm, Run run, Focus focus) {
    return switch (algorithm) {
      case BASELINE -> BaselineStep.run(run, focus);
      case DRILL_DOWN -> DrillDownStep.run(run, focus);
      case ONSET -> OnsetStep.run(run, focus);
      case COMPONENTS -> ComponentsStep.run(run, focus);
      case FUNNEL -> FunnelStep.run(run, focus);
      case ENTITY -> EntityStep.run(run, focus);
      case CONCLUSION -> ConclusionStep.run(run, focus);
      case ANOMALIES -> AnomaliesStep.run(run, focus);
      case FORECAST -> ForecastStep.run(run, focus);
      case CORRELATION -> CorrelationStep.run(run, focus);
    };
  }

  public static List<String> values(Algorithm algorithm) {
    return switch (algorithm) {
      case BASELINE -> List.of("found", "judged", "actual", "previous", "expected", "deviations");
      case DRILL_DOWN -> List.of("found", "causes", "segment", "actual", "expected", "share");
      case ONSET -> List.of("found", "start", "end", "ongoing");
      case COMPONENTS -> List.of("found", "component");
      case FUNNEL -> List.of("found", "step", "actual", "expected");
      case ENTITY -> List.of("found", "entity", "share");
      case CONCLUSION -> List.of("found");
      case ANOMALIES -> List.of("found", "count", "metrics");
      case FORECAST -> List.of("expected", "lower", "upper");
      case CORRELATION -> List.of("found", "count", "metric", "coefficient", "lag");
    };
  }
}
