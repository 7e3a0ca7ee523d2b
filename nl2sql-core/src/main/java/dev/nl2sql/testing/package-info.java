/** Helps to test code that uses the library, with no model and no network. */
package dev.nl2sql.testing;
