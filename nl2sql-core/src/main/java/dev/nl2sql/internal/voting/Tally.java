package dev.nl2sql.internal.voting;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Vote;
import dev.nl2sql.internal.checks.Results;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Counts the candidates' answers. The most frequent outcome wins. A tie goes to SQL over a refusal
 * or a question back, then to a result with something in it, then to the one with the fewest
 * warnings, then to the earliest voter.
 *
 * @param winner the index of the candidate whose answer stands
 */
public record Tally(int winner, Vote vote) {
  private static final Comparator<Entry> BEST_FIRST =
      Comparator.comparing((Entry entry) -> !entry.hasSql())
          .thenComparing(Entry::isBlank)
          .thenComparingInt(entry -> entry.answer().warnings().size())
          .thenComparingInt(Entry::index);

  /** Counts {@code answers}, one for each of the voters. */
  public static Tally of(List<String> voters, List<Answer> answers, UserView view) {
    Map<Object, List<Entry>> camps = new LinkedHashMap<>();
    Set<Integer> counted = new HashSet<>();
    for (int i = 0; i < answers.size(); i++) {
      Entry entry = new Entry(i, answers.get(i), answers.get(i).result().map(ResultKey::of));
      Optional<Object> position = entry.position(view);
      if (position.isPresent()) {
        camps.computeIfAbsent(position.get(), unused -> new ArrayList<>()).add(entry);
        counted.add(i);
      }
    }
    List<Entry> winners = largest(camps.values());
    // Those who agree on the rows may still differ on their order.
    int winner =
        largest(winners.stream().collect(groupingBy(Entry::result)).values()).stream()
            .min(BEST_FIRST)
            .map(Entry::index)
            .orElse(0);
    Set<Integer> agreeing = winners.stream().map(Entry::index).collect(toSet());
    List<Vote.Ballot> ballots = new ArrayList<>();
    for (int i = 0; i < answers.size(); i++) {
      Vote.Stance stance =
          agreeing.contains(i)
              ? Vote.Stance.AGREES
              : counted.contains(i) ? Vote.Stance.DISSENTS : Vote.Stance.FAILED;
      ballots.add(Vote.Ballot.of(voters.get(i), stance, answers.get(i).sql().orElse("")));
    }
    return new Tally(winner, Vote.of(ballots));
  }

  /** A warning if no more candidates were for the answer than against it. */
  public Optional<Problem> warning() {
    int agreeing = vote.count(Vote.Stance.AGREES);
    int dissenting = vote.count(Vote.Stance.DISSENTS);
    return dissenting == 0 || agreeing > dissenting
        ? Optional.empty()
        : Optional.of(
            Problem.of(
                ProblemCode.CANDIDATES_DISAGREE,
                agreeing
                    + " of "
                    + (agreeing + dissenting)
                    + " candidates that answered came to this one."));
  }

  private static List<Entry> largest(Collection<List<Entry>> camps) {
    return camps.stream()
        .min(
            Comparator.comparingInt((List<Entry> camp) -> -camp.size())
                .thenComparing(camp -> Collections.min(camp, BEST_FIRST), BEST_FIRST))
        .orElse(List.of());
  }

  private record Entry(int index, Answer answer, Optional<ResultKey> result) {
    boolean hasSql() {
      return answer.status() == Answer.Status.ANSWERED
          || answer.status() == Answer.Status.GENERATED;
    }

    boolean isBlank() {
      return answer.result().filter(Results::foundNothing).isPresent();
    }

    /**
     * What it stands for; empty if it failed. SQL that was not run can only be compared as text.
     */
    Optional<Object> position(UserView view) {
      return switch (answer.status()) {
        case ANSWERED -> result.map(ResultKey::unordered);
        case GENERATED ->
            answer.sql().flatMap(sql -> view.check(sql).query()).map(ResolvedQuery::fingerprint);
        case NEEDS_CLARIFICATION -> Optional.of(answer.status());
        case REFUSED, FAILED ->
            answer.problem().<Object>map(Problem::code).filter(ProblemCode.UNANSWERABLE::equals);
      };
    }
  }
}
