package dev.nl2sql.eval.internal.scoring;

import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Session;
import dev.nl2sql.eval.Outcome;
import dev.nl2sql.eval.ScoringRule;
import dev.nl2sql.eval.internal.questions.Gold;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares results with the gold. All SQL, gold included, goes through the session's guard. */
public final class Judge {
  private static final Set<ProblemCode> OUTAGES =
      Set.of(ProblemCode.DATABASE_UNAVAILABLE, ProblemCode.DATABASE_BUSY, ProblemCode.CANCELLED);

  private final Session session;
  private final ScoringRule rule;
  private final int maxRows;

  /**
   * A verdict, and what there is to say about it.
   *
   * @param outage whether the database was out of service, so that a later try may do better
   */
  public record Ruling(Outcome.Verdict verdict, String note, boolean outage) {
    public Ruling(Outcome.Verdict verdict, String note) {
      this(verdict, note, false);
    }
  }

  /** All the rows of a query, or why they cannot be had. */
  public record Fetched(List<List<@Nullable Object>> rows, Optional<Problem> problem) {
    public static Fetched failure(Problem problem) {
      return new Fetched(List.of(), Optional.of(problem));
    }
  }

  public Judge(Session session, ScoringRule rule, int maxRows) {
    this.session = session;
    this.rule = rule;
    this.maxRows = maxRows;
  }

  /** Reads a query's rows past the instance's limit, since a part of a result proves nothing. */
  public Fetched fetch(String sql) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try {
      Answer answer =
          session.stream(
              sql,
              row -> {
                if (rows.size() == maxRows) {
                  throw new TooManyRows();
                }
                rows.add(new ArrayList<>(row));
              });
      return answer.problem().map(Fetched::failure).orElse(new Fetched(rows, Optional.empty()));
    } catch (TooManyRows e) {
      return Fetched.failure(
          Problem.of(
              ProblemCode.TRUNCATED,
              "The result has more than the " + maxRows + " rows that can be compared."));
    }
  }

  /** Rules on a result. Broken gold makes a question unscored even where the answer failed too. */
  public Ruling rule(Gold gold, Fetched result) {
    if (gold.refusal()) {
      return ruleOnRefusal(result);
    }
    if (gold.queries().isEmpty() && gold.files().isEmpty()) {
      return new Ruling(Outcome.Verdict.UNSCORED, "There is no gold answer.");
    }
    boolean answered = result.problem().isEmpty();
    String broken = "";
    for (Gold.ResultFile file : gold.files()) {
      try {
        Grid rows = Grid.of(file.rows());
        if (answered
            && ColumnMatch.holds(Grid.of(result.rows()), rows, file.columns(), file.ordered())) {
          return new Ruling(Outcome.Verdict.RIGHT, "");
        }
      } catch (ConfigurationException e) {
        broken = "The gold result cannot be read: " + e.getMessage();
      }
    }
    String difference = "";
    for (String sql : gold.files().isEmpty() ? gold.queries() : List.<String>of()) {
      Fetched wanted = fetch(sql);
      if (wanted.problem().filter(Judge::isOutage).isPresent()) {
        return new Ruling(Outcome.Verdict.UNSCORED, wanted.problem().get().detail(), true);
      } else if (wanted.problem().isPresent()) {
        broken = "The gold SQL failed: " + describe(wanted.problem().get());
      } else if (answered && rule.matches(sql, wanted.rows(), result.rows())) {
        return new Ruling(
            Outcome.Verdict.RIGHT, wanted.rows().isEmpty() ? "Both results are empty." : "");
      } else if (answered && difference.isEmpty()) {
        difference = difference(sql, wanted.rows(), result.rows());
      }
    }
    if (!broken.isEmpty()) {
      return new Ruling(Outcome.Verdict.UNSCORED, broken);
    }
    return result
        .problem()
        .map(Judge::failed)
        .orElse(new Ruling(Outcome.Verdict.WRONG, difference));
  }

  /** The tables that SQL reads; nothing if the guard cannot resolve it. */
  public Optional<List<TableName>> tablesOf(String sql) {
    return session.view().check(sql).query().map(ResolvedQuery::tables);
  }

  /** Whether a query was kept from running by something that says nothing about it. */
  public static boolean isOutage(Problem problem) {
    return OUTAGES.contains(problem.code());
  }

  public static String describe(Problem problem) {
    return problem.code().name() + ": " + problem.detail();
  }

  private static Ruling ruleOnRefusal(Fetched result) {
    return result
        .problem()
        .map(
            problem ->
                problem.code().equals(ProblemCode.UNANSWERABLE)
                    ? new Ruling(Outcome.Verdict.RIGHT, "")
                    : failed(problem))
        .orElse(new Ruling(Outcome.Verdict.WRONG, "It should have been declined."));
  }

  private static Ruling failed(Problem problem) {
    return new Ruling(Outcome.Verdict.FAILED, describe(problem));
  }

  /** Quotes no values, because runs are saved and shared. */
  private String difference(
      String goldSql, List<List<@Nullable Object>> gold, List<List<@Nullable Object>> rows) {
    if (!rows.isEmpty() && !gold.isEmpty() && rows.get(0).size() != gold.get(0).size()) {
      return "Columns: " + rows.get(0).size() + ", and in the gold " + gold.get(0).size() + ".";
    }
    if (rows.size() != gold.size()) {
      return "Rows: " + rows.size() + ", and in the gold " + gold.size() + ".";
    }
    return SqlText.ordersAnywhere(goldSql) && rule.matches("", gold, rows)
        ? "The rows are in another order."
        : "The values differ.";
  }

  private static final class TooManyRows extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
