package dev.nl2sql.internal.gateway;

import dev.nl2sql.Event;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The text of one model call, on its way to the listeners and the request's own receiver. */
final class TextStream {
  private final Trace trace;
  private final TextFilter listeners;
  private final Optional<Consumer<String>> receiver;
  private boolean begun;
  private boolean closed;

  TextStream(
      Trace trace, Event.ModelStarted started, Function<Consumer<String>, TextFilter> filter) {
    this.trace = trace;
    this.listeners = filter.apply(text -> trace.emit(new Event.ModelText(started, text)));
    this.receiver = started.request().textReceiver();
  }

  /** Returns the request, asking for a stream only if somebody reads it. */
  ModelRequest.Builder attachTo(ModelRequest.Builder request) {
    return isRead() ? request.textReceiver(this::accept) : request;
  }

  /** A model that cannot stream still delivers its text, in one piece. */
  synchronized void finish(ModelReply reply) {
    if (!begun && isRead()) {
      accept(reply.text());
    }
    listeners.finish();
  }

  /** Drops whatever a model still sends after its call has ended. */
  synchronized void close() {
    closed = true;
  }

  private boolean isRead() {
    return trace.wantsText() || receiver.isPresent();
  }

  private synchronized void accept(String fragment) {
    if (!closed && !fragment.isEmpty()) {
      begun = true;
      listeners.accept(fragment);
      receiver.ifPresent(own -> own.accept(fragment));
    }
  }
}
