package dev.nl2sql.http.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Cancellation;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelException.Kind;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls one endpoint, and tries again after the failures that may pass. Thread-safe. */
public final class ApiClient implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ApiClient.class);

  /** The provider's last word on a request: a reply, or an error that retrying will not mend. */
  public record Outcome(JsonNode body, Optional<ProviderError> error) {}

  private final Endpoint endpoint;
  private final ObjectNode extraBody;
  private final Duration timeout;
  private final int maxRetries;
  private final long maxReplyBytes;
  private final Transport transport;
  private final Cancellation closed = new Cancellation();

  ApiClient(
      Endpoint endpoint,
      ObjectNode extraBody,
      Duration timeout,
      int maxRetries,
      long maxReplyBytes) {
    this.endpoint = endpoint;
    this.extraBody = extraBody;
    this.timeout = timeout;
    this.maxRetries = maxRetries;
    this.maxReplyBytes = maxReplyBytes;
    this.transport = new Transport(maxReplyBytes);
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  /** Whether the application has taken charge of this field of the request. */
  boolean overrides(String field) {
    return extraBody.has(field);
  }

  public String extraFields() {
    return extraBody.toString();
  }

  public Deadline deadline(Optional<Duration> callersTimeout) {
    return new Deadline(callersTimeout.filter(t -> t.compareTo(timeout) < 0).orElse(timeout));
  }

  public Outcome post(ObjectNode fields, Deadline deadline, Cancellation cancellation) {
    return post(fields, deadline, cancellation, null);
  }

  /** With a {@code stream}, the outcome's body is the reply that its events add up to. */
  Outcome post(
      ObjectNode fields,
      Deadline deadline,
      Cancellation cancellation,
      @Nullable StreamedReply stream) {
    if (closed.isCancelled()) {
      throw new IllegalStateException("The model has been closed");
    }
    var stop = new Cancellation();
    try (var ignored = cancellation.onCancel(stop::cancel);
        var alsoIgnored = closed.onCancel(stop::cancel)) {
      return postWithRetries(body(fields), deadline, stop, stream);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw cancelled();
    } catch (TimeoutException e) {
      throw new ModelException(
          Kind.TIMEOUT,
          "The model server at %s did not answer within %s; allow more time (NL2SQL_MODEL_TIMEOUT), or use a faster model."
              .formatted(endpoint, deadline));
    }
  }

  private String body(ObjectNode fields) {
    ObjectNode body = Json.object().put("model", endpoint.model());
    body.setAll(fields);
    for (var extra : extraBody.properties()) {
      if (extra.getValue().isNull()) {
        body.remove(extra.getKey());
      } else if (endpoint.protocol().merges(extra.getKey())
          && body.get(extra.getKey()) instanceof ObjectNode own
          && extra.getValue() instanceof ObjectNode added) {
        body.set(extra.getKey(), own.deepCopy().setAll(added));
      } else {
        body.set(extra.getKey(), extra.getValue());
      }
    }
    return body.toString();
  }

  private Outcome postWithRetries(
      String body, Deadline deadline, Cancellation stop, @Nullable StreamedReply stream)
      throws InterruptedException, TimeoutException {
    for (int retries = 0; ; retries++) {
      if (stop.isCancelled()) {
        throw cancelled();
      }
      if (deadline.remaining().isZero()) {
        throw new TimeoutException();
      }
      Duration delay = RetryDelay.backoff(retries);
      ModelException failure;
      try {
        Transport.Reply reply =
            transport.post(
                endpoint.newRequest(),
                body,
                deadline,
                stop,
                stream == null ? null : stream.start());
        Outcome outcome = read(reply, stream);
        Optional<ProviderError> passing = outcome.error().filter(error -> mayPass(error, reply));
        if (passing.isEmpty()) {
          return outcome;
        }
        failure = passing.get().toException(endpoint);
        delay = RetryDelay.askedFor(reply.headers()).orElse(delay);
      } catch (IOException e) {
        failure =
            stop.isCancelled()
                ? cancelled()
                : stream != null && stream.hasBegun() ? brokenOff(e) : unreachable(e);
        if (stop.isCancelled() || isUntrusted(e)) {
          throw failure;
        }
      }
      if (retries >= maxRetries
          || (stream != null && stream.hasPassedText())
          || delay.compareTo(RetryDelay.LONGEST) > 0
          || delay.compareTo(deadline.remaining()) >= 0) {
        throw failure;
      }
      LOG.debug("Trying {} again in {} ms", endpoint, delay.toMillis());
      // The provider's words can quote the prompt.
      LOG.trace("The try before failed: {}", failure.getMessage());
      stop.await(delay);
    }
  }

  private static boolean mayPass(ProviderError error, Transport.Reply reply) {
    String advice = reply.headers().get("x-should-retry");
    return "true".equals(advice) || (error.mayPass() && !"false".equals(advice));
  }

  private Outcome read(Transport.Reply reply, @Nullable StreamedReply stream) throws IOException {
    if (reply.status() / 100 == 3) {
      String target = String.valueOf(reply.headers().get("Location")).replaceFirst("[?#].*", "");
      throw new ModelException(
          Kind.REJECTED,
          "The model server at %s redirects to %s, and redirects are not followed; if you trust that address, use it as the base URL (%s)."
              .formatted(endpoint, endpoint.secrets().quote(target), urlVariable()));
    }
    String text = reply.body();
    if (text == null) {
      long limit = reply.streamed() ? Exchange.streamLimit(maxReplyBytes) : maxReplyBytes;
      throw unusable("a reply of more than " + (limit >> 20) + " MiB");
    }
    if (stream != null && reply.streamed()) {
      return stream.outcome();
    }
    JsonNode json = Json.parse(text);
    return new Outcome(json, ProviderError.in(reply.status(), json, text));
  }

  /** The failure for a response that claims success and is of no use. */
  public ModelException unusable(String what) {
    return new ModelException(
        Kind.UNAVAILABLE,
        "The model server at %s sent %s; check that the base URL (%s) is that of %s."
            .formatted(endpoint, what, urlVariable(), endpoint.protocol().description()));
  }

  private String urlVariable() {
    return endpoint.protocol().urlVariable();
  }

  private ModelException brokenOff(IOException e) {
    return new ModelException(
        Kind.UNAVAILABLE,
        "The model server at %s broke off its reply (%s); try again."
            .formatted(endpoint, endpoint.secrets().quote(describe(e))),
        endpoint.secrets().ifHarmless(e));
  }

  private static boolean isUntrusted(IOException e) {
    return e instanceof SSLPeerUnverifiedException
        || (e instanceof SSLHandshakeException && e.getCause() instanceof CertificateException);
  }

  private ModelException unreachable(IOException e) {
    String reason = endpoint.secrets().quote(describe(e));
    String advice =
        e instanceof SSLException
            ? "check that it speaks https and that Java trusts its certificate"
            : "check that it is running and that the base URL (" + urlVariable() + ") is right";
    Throwable cause = endpoint.secrets().ifHarmless(e);
    return new ModelException(
        Kind.UNAVAILABLE,
        "Cannot reach the model server at %s (%s); %s.".formatted(endpoint, reason, advice),
        cause);
  }

  private static String describe(IOException e) {
    if (e instanceof UnknownHostException) {
      return "unknown host";
    }
    if (e instanceof ConnectException) {
      return "no connection";
    }
    return e.getMessage() == null ? "the connection broke" : e.getMessage();
  }

  private static ModelException cancelled() {
    return new ModelException(Kind.CANCELLED, "The model call was cancelled.");
  }

  @Override
  public void close() {
    closed.cancel();
    transport.close();
  }
}
