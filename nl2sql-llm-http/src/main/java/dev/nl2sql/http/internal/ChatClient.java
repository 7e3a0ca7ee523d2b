package dev.nl2sql.http.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A chat model in any protocol. When the server refuses a parameter, the request is sent again
 * without it, and later requests start from what worked. Thread-safe.
 */
public final class ChatClient implements AutoCloseable {
  public static final long MAX_REPLY_BYTES = 8 << 20;

  private static final Logger LOG = LoggerFactory.getLogger(ChatClient.class);
  private static final Pattern STREAM = Pattern.compile("\\bstream(ing)?\\b");
  private static final Pattern STREAM_ONLY =
      Pattern.compile("only supports? stream|non-stream|stream(ing)? (is required|must be)");

  private enum Streaming {
    WHEN_ASKED,
    NEVER,
    ALWAYS
  }

  private record Terms(ChatFormat format, Streaming streaming) {}

  private final ApiClient api;
  private final OptionalInt maxOutputTokens;
  private volatile Terms accepted;

  /** Takes over {@code api}. A limit, if given, replaces each request's own. */
  public ChatClient(ApiClient api, ChatFormat format, OptionalInt maxOutputTokens) {
    this.api = api;
    this.maxOutputTokens = maxOutputTokens;
    this.accepted =
        new Terms(format, api.overrides("stream") ? Streaming.NEVER : Streaming.WHEN_ASKED);
  }

  public ModelReply complete(ModelRequest request) {
    ModelRequest limited =
        maxOutputTokens.isPresent()
            ? request.toBuilder().maxOutputTokens(maxOutputTokens.getAsInt()).build()
            : request;
    Deadline deadline = api.deadline(request.timeout());
    var text = new TextRelay(request.textReceiver());
    Terms terms = accepted;
    for (boolean adapted = false; ; adapted = true) {
      boolean streamed =
          terms.streaming() == Streaming.ALWAYS
              || (terms.streaming() == Streaming.WHEN_ASKED && request.textReceiver().isPresent());
      ObjectNode body = terms.format().write(limited, streamed);
      if (streamed) {
        body.put("stream", true);
      }
      StreamedReply stream = streamed ? new StreamedReply(terms.format(), text) : null;
      ApiClient.Outcome outcome = api.post(body, deadline, request.cancellation(), stream);
      if (outcome.error().isEmpty()) {
        ModelReply reply =
            terms
                .format()
                .read(outcome.body())
                .orElseThrow(() -> api.unusable("something other than a model's reply"));
        if (adapted) {
          remember(new Terms(terms.format().forLaterRequests(), terms.streaming()));
        }
        text.finish(reply.text());
        return reply;
      }
      ProviderError error = outcome.error().get();
      Optional<Terms> next = text.hasPassedText() ? Optional.empty() : adapt(terms, error, body);
      terms = next.orElseThrow(() -> error.toException(api.endpoint()));
    }
  }

  private Optional<Terms> adapt(Terms terms, ProviderError error, ObjectNode sent) {
    Optional<ChatFormat> format = terms.format().adaptedTo(error, sent, api::overrides);
    if (format.isPresent()) {
      return Optional.of(new Terms(format.get(), terms.streaming()));
    }
    boolean streamed = sent.has("stream");
    if (terms.streaming() == Streaming.WHEN_ASKED
        && error.objectsTo(streamed ? STREAM : STREAM_ONLY)) {
      return Optional.of(new Terms(terms.format(), streamed ? Streaming.NEVER : Streaming.ALWAYS));
    }
    return Optional.empty();
  }

  private void remember(Terms terms) {
    if (!terms.equals(accepted)) {
      LOG.info("{} refused a parameter; using {} from now on", this, terms);
      accepted = terms;
    }
  }

  /** The model's name. */
  public String model() {
    return api.endpoint().model();
  }

  @Override
  public void close() {
    api.close();
  }

  /** The model and its address, fit to show. */
  @Override
  public String toString() {
    return model() + " at " + api.endpoint();
  }
}
