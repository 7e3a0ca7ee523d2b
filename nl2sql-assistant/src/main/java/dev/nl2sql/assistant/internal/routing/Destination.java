package dev.nl2sql.assistant.internal.routing;

import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.Request;

/**
 * Where a message goes.
 *
 * @param request as the handler gets it: the answer to the router's question brings back the
 *     message that it asked about
 * @param unsure whether the handler only asks back which route is meant
 */
public record Destination(Route route, Handler handler, Request request, boolean unsure) {
  /** A destination that is settled. */
  public Destination(Route route, Handler handler, Request request) {
    this(route, handler, request, false);
  }
}
