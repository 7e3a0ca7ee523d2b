package dev.nl2sql.sql;

import dev.nl2sql.sql.internal.resolve.TableUse;
import dev.nl2sql.sql.internal.syntax.Source;
import java.util.List;

/** One place where a query reads a stored table. Immutable. */
public final class TableReference {
  private final TableUse use;

  TableReference(TableUse use) {
    this.use = use;
  }

  /** Returns the table. */
  public TableName table() {
    return use.table().name();
  }

  /** Returns the alias as written, or empty text. */
  public String alias() {
    Source.Alias alias = use.node().alias();
    return alias == null ? "" : alias.name().text();
  }

  /** Returns the columns read here, by name, star or join. */
  public List<String> columns() {
    return List.copyOf(use.columns());
  }

  /**
   * Returns the comparisons that every row read here must pass: the conjuncts of its own query's
   * WHERE, and of each ON that can drop its rows. Those under OR or NOT, and those of an enclosing
   * query, are left out.
   */
  public List<ColumnPredicate> predicates() {
    return use.conditions().stream().map(ColumnPredicate::new).toList();
  }

  /**
   * Returns whether one of the {@link #predicates} bounds the plain column, named in any case, by a
   * constant with =, &lt;, &lt;=, &gt;, &gt;=, BETWEEN or IN.
   */
  public boolean restricts(String column) {
    return predicates().stream()
        .anyMatch(
            predicate ->
                predicate.column().column().equalsIgnoreCase(column)
                    && predicate.function().isEmpty()
                    && predicate.isConstant()
                    && switch (predicate.operator()) {
                      case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, BETWEEN, IN ->
                          true;
                      default -> false;
                    });
  }

  @Override
  public String toString() {
    return (table() + " " + alias()).strip();
  }
}
