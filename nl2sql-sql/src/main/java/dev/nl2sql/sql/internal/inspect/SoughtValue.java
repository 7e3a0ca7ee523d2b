package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.ColumnName;

/**
 * A literal that a query expects a stored column to hold.
 *
 * @param function LOWER, UPPER or TRIM if the column passes through one first, else empty
 * @param operator {@code =}, {@code LIKE} or {@code ILIKE}, also where the query negates it
 * @param value a String or a BigDecimal
 * @param negated whether the query leaves its rows out
 * @param required whether every row of the result has it, so that any row proves it is stored
 */
public record SoughtValue(
    ColumnName column,
    String function,
    String operator,
    Object value,
    boolean negated,
    boolean required) {}
