package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Answer;
import dev.nl2sql.Attempt;
import dev.nl2sql.Stage;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.internal.concurrent.Parallel;
import dev.nl2sql.internal.evidence.Findings;
import dev.nl2sql.internal.linking.Linked;
import dev.nl2sql.internal.voting.Tally;
import dev.nl2sql.stage.Inquiry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Lets each voter write and repair a candidate of its own, side by side, and counts the results.
 */
final class Election {
  private final Call call;
  private final List<Voter> voters;
  private final Parallel parallel;
  private final List<AttemptLoop> loops;

  Election(Call call, List<Voter> voters, Parallel parallel, Supplier<AttemptLoop> newLoop) {
    this.call = call;
    this.voters = voters;
    this.parallel = parallel;
    this.loops = voters.stream().map(voter -> newLoop.get()).toList();
  }

  /** Every voter's attempts, voter by voter. */
  List<Attempt> attempts() {
    return loops.stream().flatMap(loop -> loop.attempts().stream()).toList();
  }

  /** Returns empty if every voter abstains. */
  Optional<Outcome> hold(Inquiry inquiry, Intent intent, Linked linked) {
    if (voters.isEmpty()) {
      return Optional.empty();
    }
    List<Optional<Outcome>> outcomes =
        parallel.map(
            IntStream.range(0, voters.size()).boxed().toList(),
            // The first is spared the model's narrowing, in case that dropped something needed.
            i -> candidate(i, inquiry, intent, i == 0 ? linked.retrieved() : linked.chosen()));
    if (call.isAbandoned()) {
      return Optional.of(Outcome.failed(Problems.cancelled()));
    }
    List<String> names = new ArrayList<>();
    List<Outcome> cast = new ArrayList<>();
    for (int i = 0; i < voters.size(); i++) {
      if (outcomes.get(i).isPresent()) {
        names.add(voters.get(i).generator().name());
        cast.add(outcomes.get(i).get());
      }
    }
    return cast.isEmpty()
        ? Optional.empty()
        : Optional.of(call.stage(Stage.VOTE, 1, () -> count(names, cast)));
  }

  private Optional<Outcome> candidate(int i, Inquiry inquiry, Intent intent, Findings findings) {
    AttemptLoop loop = loops.get(i);
    List<SqlGenerator> generator = List.of(voters.get(i).behind(call));
    return call.candidate(
        voters.get(i).generator().name(),
        () ->
            loop.orFailure(() -> loop.run(generator, inquiry, intent, findings).or(loop::giveUp)));
  }

  private Outcome count(List<String> names, List<Outcome> cast) {
    List<Answer> answers =
        cast.stream()
            .map(outcome -> outcome.answer().warnings(outcome.warnings()).build())
            .toList();
    Tally tally = Tally.of(names, answers, call.view());
    Outcome winner = cast.get(tally.winner());
    winner.answer().vote(tally.vote());
    return winner.warned(tally.warning().stream().toList());
  }
}
