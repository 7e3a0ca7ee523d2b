package dev.nl2sql.semantic.internal.rules.plan;

import java.util.List;

/**
 * How rows are sorted, and how many are kept.
 *
 * @param limit 0 keeps all
 * @param within the groups in each of which the limit holds
 */
public record Ordering(Operand key, boolean descending, int limit, List<Operand> within) {}
