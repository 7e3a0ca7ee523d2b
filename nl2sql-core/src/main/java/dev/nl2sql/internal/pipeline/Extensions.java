package dev.nl2sql.internal.pipeline;

import dev.nl2sql.model.ModelException;
import dev.nl2sql.sql.PermissionsException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls plugged-in code so that, when it misbehaves, the failure says whose it is. */
final class Extensions {
  private Extensions() {}

  static <T> T call(Object extension, Supplier<? extends @Nullable T> call) {
    T result;
    try {
      result = call.get();
    } catch (ModelException | PermissionsException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new Failure(extension.getClass().getName() + " threw " + e, e);
    }
    if (result == null) {
      throw new Failure(extension.getClass().getName() + " returned null", null);
    }
    return result;
  }

  /** An extension threw or returned nothing. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failure(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }
}
