package dev.nl2sql.opentelemetry;

import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongHistogram;
import io.opentelemetry.api.metrics.Meter;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** The metrics, with the buckets that the conventions advise. */
final class Instruments {
  private static final List<Double> SECONDS =
      DoubleStream.iterate(0.01, bound -> bound * 2).limit(14).boxed().toList();
  private static final List<Long> TOKENS =
      LongStream.iterate(1, bound -> bound * 4).limit(14).boxed().toList();

  final DoubleHistogram calls;
  final DoubleHistogram stages;
  final DoubleHistogram modelCalls;
  final LongHistogram tokens;

  Instruments(Meter meter) {
    calls = seconds(meter, "nl2sql.call.duration", "The time from a call to its answer.");
    stages = seconds(meter, "nl2sql.stage.duration", "The time that a stage took.");
    modelCalls = seconds(meter, "gen_ai.client.operation.duration", "GenAI operation duration.");
    tokens =
        meter
            .histogramBuilder("gen_ai.client.token.usage")
            .ofLongs()
            .setUnit("{token}")
            .setDescription("Number of input and output tokens used.")
            .setExplicitBucketBoundariesAdvice(TOKENS)
            .build();
  }

  private static DoubleHistogram seconds(Meter meter, String name, String description) {
    return meter
        .histogramBuilder(name)
        .setUnit("s")
        .setDescription(description)
        .setExplicitBucketBoundariesAdvice(SECONDS)
        .build();
  }
}
