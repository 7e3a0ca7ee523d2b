/** Gives a Spring Boot application an {@link dev.nl2sql.Nl2Sql} bean. */
@NullMarked
package dev.nl2sql.spring;

import org.jspecify.annotations.NullMarked;
