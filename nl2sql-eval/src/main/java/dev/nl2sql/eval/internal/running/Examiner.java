package dev.nl2sql.eval.internal.running;

import dev.nl2sql.Answer;
import dev.nl2sql.Conversation;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Question;
import dev.nl2sql.Session;
import dev.nl2sql.Usage;
import dev.nl2sql.eval.Outcome;
import dev.nl2sql.eval.internal.questions.Case;
import dev.nl2sql.eval.internal.questions.Gold;
import dev.nl2sql.eval.internal.questions.Predictions;
import dev.nl2sql.eval.internal.scoring.Judge;
import dev.nl2sql.eval.internal.store.ModelCall;
import dev.nl2sql.eval.internal.store.Scored;
import dev.nl2sql.sql.TableName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Asks and scores the questions about one database. */
final class Examiner {
  private final Session session;
  private final Judge judge;
  private final Plan plan;

  /** An outcome, the calls that led to it, and whether something needed was out of service. */
  record Examined(Scored outcome, List<ModelCall> calls, boolean outage) {}

  Examiner(Session session, Plan plan) {
    this.session = session;
    this.judge = new Judge(session, plan.rule(), plan.maxRows());
    this.plan = plan;
  }

  /** The outcome of a question that cannot be put. */
  static Scored unasked(Case next, String why) {
    Draft draft = new Draft(next);
    draft.pending = true;
    return draft.ruled(new Judge.Ruling(Outcome.Verdict.UNSCORED, why));
  }

  Examined examine(Case next, Conversation before) {
    Draft draft = new Draft(next);
    Trace trace = new Trace();
    Judge.Fetched result =
        plan.predictions().isPresent()
            ? runPrediction(plan.predictions().get(), draft)
            : ask(before, trace, draft);
    draft.answered = result.problem().isEmpty();
    String miss = plan.replay().map(Replay::miss).orElse("");
    Optional<String> outage =
        trace
            .outage()
            .or(
                () ->
                    result
                        .problem()
                        .filter(p -> p.code().equals(ProblemCode.NO_MODEL) || Judge.isOutage(p))
                        .map(Problem::detail));
    if (!miss.isEmpty() || outage.isPresent()) {
      draft.pending = true;
      String why = miss.isEmpty() ? outage.orElseThrow() : miss;
      return new Examined(
          draft.ruled(new Judge.Ruling(Outcome.Verdict.UNSCORED, why)), List.of(), miss.isEmpty());
    }
    List<String> goldTables = goldTables(next.gold());
    trace.offered().ifPresent(offered -> draft.tableRecall = share(goldTables, offered));
    draft.tablesUsed = share(goldTables, judge.tablesOf(draft.sql).orElse(List.of()));
    Judge.Ruling ruling = judge.rule(next.gold(), result);
    draft.pending = ruling.outage();
    return new Examined(draft.ruled(ruling), trace.calls(), ruling.outage());
  }

  private Judge.Fetched runPrediction(Predictions predictions, Draft draft) {
    draft.sql = predictions.sqlById().getOrDefault(draft.subject.id(), "").strip();
    if (draft.sql.isEmpty()) {
      ProblemCode code =
          draft.subject.gold().refusal() ? ProblemCode.UNANSWERABLE : ProblemCode.NO_SQL;
      return Judge.Fetched.failure(Problem.of(code, "There is no prediction."));
    }
    long start = System.nanoTime();
    Judge.Fetched result = judge.fetch(draft.sql);
    draft.duration = Duration.ofNanos(System.nanoTime() - start);
    return result;
  }

  private Judge.Fetched ask(Conversation before, Trace trace, Draft draft) {
    Case next = draft.subject;
    plan.replay().ifPresent(replay -> replay.begin(next));
    Question question = Question.of(next.question()).withInstruction(next.evidence()).after(before);
    Answer answer = session.ask(plan.questionSettings().apply(question).withListener(trace));
    draft.sql = answer.sql().orElse("");
    draft.usage = answer.usage();
    draft.duration = answer.duration();
    draft.conversation = next.dialogue().isEmpty() ? "" : answer.conversation().toJson();
    draft.staleReplies = plan.replay().map(Replay::staleReplies).orElse(0);
    if (draft.staleReplies > 0) {
      draft.remarks.add("A changed prompt was given its old reply.");
    }
    if (answer.result().isEmpty()) {
      return Judge.Fetched.failure(
          answer
              .problem()
              .map(Examiner::asAbstention)
              .orElseGet(
                  () ->
                      Problem.of(
                          ProblemCode.of("asked_back"), "A clarifying question came back.")));
    }
    QueryResult result = answer.result().get();
    if (result.isTruncated() && !draft.sql.isEmpty()) {
      draft.remarks.add("The answer was truncated, so its SQL was run again for all the rows.");
      return judge.fetch(draft.sql);
    }
    return new Judge.Fetched(result.rows(), Optional.empty());
  }

  /**
   * With no model, a generator that abstains gives the asker its reason, and has declined the
   * question. Without such a reason there was nothing to ask.
   */
  private static Problem asAbstention(Problem problem) {
    return problem.code().equals(ProblemCode.NO_MODEL) && problem.message().equals(problem.detail())
        ? Problem.of(ProblemCode.UNANSWERABLE, problem.detail())
        : problem;
  }

  private List<String> goldTables(Gold gold) {
    return gold.tables().isEmpty() && !gold.queries().isEmpty()
        ? judge.tablesOf(gold.queries().get(0)).orElse(List.of()).stream()
            .map(TableName::toString)
            .toList()
        : gold.tables();
  }

  private static OptionalDouble share(List<String> wanted, Collection<TableName> found) {
    return wanted.stream()
        .mapToInt(name -> found.stream().anyMatch(table -> names(name, table)) ? 1 : 0)
        .average();
  }

  private static boolean names(String name, TableName table) {
    return name.equalsIgnoreCase(table.toString()) || name.equalsIgnoreCase(table.name());
  }

  /** An outcome in the making. */
  private static final class Draft {
    final Case subject;
    final List<String> remarks = new ArrayList<>();
    String sql = "";
    String conversation = "";
    OptionalDouble tableRecall = OptionalDouble.empty();
    OptionalDouble tablesUsed = OptionalDouble.empty();
    Usage usage = Usage.none();
    Duration duration = Duration.ZERO;
    boolean answered;
    boolean pending;
    int staleReplies;

    Draft(Case subject) {
      this.subject = subject;
    }

    Scored ruled(Judge.Ruling ruling) {
      return new Scored(
          subject.id(),
          subject.database(),
          subject.question(),
          subject.category(),
          subject.fingerprint(),
          ruling.verdict(),
          (ruling.note() + " " + String.join(" ", remarks)).strip(),
          sql,
          subject.gold().queries().stream().findFirst().orElse(""),
          tableRecall,
          tablesUsed,
          usage,
          Duration.ofMillis(duration.toMillis()),
          answered,
          pending,
          staleReplies,
          conversation);
    }
  }
}
