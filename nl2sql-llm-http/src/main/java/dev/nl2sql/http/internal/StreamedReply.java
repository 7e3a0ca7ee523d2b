package dev.nl2sql.http.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;

/** Follows the events of one request through its tries. Used by the calling thread alone. */
final class StreamedReply {
  private final ChatFormat format;
  private final TextRelay text;
  private ReplyAssembler assembler;
  private Optional<ProviderError> error = Optional.empty();
  private boolean begun;
  private boolean garbled;

  StreamedReply(ChatFormat format, TextRelay text) {
    this.format = format;
    this.text = text;
    this.assembler = format.newAssembler(text::add);
  }

  /** Starts a try. The result takes each event, and tells whether it is the last that matters. */
  Predicate<ServerEvent> start() {
    text.restart();
    assembler = format.newAssembler(text::add);
    error = Optional.empty();
    begun = false;
    garbled = false;
    return this::isLast;
  }

  private boolean isLast(ServerEvent event) {
    begun = true;
    if (event.data().isEmpty() || event.name().equals("ping")) {
      return false;
    }
    if (event.data().equals("[DONE]")) {
      return true;
    }
    JsonNode json = Json.parse(event.data());
    error = ProviderError.in(200, json, event.data());
    if (error.isEmpty() && event.name().equals("error")) {
      int code = json.path("code").asInt();
      error = ProviderError.in(code >= 400 && code < 600 ? code : 500, json, event.data());
    }
    // An event that cannot be read may have held text, and a query with a gap may still run.
    garbled = !json.isObject();
    return error.isPresent() || garbled || assembler.add(json);
  }

  /** What the events of this try add up to. */
  ApiClient.Outcome outcome() throws IOException {
    begun = true;
    if (error.isPresent()) {
      return new ApiClient.Outcome(Json.object(), error);
    }
    if (garbled) {
      throw new IOException("an event was not JSON");
    }
    JsonNode body = assembler.whole().orElseThrow(() -> new IOException("the stream ended early"));
    return new ApiClient.Outcome(body, Optional.empty());
  }

  boolean hasBegun() {
    return begun;
  }

  /** Whether another try would repeat text. */
  boolean hasPassedText() {
    return text.hasPassedText();
  }
}
