package dev.nl2sql.semantic.internal.reading;

import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.sql.internal.syntax.Expr;
import java.util.Locale;

/** What names and aggregates mean in one place. Each method may throw a {@link Fault}. */
public interface Meanings {
  /** What a name stands for. */
  Term name(Expr.Reference name);

  /** What an aggregate stands for. */
  default Term aggregate(Expr.Call call) {
    throw Fault.invalid(
        "%s is an aggregate, and cannot stand where single rows are meant."
            .formatted(call.name().toUpperCase(Locale.ROOT)));
  }

  /** What a query in parentheses stands for. */
  default Term subquery(Expr.Subquery subquery) {
    throw Fault.unsupported("A subquery cannot stand here; put it in a view of the database.");
  }
}
