package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.internal.time.Grain;
import java.time.Period;
import java.util.List;
import java.util.Optional;

/**
 * A date. It is a whole day even where a time of day is stored.
 *
 * @param grains those that it may be grouped by, finest first
 * @param defaultRange how far back from today a query looks if it names no dates
 */
public record TimeDimension(
    Label label, Binding binding, List<Grain> grains, Optional<Period> defaultRange)
    implements Attribute {
  @Override
  public TimeDimension with(Label label, Binding binding) {
    return new TimeDimension(label, binding, grains, defaultRange);
  }
}
