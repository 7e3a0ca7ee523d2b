package dev.nl2sql.assistant.internal.routing;

import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.internal.request.Parts;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.request.Turn;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Routes a message without a model. */
final class Rules {
  /** An example this near to a message casts doubt on another route. */
  private static final double NEAR = 0.45;

  private final Parts parts;
  private final RoutingExamples examples;

  Rules(Parts parts, RoutingExamples examples) {
    this.parts = parts;
    this.examples = examples;
  }

  /** The route of a plain case. */
  Optional<Route> plain(Request request, Reading reading) {
    return examples
        .declared(request.text())
        .or(() -> reading.shadowed() ? Optional.empty() : claimed(request))
        .or(reading::settled)
        .or(() -> reading.hinted().isEmpty() ? uncued(request, reading) : Optional.empty());
  }

  /** "Is there a dashboard of forecasts?" asks for no forecast, hence the order. */
  private Optional<Route> claimed(Request request) {
    if (parts.dashboards().claims(request)) {
      return Optional.of(Route.DASHBOARD);
    }
    if (parts.knowledge().claims(request)) {
      return Optional.of(Route.KNOWLEDGE);
    }
    return parts.workflows().claims(request) ? Optional.of(Route.ANALYSIS) : Optional.empty();
  }

  private Optional<Route> uncued(Request request, Reading reading) {
    Optional<Route> before = request.history().last().flatMap(Turn::route);
    // After a definition, "and last month?" wants the figure.
    boolean turnsToData = reading.asksForData() && !before.equals(Optional.of(Route.ANALYSIS));
    if (reading.elliptical() && before.isPresent()) {
      return turnsToData || AfterDefinition.asksForSegment(request)
          ? Optional.of(Route.QUERY)
          : before;
    }
    boolean followsQuery = before.equals(Optional.of(Route.QUERY));
    boolean query =
        reading.request() == DataRequest.PLAIN
            || (reading.request() == DataRequest.LIKELY && (reading.namesData() || followsQuery));
    return query && nearest(request).orElse(Route.QUERY) == Route.QUERY
        ? Optional.of(Route.QUERY)
        : Optional.empty();
  }

  /** The routes that may be meant, likeliest first. */
  List<Route> likeliest(Request request, Reading reading) {
    Set<Route> routes = new LinkedHashSet<>(reading.plain());
    nearest(request).ifPresent(routes::add);
    routes.add(Route.QUERY);
    routes.addAll(reading.hinted());
    routes.addAll(List.of(Route.ANALYSIS, Route.KNOWLEDGE));
    if (parts.dashboards().covers(request)) {
      routes.add(Route.DASHBOARD);
    }
    return List.copyOf(routes);
  }

  /** For want of a model: a route that is hinted at, and whose handler has something to say. */
  Optional<Route> guess(Request request, Reading reading) {
    return Stream.concat(nearest(request).stream(), reading.hinted().stream())
        .filter(
            route ->
                switch (route) {
                  case QUERY -> true;
                  case ANALYSIS -> parts.workflows().covers(request);
                  case DASHBOARD -> parts.dashboards().covers(request);
                  case KNOWLEDGE -> parts.knowledge().covers(request);
                })
        .findFirst();
  }

  private Optional<Route> nearest(Request request) {
    return examples.nearest(request.text(), 1).stream()
        .filter(hit -> hit.likeness() >= NEAR)
        .map(hit -> hit.example().route())
        .findFirst();
  }
}
