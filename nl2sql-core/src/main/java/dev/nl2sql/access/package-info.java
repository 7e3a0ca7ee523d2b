/** What each user may see. */
package dev.nl2sql.access;
