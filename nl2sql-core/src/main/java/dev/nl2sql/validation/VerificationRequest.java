package dev.nl2sql.validation;

import dev.nl2sql.QueryResult;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.stage.Evidence;
import dev.nl2sql.stage.Inquiry;

/** What a {@link ResultVerifier} is given. Immutable. */
public final class VerificationRequest {
  private final Inquiry inquiry;
  private final Intent intent;
  private final Evidence evidence;
  private final ResolvedQuery query;
  private final QueryResult result;

  private VerificationRequest(
      Inquiry inquiry, Intent intent, Evidence evidence, ResolvedQuery query, QueryResult result) {
    this.inquiry = inquiry;
    this.intent = intent;
    this.evidence = evidence;
    this.query = query;
    this.result = result;
  }

  /** Returns a request of your own making, as for a test. */
  public static VerificationRequest of(
      Inquiry inquiry, Intent intent, Evidence evidence, ResolvedQuery query, QueryResult result) {
    return new VerificationRequest(inquiry, intent, evidence, query, result);
  }

  /** The question, with its asker's view, time and model. */
  public Inquiry inquiry() {
    return inquiry;
  }

  /** What is asked. */
  public Intent intent() {
    return intent;
  }

  /** What the generator was given. */
  public Evidence evidence() {
    return evidence;
  }

  /** The query that ran, before permissions. */
  public ResolvedQuery query() {
    return query;
  }

  /** What it returned. */
  public QueryResult result() {
    return result;
  }
}
