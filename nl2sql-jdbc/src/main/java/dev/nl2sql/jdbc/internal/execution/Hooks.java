package dev.nl2sql.jdbc.internal.execution;

import dev.nl2sql.User;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.jdbc.ConnectionProvider;
import dev.nl2sql.jdbc.ExecutionHook;
import dev.nl2sql.jdbc.PendingQuery;
import dev.nl2sql.jdbc.TransactionHook;
import dev.nl2sql.jdbc.internal.connection.Connections;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The application's say in a query. Whichever of them fails, the query does not run. */
public record Hooks(
    @Nullable ConnectionProvider provider,
    List<TransactionHook> transactionHooks,
    List<ExecutionHook> executionHooks) {

  public boolean varyByUser() {
    return provider != null || !transactionHooks.isEmpty();
  }

  Connections connectionsFor(User user, Connections shared) {
    ConnectionProvider own = provider;
    if (own == null) {
      return shared;
    }
    return () ->
        Objects.requireNonNull(
            own.connectionFor(user), () -> own.getClass().getName() + " returned null");
  }

  void begin(Connection connection, User user) throws SQLException {
    for (TransactionHook hook : transactionHooks) {
      hook.begin(connection, user);
    }
  }

  void approve(PendingQuery query) {
    for (ExecutionHook hook : executionHooks) {
      Optional<String> refusal;
      try {
        refusal =
            Objects.requireNonNull(
                hook.refusal(query), () -> hook.getClass().getName() + " returned null");
      } catch (DatabaseException e) {
        throw e;
      } catch (RuntimeException e) {
        throw new DatabaseException(
            Kind.REFUSED, "The application's check before execution failed.", e);
      }
      if (refusal.isPresent()) {
        throw new DatabaseException(Kind.REFUSED, refusal.get());
      }
    }
  }
}
