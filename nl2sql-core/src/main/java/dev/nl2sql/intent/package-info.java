/** The stage that works out what is asked. */
@NullMarked
package dev.nl2sql.intent;

import org.jspecify.annotations.NullMarked;
