package dev.nl2sql.opentelemetry;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongHistogram;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.time.Duration;

/** The span of a step that has not ended, with the few attributes that its metrics share. */
final class OpenSpan {
  private final Context context;
  private final Scope scope;
  private final AttributesBuilder dimensions;

  OpenSpan(Context context, Scope scope, Attributes dimensions) {
    this.context = context;
    this.scope = scope;
    this.dimensions = dimensions.toBuilder();
  }

  Context context() {
    return context;
  }

  Span span() {
    return Span.fromContext(context);
  }

  /** Sets an attribute that has few values, on the span and its metrics. */
  <T> void dimension(AttributeKey<T> key, T value) {
    span().setAttribute(key, value);
    dimensions.put(key, value);
  }

  void fail(String type, String description) {
    dimension(Keys.ERROR_TYPE, type);
    span().setStatus(StatusCode.ERROR, description);
  }

  void time(DoubleHistogram histogram, Duration duration) {
    histogram.record(duration.toNanos() / 1e9, dimensions.build(), context);
  }

  /** A count of 0 means that the provider gave none, which is not to be reported. */
  void count(LongHistogram histogram, String type, AttributeKey<Long> key, long tokens) {
    if (tokens > 0) {
      span().setAttribute(key, tokens);
      histogram.record(
          tokens, dimensions.build().toBuilder().put(Keys.TOKEN_TYPE, type).build(), context);
    }
  }

  void end() {
    scope.close();
    span().end();
  }
}
