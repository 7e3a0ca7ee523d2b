package dev.nl2sql.http.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A chat protocol, as far as one server is believed to accept it. Immutable. */
public interface ChatFormat {
  /** The request's body, but for the fields {@code model} and {@code stream}. */
  ObjectNode write(ModelRequest request, boolean streamed);

  /** Returns nothing if the body is not a reply of this protocol. */
  Optional<ModelReply> read(JsonNode body);

  /** Starts on a stream. The assembler passes the reply's text to {@code text} as it comes. */
  ReplyAssembler newAssembler(Consumer<String> text);

  /**
   * Gives up the parameter that the provider objects to, if there is one. Each step must give
   * something up for good, so that trying again ends.
   *
   * @param fixed tells the fields that the application has set itself
   */
  Optional<ChatFormat> adaptedTo(ProviderError error, ObjectNode sent, Predicate<String> fixed);

  /** This without what was given up for the sake of one request alone. */
  default ChatFormat forLaterRequests() {
    return this;
  }
}
