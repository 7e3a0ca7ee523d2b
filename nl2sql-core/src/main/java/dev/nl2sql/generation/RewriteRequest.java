package dev.nl2sql.generation;

import dev.nl2sql.stage.Inquiry;

/** What a {@link SqlRewriter} is given. Immutable. */
public final class RewriteRequest {
  private final Inquiry inquiry;
  private final String sql;

  private RewriteRequest(Inquiry inquiry, String sql) {
    this.inquiry = inquiry;
    this.sql = sql;
  }

  /** Returns a request of your own making, as for a test. */
  public static RewriteRequest of(Inquiry inquiry, String sql) {
    return new RewriteRequest(inquiry, sql);
  }

  /** The question, with its asker's view, time and model. */
  public Inquiry inquiry() {
    return inquiry;
  }

  /** The SQL from the generator or the rewriter before. It has not been checked. */
  public String sql() {
    return sql;
  }
}
