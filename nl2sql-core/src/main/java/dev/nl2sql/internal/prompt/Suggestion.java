package dev.nl2sql.internal.prompt;

import dev.nl2sql.Attempt;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.redraft.Redraft;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The corrected query, if any, that a repair prompt offers beside an attempt's problems. */
final class Suggestion {
  private static final int MAX_SQL = 4_000;
  private static final Set<ProblemCode> NAMES =
      Set.of(ProblemCode.UNKNOWN_COLUMN, ProblemCode.AMBIGUOUS_COLUMN);
  private static final Set<ProblemCode> JOINS =
      Set.of(ProblemCode.JOIN_IGNORES_KEY, ProblemCode.JOIN_NEVER_MATCHES);

  private Suggestion() {}

  /** Only what the user's guard passes is offered, and it names only tables of the prompt. */
  static Optional<String> of(
      Attempt attempt, UserView view, List<Table> offered, boolean portable) {
    if (!has(attempt, NAMES) && !has(attempt, JOINS)) {
      return Optional.empty();
    }
    Dialect style = portable ? PortableStyle.DIALECT : view.dialect();
    Redraft redraft =
        new Redraft(portable ? Parser.PORTABLE : view.dialect(), style, view.catalog(), offered);
    return attempt
        .sql()
        .filter(sql -> sql.length() <= MAX_SQL)
        .flatMap(sql -> redraft.of(sql, has(attempt, JOINS)))
        .filter(
            sql ->
                portable
                    ? view.translate(sql).sql().isPresent()
                    : view.check(sql).query().isPresent());
  }

  private static boolean has(Attempt attempt, Set<ProblemCode> codes) {
    return attempt.problems().stream().map(Problem::code).anyMatch(codes::contains);
  }
}
