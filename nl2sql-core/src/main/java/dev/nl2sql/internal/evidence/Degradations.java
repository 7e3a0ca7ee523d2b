package dev.nl2sql.internal.evidence;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.text.Logs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Collects what went wrong in one retrieval. A failed search costs a warning, not the answer. */
final class Degradations {
  private static final Logger LOG = LoggerFactory.getLogger(Degradations.class);

  private final List<Problem> warnings = new ArrayList<>();

  <T> Optional<List<T>> attempt(String what, Supplier<List<T>> search) {
    try {
      return Optional.of(List.copyOf(search.get()));
    } catch (RuntimeException e) {
      // The message stays in the log: a search knows the whole catalog, and may name hidden parts.
      LOG.warn("{} failed", what, Logs.withoutData(LOG, e));
      note(what + " failed with " + e.getClass().getSimpleName() + "; the log has the cause.");
      return Optional.empty();
    }
  }

  void note(String detail) {
    warnings.add(Problem.of(ProblemCode.RETRIEVAL_DEGRADED, detail));
  }

  List<Problem> warnings() {
    return List.copyOf(warnings);
  }
}
