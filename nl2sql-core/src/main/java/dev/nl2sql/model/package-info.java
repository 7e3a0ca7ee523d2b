/** What the library asks of a chat model and of an embedding model. Implement these to add one. */
@NullMarked
package dev.nl2sql.model;

import org.jspecify.annotations.NullMarked;
