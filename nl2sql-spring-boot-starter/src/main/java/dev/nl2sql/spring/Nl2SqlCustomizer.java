package dev.nl2sql.spring;

import dev.nl2sql.Nl2SqlBuilder;

/**
 * A bean that sets what no property or other bean can. Customizers run once, at start-up, in the
 * order of {@code @Order}, and after all else has been given to the builder.
 */
@FunctionalInterface
public interface Nl2SqlCustomizer {
  /** Changes the builder of the auto-configured instance. It must not call {@code build()}. */
  void customize(Nl2SqlBuilder builder);
}
