/** The stages that write and rewrite SQL. */
@NullMarked
package dev.nl2sql.generation;

import org.jspecify.annotations.NullMarked;
