/** The stage that judges a result. */
package dev.nl2sql.verification;
