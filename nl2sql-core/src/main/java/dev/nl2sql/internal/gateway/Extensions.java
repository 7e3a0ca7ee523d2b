package dev.nl2sql.internal.gateway;

import dev.nl2sql.model.ModelException;
import dev.nl2sql.sql.PermissionsException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls plugged-in code so that, when it misbehaves, the failure says whose it is. */
public final class Extensions {
  private Extensions() {}

  public static <T> T call(Object extension, Supplier<? extends @Nullable T> call) {
    T result;
    try {
      result = call.get();
    } catch (RuntimeException e) {
      throw blame(extension, e);
    }
    if (result == null) {
      throw new Failure(extension.getClass().getName() + " returned null", null);
    }
    return result;
  }

  /** The innermost extension keeps the blame, as when a stage calls the application's model. */
  static RuntimeException blame(Object extension, RuntimeException thrown) {
    return thrown instanceof ModelException
            || thrown instanceof PermissionsException
            || thrown instanceof Failure
        ? thrown
        : new Failure(extension.getClass().getName() + " threw " + thrown, thrown);
  }

  /** An extension threw or returned nothing. */
  public static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failure(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }
}
