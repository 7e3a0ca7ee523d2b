package dev.nl2sql.it.providers;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;

/** How a server of one protocol words its side of an exchange. */
interface Wire {
  /** The start of its variables' names. */
  String prefix();

  String basePath();

  String path();

  String keyHeader(String key);

  /** A reply that read 120 tokens, 100 of them cached, and wrote 7. */
  String reply(String text, String stopReason);

  /** A reply that thinks, then calls {@code count} as call_1 with {"table":"orders"}. */
  String toolCall();

  /** The events of {@link #reply}. The last two give the stop reason and end the stream. */
  List<String> stream(String stopReason, String... fragments);

  /** The events of {@link #toolCall}. */
  List<String> streamedToolCall();

  String error(String type, String message);

  String errorEvent(String type, String message);

  String finished();

  String outOfTokens();

  String refused();

  static String quote(String text) {
    return TextNode.valueOf(text).toString();
  }
}
