package dev.nl2sql.internal.evidence;

import dev.nl2sql.internal.checks.Probes;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.retrieval.ValueRequest;
import dev.nl2sql.retrieval.ValueSearch;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Stands before an application's own value search, which may know values that the user may not see:
 * one from a restricted table is offered only after a query as that user finds it.
 */
public final class ConfirmedValues implements ValueSearch {
  private static final int MAX_PROBES = 10;

  private final ValueSearch search;
  private final boolean databaseVariesByUser;

  /** Wraps {@code search}. */
  public ConfirmedValues(ValueSearch search, boolean databaseVariesByUser) {
    this.search = search;
    this.databaseVariesByUser = databaseVariesByUser;
  }

  @Override
  public List<StoredValue> search(ValueRequest request) {
    UserView view = request.view();
    List<StoredValue> confirmed = new ArrayList<>();
    int probes = 0;
    for (StoredValue value : search.search(request)) {
      Optional<Table> table = view.catalog().table(value.column().table());
      if (table.isEmpty() || table.get().column(value.column().column()).isEmpty()) {
        continue;
      }
      boolean restricted =
          databaseVariesByUser
              || view.user().tenant().isPresent()
              || table.get().hasRowSecurity()
              || view.isFiltered(table.get().name())
              || view.isMasked(value.column());
      if (!restricted
          || (probes++ < MAX_PROBES
              && Probes.holds(view, value.column(), value.value()).orElse(false))) {
        confirmed.add(value);
      }
    }
    return confirmed;
  }
}
