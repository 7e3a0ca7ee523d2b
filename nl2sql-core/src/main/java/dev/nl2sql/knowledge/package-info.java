/** Business knowledge: what people know that the schema does not say. */
@NullMarked
package dev.nl2sql.knowledge;

import org.jspecify.annotations.NullMarked;
