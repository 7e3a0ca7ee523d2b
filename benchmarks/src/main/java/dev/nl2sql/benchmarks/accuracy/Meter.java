package dev.nl2sql.benchmarks.accuracy;

import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notes the model calls of every system in the same way. */
public final class Meter implements LanguageModel {
  private static final Set<ModelException.Kind> OUTAGES =
      EnumSet.of(
          ModelException.Kind.UNAVAILABLE,
          ModelException.Kind.CREDENTIALS,
          ModelException.Kind.QUOTA,
          ModelException.Kind.REJECTED);

  /** One call; {@code reply} is the error if it {@code failed}. */
  public record Call(
      String purpose, String reply, boolean failed, long inputTokens, long outputTokens) {}

  private final LanguageModel model;
  private final List<Call> calls = new ArrayList<>();
  private volatile @Nullable ModelException outage;

  /** Meters the calls of a model. */
  public Meter(LanguageModel model) {
    this.model = model;
  }

  @Override
  public ModelReply complete(ModelRequest request) {
    try {
      ModelReply reply = model.complete(request);
      note(
          new Call(
              request.purpose(), reply.text(), false, reply.inputTokens(), reply.outputTokens()));
      return reply;
    } catch (ModelException e) {
      if (OUTAGES.contains(e.kind())) {
        outage = e;
      }
      note(new Call(request.purpose(), e.toString(), true, 0, 0));
      throw e;
    }
  }

  /**
   * Returns the calls since it was last asked.
   *
   * @throws ModelException if the server was out of service, which is no system's wrong answer
   */
  public synchronized List<Call> take() {
    ModelException failure = outage;
    if (failure != null) {
      throw failure;
    }
    List<Call> taken = List.copyOf(calls);
    calls.clear();
    return taken;
  }

  private synchronized void note(Call call) {
    calls.add(call);
  }
}
