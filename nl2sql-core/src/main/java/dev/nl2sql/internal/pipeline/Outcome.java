package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Answer;
import dev.nl2sql.Clarification;
import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.Problem;
import dev.nl2sql.Reasons;
import dev.nl2sql.internal.explain.Explainer;
import dev.nl2sql.internal.pipeline.Attempts.Tried;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.function.UnaryOperator;

/** How a question ended: its answer so far, and what the conversation should remember of it. */
record Outcome(Answer.Builder answer, List<Problem> warnings, UnaryOperator<Turn> memory) {
  static Outcome of(Tried tried, Answer.Status success, UserView view) {
    Trial trial = tried.trial();
    Answer.Builder answer = trial.answer(success).reasons(reasons(tried, view));
    if (trial.query() != null) {
      answer.queryType(view.semantics().queryType(trial.draft(), trial.guarded().source()));
    }
    return new Outcome(
        answer, trial.caveats(), turn -> trial.isSound() ? turn.withSql(trial.draft()) : turn);
  }

  private static Reasons reasons(Tried tried, UserView view) {
    Trial trial = tried.trial();
    Reasons reasons = tried.reasons().withChecks(trial.checks());
    if (!trial.isSound()) {
      return reasons;
    }
    Explainer explainer = new Explainer(view, tried.language());
    Reasons described =
        explainer.describe(reasons, trial.draft(), trial.guarded().source(), trial.result());
    return trial.result() == null
        ? described
        : described.withVerdict(
            explainer.verdict(trial.checks().contains(Stages.VERDICT), trial.warnings()));
  }

  static Outcome of(Answer.Builder answer) {
    return new Outcome(answer, List.of(), turn -> turn);
  }

  static Outcome unclear(Clarification clarification) {
    Answer.Builder answer =
        Answer.builder(Answer.Status.NEEDS_CLARIFICATION).clarification(clarification);
    return new Outcome(answer, List.of(), turn -> turn.withClarification(clarification));
  }

  static Outcome failed(Problem problem) {
    return of(Trial.failure(problem, false));
  }

  Outcome warned(List<Problem> more) {
    return new Outcome(answer, Trial.concat(more, warnings), memory);
  }

  Outcome rewrittenAs(String standalone) {
    return new Outcome(answer, warnings, turn -> memory.apply(turn.withStandalone(standalone)));
  }
}
