package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ColumnPredicate;
import dev.nl2sql.sql.internal.syntax.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of a stored column with something else.
 *
 * @param column the column
 * @param function what is applied to the column before it is compared; empty if nothing
 * @param operator the comparison, with the column on its left
 * @param operands the other side
 * @param values the other side's values if they are all literals, else empty
 * @param constant whether the other side is the same for every row
 * @param other the other side, if it is a plain column
 */
public record Condition(
    ColumnName column,
    String function,
    ColumnPredicate.Operator operator,
    List<Expr> operands,
    List<Object> values,
    boolean constant,
    @Nullable ColumnName other) {}
