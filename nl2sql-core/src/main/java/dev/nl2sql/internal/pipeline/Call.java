package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Cancellation;
import dev.nl2sql.Event;
import dev.nl2sql.Limits;
import dev.nl2sql.Listener;
import dev.nl2sql.database.QueryRequest;
import dev.nl2sql.internal.gateway.ModelGateway;
import dev.nl2sql.sql.GuardedQuery;
import dev.nl2sql.sql.Table;
import dev.nl2sql.stage.Evidence;
import dev.nl2sql.view.UserView;

/** What holds for the length of one call of the API. */
record Call(
    String id,
    Access access,
    UserView view,
    Limits limits,
    Cancellation cancellation,
    Listener listener,
    ModelGateway gateway) {
  void begin(Event.Stage stage, int attempt) {
    listener.onEvent(new Event.StageStarted(id, stage, attempt));
  }

  void offer(Evidence evidence) {
    listener.onEvent(
        new Event.TablesOffered(id, evidence.tables().stream().map(Table::name).toList()));
  }

  QueryRequest request(GuardedQuery query) {
    return QueryRequest.of(query, view.user(), limits, cancellation);
  }
}
