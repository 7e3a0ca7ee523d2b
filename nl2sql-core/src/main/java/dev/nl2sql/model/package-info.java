/** What the library asks of a chat model and of an embedding model. Implement these to add one. */
package dev.nl2sql.model;
