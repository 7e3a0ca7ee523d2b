package dev.nl2sql.jdbc.internal.connection;

import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Turns a driver's failure to connect into one sentence that says what to do. */
final class ConnectionAdvice {
  private ConnectionAdvice() {}

  static ConfigurationException explain(SQLException failure, String target, Secrets secrets) {
    return new ConfigurationException(
        sentence(failure, target, secrets), secrets.appearIn(failure) ? null : failure);
  }

  private static String sentence(SQLException failure, String target, Secrets secrets) {
    String state = String.valueOf(failure.getSQLState());
    String message = String.valueOf(failure.getMessage());
    String reason = secrets.hide(message).lines().findFirst().orElse("").replaceFirst("\\.$", "");
    if (state.startsWith("28") || mentions(message, "authentication failed", "no password")) {
      return "The login to %s was rejected; check the user name and password.".formatted(target);
    }
    if (mentions(message, "sqlite_notadb", "sqlite_corrupt", "not a valid duckdb")) {
      return "The file behind %s is not a database of that kind, or is damaged; check the path."
          .formatted(target);
    }
    if (state.equals("3D000") || state.equals("90146") || mentions(message, "unknown database")) {
      return "The database named by %s does not exist; check its name.".formatted(target);
    }
    if (mentions(message, "different configuration")) {
      return "This process already has %s open for writing; pass a DataSource instead of the URL."
          .formatted(target);
    }
    if (causedBy(failure, SSLException.class) || mentions(message, "ssl ", "tls ")) {
      return "No secure connection to %s could be made (%s); check the driver's TLS settings."
          .formatted(target, reason);
    }
    if (causedBy(failure, IOException.class) && !mentions(target, ":sqlite:", ":duckdb:")) {
      return "Cannot reach %s; check the host and port, and that the server is running."
          .formatted(target);
    }
    return "Cannot use %s (%s); check its settings.".formatted(target, reason);
  }

  private static boolean mentions(String text, String... phrases) {
    return Stream.of(phrases).anyMatch(text.toLowerCase(Locale.ROOT)::contains);
  }

  private static boolean causedBy(Throwable failure, Class<? extends Throwable> type) {
    Throwable cause = failure.getCause();
    return type.isInstance(failure) || (cause != null && causedBy(cause, type));
  }
}
