package dev.nl2sql.assistant.internal.routing;

import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.internal.request.Parts;
import dev.nl2sql.assistant.internal.request.Request;

/** Takes a message to its handler. */
public final class Reception {
  private final Parts parts;

  public Reception(Parts parts) {
    this.parts = parts;
  }

  /** Where a message goes. */
  public Destination receive(Request request) {
    if (request.pausedState().isPresent()) {
      return new Destination(Route.ANALYSIS, parts.agent(), request);
    }
    if (parts.workflows().claims(request)) {
      return new Destination(Route.ANALYSIS, parts.workflows(), request);
    }
    if (parts.dashboards().claims(request)) {
      return new Destination(Route.DASHBOARD, parts.dashboards(), request);
    }
    if (parts.knowledge().claims(request)) {
      return new Destination(Route.KNOWLEDGE, parts.knowledge(), request);
    }
    return request.text().matches("(?is).*(analy[sz]e|investigate|why|分析|为什么).*")
        ? new Destination(
            Route.ANALYSIS,
            parts.workflows().covers(request) ? parts.workflows() : parts.agent(),
            request)
        : new Destination(Route.QUERY, new QueryHandler(), request);
  }
}
