package dev.nl2sql.sql;

import dev.nl2sql.sql.internal.protect.Rewriter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A checked query with a user's permissions written in. Only a {@link SqlGuard} makes one.
 * Immutable.
 */
public final class GuardedQuery {
  private final ResolvedQuery source;
  private final Rewriter.Rewritten rewritten;
  private final @Nullable String schema;

  GuardedQuery(ResolvedQuery source, Rewriter.Rewritten rewritten, @Nullable String schema) {
    this.source = source;
    this.rewritten = rewritten;
    this.schema = schema;
  }

  /**
   * Returns the text to execute: one statement with no comment, parameter or final semicolon. It
   * shows the rules and the user's attributes, so it is for the database and the audit log only.
   */
  public String sql() {
    return rewritten.sql();
  }

  /** Returns the query before permissions. */
  public ResolvedQuery source() {
    return source;
  }

  /** Returns whether a filter, mask or list of visible columns was written in. */
  public boolean isRestricted() {
    return rewritten.restricted();
  }

  /** Returns whether an error's text might show a withheld value; if so, report only its code. */
  public boolean errorsMayLeak() {
    return rewritten.errorsMayLeak();
  }

  /** Returns the tenant's real schema, if tenants have schemas. */
  public Optional<String> schema() {
    return Optional.ofNullable(schema);
  }

  /** Returns the text before permissions. */
  @Override
  public String toString() {
    return source.sql();
  }
}
