/** Where guarded queries run. {@code nl2sql-jdbc} serves every engine that has a JDBC driver. */
@NullMarked
package dev.nl2sql.database;

import org.jspecify.annotations.NullMarked;
