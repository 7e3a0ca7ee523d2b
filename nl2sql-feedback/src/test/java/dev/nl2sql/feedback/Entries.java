package dev.nl2sql.feedback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HexFormat;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Entries for the tests of stores, made as a store of one's own would make them. */
final class Entries {
  static final String PARTITION = entry(0, 1, "").partition();

  private Entries() {}

  static FeedbackEntry entry(long number, int revision, String comment) {
    return entry("acme", number, revision, comment);
  }

  static FeedbackEntry entry(String tenant, long number, int revision, String comment) {
    ObjectNode root = new ObjectMapper().createObjectNode();
    root.put("version", 1)
        .put("id", id(number))
        .put("revision", revision)
        .put("tenant", tenant)
        .put("author", "ana")
        .put("clearance", ":*")
        .put("givenAt", "2025-03-15T10:00:00Z")
        .put("risk", "unknown")
        .put("riskReason", "")
        .put("status", "pending")
        .putObject("feedback")
        .put("comment", comment);
    return FeedbackEntry.fromJson(root.toString());
  }

  static String id(long number) {
    return HexFormat.of().toHexDigits(number);
  }

  static void assertFails(FeedbackException.Kind kind, String message, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(FeedbackException.class, e -> assertThat(e.kind()).isEqualTo(kind));
  }
}
