/** What happens after a failed attempt. */
@NullMarked
package dev.nl2sql.retry;

import org.jspecify.annotations.NullMarked;
