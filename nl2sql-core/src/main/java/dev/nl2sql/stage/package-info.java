/** The values that the stages of the pipeline share. */
@NullMarked
package dev.nl2sql.stage;

import org.jspecify.annotations.NullMarked;
