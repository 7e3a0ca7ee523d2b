/** What happens after a failed attempt. */
package dev.nl2sql.retry;
