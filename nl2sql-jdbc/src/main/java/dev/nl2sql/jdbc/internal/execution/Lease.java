package dev.nl2sql.jdbc.internal.execution;

import dev.nl2sql.jdbc.internal.connection.Connections;
import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.jdbc.internal.engine.Engine;
import java.sql.SQLException;

/** A connection under watch, which goes back as it was found or not at all. */
final class Lease implements AutoCloseable {
  private final Connections connections;
  private final Watch watch;
  private final Session session;
  private boolean broken;

  Lease(Connections connections, Engine engine, Watch watch) throws SQLException {
    this.connections = connections;
    this.watch = watch;
    Session borrowed = new Session(watch.borrow(connections));
    this.session = borrowed;
    watch.attach(() -> engine.cancel(borrowed), engine.canBeCut() ? borrowed::abort : null);
  }

  Session session() {
    return session;
  }

  /** Finds out, after a failure, whether the connection itself is the cause. */
  boolean isDead() {
    try {
      broken |= session.connection().isClosed();
    } catch (SQLException e) {
      broken = true;
    }
    return broken;
  }

  /** Cuts a connection whose state is unknown, so that no pool hands it out again. */
  void discard() {
    broken = true;
    session.abort();
    try {
      session.connection().rollback();
    } catch (SQLException e) {
      // A call that fails is how a pool learns that a connection is dead.
    }
  }

  @Override
  public void close() {
    // Some drivers cannot roll back on an interrupted thread.
    boolean interrupted = Thread.interrupted();
    boolean reusable = false;
    try {
      reusable = watch.stopCancelling() && session.end() && !broken;
    } finally {
      reusable &= watch.detach();
      if (!reusable) {
        discard();
      }
      connections.release(session.connection(), reusable);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
