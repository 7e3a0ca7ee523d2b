/** Your own checks: of SQL before it runs, and of a result before it is returned. */
package dev.nl2sql.validation;
