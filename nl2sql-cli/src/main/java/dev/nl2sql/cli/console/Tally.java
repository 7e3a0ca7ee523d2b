package dev.nl2sql.cli.console;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts the replies of a batch or a chat, whose exit status no single reply decides. */
public final class Tally {
  private int total;
  private int succeeded;
  private int withWrongKey;
  private @Nullable Problem modelFault;

  public void add(Reply reply) {
    total++;
    succeeded += reply.succeeded() ? 1 : 0;
    Optional<Problem> fault = reply.problem().filter(Tally::meansWrongKey);
    if (fault.isPresent()) {
      withWrongKey++;
      modelFault = fault.get();
    }
  }

  public int total() {
    return total;
  }

  public int succeeded() {
    return succeeded;
  }

  /** The wrong key, if that is all that every request came to. */
  public Optional<Problem> setUpFault() {
    return withWrongKey == total ? Optional.ofNullable(modelFault) : Optional.empty();
  }

  public int exitStatus() {
    return setUpFault().isPresent() ? ExitStatus.SET_UP : ExitStatus.OK;
  }

  private static boolean meansWrongKey(Problem problem) {
    return problem.code().equals(ProblemCode.MODEL_CREDENTIALS);
  }
}
