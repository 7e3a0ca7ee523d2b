/** The semantic layer: datasets declared in code, and correctors of semantic SQL. */
package dev.nl2sql.semantic;
