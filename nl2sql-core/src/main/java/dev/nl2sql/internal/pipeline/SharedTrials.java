package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Problem;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.GenerationRequest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tries each distinct query once, however many voters write it. Thread-safe. */
final class SharedTrials implements Trials {
  private final Trials trials;
  private final Map<Key, Once> tried = new ConcurrentHashMap<>();

  SharedTrials(Trials trials) {
    this.trials = trials;
  }

  @Override
  public Trial run(Candidate candidate, boolean byModel, GenerationRequest request) {
    Key key =
        new Key(
            Trials.identity(request.inquiry().view(), candidate.sql().orElseThrow()),
            candidate.isPortable(),
            candidate.warnings(),
            // A repair is judged against the query that it replaces.
            request.attempts().stream().flatMap(attempt -> attempt.sql().stream()).toList());
    return tried
        .computeIfAbsent(key, unused -> new Once())
        .get(() -> trials.run(candidate, byModel, request));
  }

  private record Key(String sql, boolean portable, List<Problem> warnings, List<String> earlier) {}

  private static final class Once {
    private @Nullable Trial trial;

    synchronized Trial get(Supplier<Trial> run) {
      if (trial == null) {
        trial = run.get();
      }
      return trial;
    }
  }
}
