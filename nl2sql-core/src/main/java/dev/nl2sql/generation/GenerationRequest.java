package dev.nl2sql.generation;

import dev.nl2sql.Attempt;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.stage.Evidence;
import dev.nl2sql.stage.Inquiry;
import java.util.List;

/** What a {@link SqlGenerator} is given. Immutable. */
public final class GenerationRequest {
  private final Inquiry inquiry;
  private final Intent intent;
  private final Evidence evidence;
  private final List<Attempt> attempts;

  private GenerationRequest(
      Inquiry inquiry, Intent intent, Evidence evidence, List<Attempt> attempts) {
    this.inquiry = inquiry;
    this.intent = intent;
    this.evidence = evidence;
    this.attempts = List.copyOf(attempts);
  }

  /** Returns a request of your own making, as for a test. */
  public static GenerationRequest of(
      Inquiry inquiry, Intent intent, Evidence evidence, List<Attempt> attempts) {
    return new GenerationRequest(inquiry, intent, evidence, attempts);
  }

  /** The question, with its asker's view, time and model. */
  public Inquiry inquiry() {
    return inquiry;
  }

  /** What is asked. Before or without analysis, it is the question as it was asked. */
  public Intent intent() {
    return intent;
  }

  /** The tables, values and knowledge that retrieval chose. */
  public Evidence evidence() {
    return evidence;
  }

  /** The failed attempts so far, oldest first. The last one is the one to repair. */
  public List<Attempt> attempts() {
    return attempts;
  }
}
