package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Cancellation;
import dev.nl2sql.Listener;
import dev.nl2sql.Question;
import dev.nl2sql.internal.gateway.Allowance;
import java.util.Optional;

/** What the calls of one scope have in common. */
record Shared(Question settings, Allowance allowance) {
  Cancellation cancellation() {
    return allowance.cancellation();
  }

  Optional<Listener> listener() {
    return settings.listener();
  }
}
