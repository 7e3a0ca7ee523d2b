/** The stages that write and rewrite SQL. */
package dev.nl2sql.generation;
