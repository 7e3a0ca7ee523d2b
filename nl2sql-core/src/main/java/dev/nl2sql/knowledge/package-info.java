/** Business knowledge: what people know that the schema does not say. */
package dev.nl2sql.knowledge;
