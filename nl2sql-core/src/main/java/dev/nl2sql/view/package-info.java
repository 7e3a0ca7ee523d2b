/** The tables, knowledge, datasets and lessons that one user may see. */
@NullMarked
package dev.nl2sql.view;

import org.jspecify.annotations.NullMarked;
