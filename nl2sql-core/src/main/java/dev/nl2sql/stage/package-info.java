/** The values that the stages of the pipeline share. */
package dev.nl2sql.stage;
