/** Measures accuracy on a set of questions whose answers are known. */
@NullMarked
package dev.nl2sql.eval;

import org.jspecify.annotations.NullMarked;
