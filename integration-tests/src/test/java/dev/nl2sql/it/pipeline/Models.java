package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.util.concurrent.CountDownLatch;

/** Models that behave in one way, whatever they are asked. */
final class Models {
  private Models() {}

  /** Plays every stage of a question about the number of orders. */
  static ModelReply sensible(ModelRequest request) {
    return ModelReply.of(
        switch (request.purpose()) {
          case "intent" -> CLEAR;
          case "linking" ->
              "{\"columns\": [], \"values\": [], \"chosen\": [%s]}"
                  .formatted(text(request).contains("\norders (") ? "\"orders\"" : "");
          case "generation" -> COUNT;
          default -> OK;
        });
  }

  /** Knows nothing of timeouts or cancellation, and waits until it is interrupted. */
  static ModelReply stall(ModelRequest request) {
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new IllegalStateException("Interrupted during " + request);
  }

  static String text(ModelRequest request) {
    return request.messages().stream().map(Message::text).collect(joining("\n"));
  }
}
