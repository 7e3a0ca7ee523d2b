/** The everyday API. Start at {@link dev.nl2sql.Nl2Sql#builder()}. */
package dev.nl2sql;
