package dev.nl2sql.http.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** Adds up the events of one stream to the body that the same reply has when it is not streamed. */
public interface ReplyAssembler {
  /** Takes an event that is no error, and tells whether it ends the stream. */
  boolean add(JsonNode event);

  /** The body, or nothing unless the server has said that the reply is finished. */
  Optional<JsonNode> whole();
}
