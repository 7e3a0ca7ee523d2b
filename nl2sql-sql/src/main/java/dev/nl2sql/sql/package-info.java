/**
 * Checks untrusted SQL and writes permissions into it. Start at {@link dev.nl2sql.sql.SqlGuard}.
 */
@NullMarked
package dev.nl2sql.sql;

import org.jspecify.annotations.NullMarked;
