package dev.nl2sql.assistant.internal.workflow.data;

import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.internal.scope.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one workflow's queries as its user, and keeps a step for each. Not thread-safe. */
public final class Queries {
  /** The most rows of one query. Past it a query is given up, never cut. */
  public static final int MAX_ROWS = 250_000;

  private final Scope session;
  private final List<ReplyStep> log = new ArrayList<>();

  /** Stops a stream. */
  private static final class TooMany extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooMany() {
      super(null, null, false, false);
    }
  }

  public Queries(Scope session) {
    this.session = session;
  }

  /** Returns all the rows of a query that cannot have many. */
  public List<List<@Nullable Object>> rows(String sql) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    if (!each(sql, row -> rows.add(new ArrayList<>(row)))) {
      throw new Halt(
          Problem.of(ProblemCode.RESULT_TOO_LARGE, "A query had over " + MAX_ROWS + " rows."));
    }
    return rows;
  }

  /** Hands over the rows, and returns false if there were too many for all to be read. */
  public boolean each(String sql, Consumer<List<@Nullable Object>> reader) {
    session
        .stopped()
        .ifPresent(
            problem -> {
              throw new Halt(problem);
            });
    ReplyStep.Builder step = ReplyStep.builder("query").sql(sql);
    int[] count = {0};
    Answer answer;
    try {
      answer =
          session.stream(
              sql,
              row -> {
                if (++count[0] > MAX_ROWS) {
                  throw new TooMany();
                }
                reader.accept(row);
              });
    } catch (TooMany e) {
      String detail = "It had over " + MAX_ROWS + " rows, so none was used.";
      log.add(step.problem(Problem.of(ProblemCode.RESULT_TOO_LARGE, detail)).build());
      return false;
    }
    answer.problem().ifPresent(step::problem);
    log.add(step.figures(Map.of("rows", count[0])).duration(answer.duration()).build());
    if (answer.problem().isPresent()) {
      throw new Halt(answer.problem().get());
    }
    return true;
  }

  /** Returns the steps of the queries since the last call. */
  public List<ReplyStep> drain() {
    List<ReplyStep> steps = List.copyOf(log);
    log.clear();
    return steps;
  }
}
