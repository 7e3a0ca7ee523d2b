package dev.nl2sql.cli.eval;

import dev.nl2sql.cli.console.Progress;
import dev.nl2sql.eval.Evaluation;
import dev.nl2sql.eval.Outcome;
import java.time.Duration;
import java.util.Locale;

/** Says how far an evaluation has come, at most once a second. */
final class EvalProgress implements Evaluation.Observer {
  private static final long QUIET_NANOS = 1_000_000_000;

  private final Progress progress;
  private final long start = System.nanoTime();
  private long lastShown = start - QUIET_NANOS;
  private int asked;
  private int right;

  EvalProgress(Progress progress) {
    this.progress = progress;
  }

  @Override
  public void onOutcome(Outcome outcome, int done, int total) {
    asked++;
    right += outcome.verdict() == Outcome.Verdict.RIGHT ? 1 : 0;
    long now = System.nanoTime();
    if (now - lastShown >= QUIET_NANOS) {
      lastShown = now;
      Duration left = Duration.ofNanos((now - start) / asked).multipliedBy(total - done);
      progress.report(
          String.format(
              Locale.ROOT,
              "%d of %d done%s, %d right, about %d:%02d:%02d left",
              done,
              total,
              done > asked ? " (" + (done - asked) + " before resuming)" : "",
              right,
              left.toHours(),
              left.toMinutesPart(),
              left.toSecondsPart()));
    }
  }
}
