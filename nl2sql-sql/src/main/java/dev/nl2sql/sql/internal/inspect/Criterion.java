package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.ColumnName;
import java.util.List;
import java.util.Set;

/**
 * A comparison that a query makes of its columns with something other than a column.
 *
 * @param text as the query has it
 * @param columns the stored columns behind it; none for {@code COUNT(*) > 1}
 * @param literals the strings and numbers that they are compared with
 * @param hasSubquery whether it compares them with a subquery, or is an EXISTS
 * @param selectsRows whether it stands in WHERE, ON or HAVING
 */
public record Criterion(
    String text,
    Set<ColumnName> columns,
    List<String> literals,
    boolean hasSubquery,
    boolean selectsRows) {}
