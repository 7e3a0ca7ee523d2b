/** Your own checks of SQL before it runs. */
package dev.nl2sql.validation;
