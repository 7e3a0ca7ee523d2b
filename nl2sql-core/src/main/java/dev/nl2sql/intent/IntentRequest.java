package dev.nl2sql.intent;

import dev.nl2sql.stage.Evidence;
import dev.nl2sql.stage.Inquiry;

/** What an {@link IntentAnalyzer} is given. Immutable. */
public final class IntentRequest {
  private final Inquiry inquiry;
  private final Evidence evidence;

  private IntentRequest(Inquiry inquiry, Evidence evidence) {
    this.inquiry = inquiry;
    this.evidence = evidence;
  }

  /** Returns a request of your own making, as for a test. */
  public static IntentRequest of(Inquiry inquiry, Evidence evidence) {
    return new IntentRequest(inquiry, evidence);
  }

  /** The question, with its asker's view, time and model. */
  public Inquiry inquiry() {
    return inquiry;
  }

  /** The data that seems relevant to the question as it was asked. */
  public Evidence evidence() {
    return evidence;
  }
}
