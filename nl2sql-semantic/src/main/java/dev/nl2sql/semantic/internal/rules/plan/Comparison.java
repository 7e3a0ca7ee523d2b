package dev.nl2sql.semantic.internal.rules.plan;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.rules.domain.Property;

/** Sets each measure beside its value at an earlier time, or beside its total. */
public sealed interface Comparison {
  /** Each group against the sum of all groups. */
  record Shares() implements Comparison {}

  /** One span against another. */
  record Spans(Property date, Span current, Span previous) implements Comparison {}

  /** Each period of a series against the one that lies one {@code step} before it. */
  record Series(Operand.Bucket bucket, Grain step, Span span) implements Comparison {}
}
