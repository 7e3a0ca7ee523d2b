package dev.nl2sql.jdbc.internal.connection;

import dev.nl2sql.ConfigurationException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Keeps the connections opened from a URL, which spares a login per query and keeps an in-memory
 * database alive. It has no thread and tests nothing: a dead connection shows when it is used.
 */
public final class UrlPool implements Connections {
  private static final int MAX_CONNECTIONS = 10;

  private final JdbcUrl url;
  private final Semaphore permits = new Semaphore(MAX_CONNECTIONS, true);
  private final Deque<Connection> idle = new ArrayDeque<>();
  private boolean closed;

  public UrlPool(JdbcUrl url) {
    this.url = url;
  }

  @Override
  public Connection borrow() throws SQLException {
    try {
      permits.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SQLException("Interrupted while waiting for a connection", "08001", e);
    }
    Connection connection = null;
    try {
      synchronized (idle) {
        connection = idle.pollFirst();
      }
      if (connection == null) {
        connection = url.open();
      }
      return connection;
    } finally {
      if (connection == null) {
        permits.release();
      }
    }
  }

  @Override
  public void release(Connection connection, boolean reusable) {
    if (!reusable || !keep(connection)) {
      Connections.super.release(connection, false);
      // Whatever broke one connection, a restart say, has probably broken the idle ones too.
      closeIdle();
    }
    permits.release();
  }

  @Override
  public ConfigurationException explain(SQLException failure) {
    return url.explain(failure);
  }

  @Override
  public void close() {
    synchronized (idle) {
      closed = true;
    }
    closeIdle();
  }

  private boolean keep(Connection connection) {
    synchronized (idle) {
      return !closed && idle.offerFirst(connection);
    }
  }

  private void closeIdle() {
    List<Connection> due;
    synchronized (idle) {
      due = new ArrayList<>(idle);
      idle.clear();
    }
    due.forEach(connection -> Connections.super.release(connection, false));
  }
}
