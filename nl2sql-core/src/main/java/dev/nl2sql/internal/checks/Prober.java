package dev.nl2sql.internal.checks;

import dev.nl2sql.Limits;
import dev.nl2sql.QueryResult;
import dev.nl2sql.sql.internal.inspect.Experiment;
import dev.nl2sql.view.UserView;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Asks the database about one query, within that query's allowance. Not thread-safe. */
final class Prober {
  private static final int MAX_PROBES = 24;

  /** All probes together get this fraction of the query's time limit, and each a third of that. */
  private static final int SHARE_OF_TIMEOUT = 10;

  private static final Duration LONGEST = Duration.ofHours(1);

  private final UserView view;
  private final ProbeMemory memory;
  private final Set<Object> scopes = new HashSet<>();
  private final Limits limits;
  private final long each;
  private long nanosLeft;
  private int probesLeft;
  private boolean lastWasTooSlow;

  Prober(QueryChecks.Request request, ProbeMemory memory) {
    this.view = request.view();
    this.memory = memory;
    this.limits = request.probing().orElseGet(Limits::defaults);
    this.probesLeft = request.probing().isPresent() ? MAX_PROBES : 0;
    this.nanosLeft =
        Collections.min(List.of(limits.timeout(), LONGEST)).toNanos() / SHARE_OF_TIMEOUT;
    this.each = nanosLeft / 3;
    request.query().tables().forEach(table -> scopes.add(view.dataScope(table)));
  }

  /** Whether the data is known to bear a suspicion out. */
  boolean confirms(Experiment experiment, String purpose) {
    ProbeMemory.Key key = new ProbeMemory.Key(experiment.sql(), purpose, scopes);
    if (memory.isSettled(key)) {
      return false;
    }
    Optional<Boolean> confirmed =
        rows(experiment.sql(), experiment.rows()).map(experiment.confirms()::test);
    if (confirmed.equals(Optional.of(false)) || (confirmed.isEmpty() && lastWasTooSlow)) {
      memory.settle(key);
    }
    return confirmed.orElse(false);
  }

  /** Returns the first rows of a query; empty if it failed or the allowance is spent. */
  Optional<List<List<@Nullable Object>>> rows(String sql, int count) {
    lastWasTooSlow = false;
    long allowed = Math.min(each, nanosLeft);
    if (probesLeft <= 0 || allowed <= 0) {
      return Optional.empty();
    }
    probesLeft--;
    long start = System.nanoTime();
    Optional<QueryResult> result =
        view.probe(sql, limits.withMaxRows(count).withTimeout(Duration.ofNanos(allowed)));
    long spent = System.nanoTime() - start;
    nanosLeft -= spent;
    lastWasTooSlow = spent >= each;
    // A result that the limit on bytes cut short could be taken for all that there is.
    return result
        .filter(read -> !read.isTruncated() || read.rows().size() == count)
        .map(QueryResult::rows);
  }
}
