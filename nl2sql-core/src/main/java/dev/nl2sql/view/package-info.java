/** The database as one user may see it. */
package dev.nl2sql.view;
