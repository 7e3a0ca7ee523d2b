/** The stage that works out what is asked. */
package dev.nl2sql.intent;
