/** What may reach a model, and how sensitive values are found. */
@NullMarked
package dev.nl2sql.privacy;

import org.jspecify.annotations.NullMarked;
