/** The everyday API. Start at {@link dev.nl2sql.Nl2Sql#builder()}. */
@NullMarked
package dev.nl2sql;

import org.jspecify.annotations.NullMarked;
