/** Your own checks: of SQL before it runs, and of a result before it is returned. */
@NullMarked
package dev.nl2sql.validation;

import org.jspecify.annotations.NullMarked;
