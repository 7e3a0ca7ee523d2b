package dev.nl2sql.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.NOPLogger;

class LogsTest {
  @Test
  void aLoggedFailureKeepsItsClassesAndFramesButNoMessage() {
    SQLException cause = new SQLException("secret row");
    Exception failure = new IllegalStateException("secret question", cause);
    cause.initCause(failure);
    failure.addSuppressed(new Exception("secret prompt"));
    StringWriter log = new StringWriter();

    Logs.withoutData(NOPLogger.NOP_LOGGER, failure).printStackTrace(new PrintWriter(log));

    assertThat(log.toString())
        .contains("IllegalStateException", "SQLException", "LogsTest.aLoggedFailure")
        .doesNotContain("secret");
  }
}
