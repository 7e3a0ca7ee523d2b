package dev.nl2sql.testing;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A model for tests, which gives prepared replies in order and records what it was asked.
 * Thread-safe.
 *
 * <pre>{@code
 * ScriptedModel model = ScriptedModel.replying("SELECT count(*) FROM orders");
 * Nl2Sql.builder().dataSource(dataSource).model(model).effort(Effort.FAST).ask("How many?");
 * }</pre>
 *
 * <p>At {@link dev.nl2sql.Effort#FAST} a question takes one reply, and one more for each repair.
 * The default effort takes three: the intent, the SQL and the verdict.
 */
public final class ScriptedModel implements LanguageModel {
  private final List<Supplier<ModelReply>> script = new ArrayList<>();
  private final List<ModelRequest> requests = new ArrayList<>();

  private ScriptedModel() {}

  /** Creates a model that gives these replies. With none, any call fails the test. */
  public static ScriptedModel replying(String... replies) {
    var model = new ScriptedModel();
    for (String reply : replies) {
      model.thenReply(reply);
    }
    return model;
  }

  /** Adds a reply to the end of the script. */
  public ScriptedModel thenReply(String text) {
    return thenReply(ModelReply.of(text));
  }

  /** Adds a reply to the end of the script. */
  public synchronized ScriptedModel thenReply(ModelReply reply) {
    requireNonNull(reply, "reply");
    script.add(() -> reply);
    return this;
  }

  /** Adds a failure to the end of the script. */
  public synchronized ScriptedModel thenFail(ModelException failure) {
    requireNonNull(failure, "failure");
    script.add(
        () -> {
          throw failure;
        });
    return this;
  }

  /** Every request so far, oldest first. */
  public synchronized List<ModelRequest> requests() {
    return List.copyOf(requests);
  }

  /**
   * Takes the next step of the script.
   *
   * @throws AssertionError if none is left
   */
  @Override
  public synchronized ModelReply complete(ModelRequest request) {
    requests.add(request);
    if (requests.size() > script.size()) {
      throw new AssertionError(
          "The script has %d replies, but call %d was made: %s. A question makes one call at Effort.FAST, and three by default."
              .formatted(script.size(), requests.size(), request));
    }
    return script.get(requests.size() - 1).get();
  }
}
