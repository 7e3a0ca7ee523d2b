/** What each user may see. */
@NullMarked
package dev.nl2sql.access;

import org.jspecify.annotations.NullMarked;
