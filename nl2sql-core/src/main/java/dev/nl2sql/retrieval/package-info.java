/**
 * Finding the tables, knowledge and stored values that a question needs, without a chat model.
 *
 * <p>Each search is an interface of one method, so a lambda can replace it. The module {@code
 * nl2sql-retrieval-lucene} provides all three through a {@link dev.nl2sql.retrieval.SearchIndex}.
 */
@NullMarked
package dev.nl2sql.retrieval;

import org.jspecify.annotations.NullMarked;
