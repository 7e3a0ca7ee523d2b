package dev.nl2sql.sql.internal.resolve;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names that one clause can use.
 *
 * @param parent where to look next
 * @param from the tables of the clause's query
 * @param outputs the select list's names that the clause can use where no table has the name
 * @param outputsBreakTies whether those also decide a name that several tables have
 * @param cte a common table expression defined at this level
 */
record Scope(
    @Nullable Scope parent,
    From from,
    List<Field> outputs,
    boolean outputsBreakTies,
    @Nullable CommonTable cte) {
  static final Scope EMPTY = new Scope(null, From.NOTHING, List.of(), false, null);

  Scope inner(From from) {
    return new Scope(this, from, List.of(), false, null);
  }

  Scope defining(CommonTable cte) {
    return new Scope(this, From.NOTHING, List.of(), false, cte);
  }

  Scope withOutputs(List<Field> outputs, boolean breakTies) {
    return new Scope(parent, from, outputs, breakTies, cte);
  }

  /** Returns this scope and those around it, innermost first. */
  List<Scope> outward() {
    List<Scope> scopes = new ArrayList<>();
    for (Scope scope = this; scope != null; scope = scope.parent) {
      scopes.add(scope);
    }
    return scopes;
  }
}
