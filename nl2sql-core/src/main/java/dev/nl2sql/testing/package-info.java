/** Helps to test code that uses the library, with no model and no network. */
@NullMarked
package dev.nl2sql.testing;

import org.jspecify.annotations.NullMarked;
