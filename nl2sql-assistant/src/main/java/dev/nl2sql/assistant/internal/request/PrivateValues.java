package dev.nl2sql.assistant.internal.request;

import static java.util.stream.Collectors.toSet;

import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Tells whether prose about some steps may quote a sensitive column. Masking would find a whole
 * stored value in it, but neither a part of one nor a figure that was computed from them.
 */
public final class PrivateValues {
  private final Scope session;
  private final Set<String> sensitiveNames;

  public PrivateValues(Scope session) {
    this.session = session;
    this.sensitiveNames =
        session.view().knowledge().tables().stream()
            .flatMap(table -> table.columns().stream())
            .filter(ColumnNotes::isSensitive)
            .map(column -> column.name().toLowerCase(Locale.ROOT))
            .collect(toSet());
  }

  /** Whether any of the steps, or of those within them, read a sensitive column. */
  public boolean readBy(List<ReplyStep> steps) {
    return !sensitiveNames.isEmpty() && steps.stream().anyMatch(this::readBy);
  }

  /** Nothing says where a tool's rows came from, so a column's name has to. */
  public boolean isNameOfOne(String column) {
    return sensitiveNames.contains(column.toLowerCase(Locale.ROOT));
  }

  private boolean readBy(ReplyStep step) {
    return readBy(step.children())
        || step.sql()
            .map(this::readBy)
            .orElseGet(
                () ->
                    step.table().stream()
                        .flatMap(table -> table.columns().stream())
                        .anyMatch(column -> isNameOfOne(column.name())));
  }

  /** SQL that cannot be resolved counts as reading one. */
  private boolean readBy(String sql) {
    if (session.stopped().isPresent()) {
      return true;
    }
    UserView view = session.view();
    return session
        .rehearse(sql)
        .sql()
        .flatMap(compiled -> view.check(compiled).query())
        .map(
            query ->
                query.columns().stream()
                    .flatMap(column -> view.knowledge().column(column).stream())
                    .anyMatch(ColumnNotes::isSensitive))
        .orElse(true);
  }
}
