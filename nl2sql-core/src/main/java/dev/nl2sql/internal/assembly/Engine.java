package dev.nl2sql.internal.assembly;

import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.internal.cache.SqlCache;
import dev.nl2sql.internal.pipeline.Lifetime;
import dev.nl2sql.internal.pipeline.UserSession;
import dev.nl2sql.internal.pipeline.Wiring;
import java.util.List;

/** A running instance. */
public record Engine(Wiring wiring, Lifetime lifetime, Runnable refresher) {
  /** Returns the calls of one user. */
  public Session session(User user) {
    return new UserSession(wiring, lifetime, user);
  }

  /** Reads the schema and the knowledge again. */
  public void refresh() {
    lifetime.requireOpen();
    refresher.run();
    wiring.cache().ifPresent(SqlCache::clear);
  }

  /** The knowledge that does not fit the catalog. */
  public List<String> withheldKnowledge() {
    return wiring.snapshot().get().withheld();
  }
}
