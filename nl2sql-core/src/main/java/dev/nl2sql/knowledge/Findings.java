package dev.nl2sql.knowledge;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.files.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Collects what does not fit the catalog, so that one run reports it all. */
final class Findings {
  private static final int ERRORS_SHOWN = 20;

  /** One piece of knowledge does not fit. The message is the cause. */
  static final class Misfit extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Misfit(String cause) {
      super(cause, null, false, false);
    }
  }

  private final boolean strict;
  private final List<String> errors = new ArrayList<>();
  private final List<String> withheld = new ArrayList<>();

  private Findings(boolean strict) {
    this.strict = strict;
  }

  static Findings strict() {
    return new Findings(true);
  }

  static Findings lenient() {
    return new Findings(false);
  }

  /** Returns the result, or records its {@link Misfit}, which is no error if it is tolerated. */
  <T> Optional<T> attempt(Location location, boolean tolerated, Supplier<T> binding) {
    try {
      return Optional.of(binding.get());
    } catch (Misfit misfit) {
      report(location, tolerated, String.valueOf(misfit.getMessage()));
      return Optional.empty();
    }
  }

  void report(Location location, boolean tolerated, String cause) {
    (strict && !tolerated ? errors : withheld).add(location.describe(cause));
  }

  /** Returns what was withheld, or throws if there were errors. */
  List<String> conclude() {
    if (errors.isEmpty()) {
      return List.copyOf(withheld);
    }
    int shown = Math.min(errors.size(), ERRORS_SHOWN);
    String more = shown < errors.size() ? "\n... and " + (errors.size() - shown) + " more." : "";
    throw new ConfigurationException(String.join("\n", errors.subList(0, shown)) + more);
  }
}
