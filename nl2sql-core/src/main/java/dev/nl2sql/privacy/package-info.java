/** What may reach a model, and how sensitive values are found. */
package dev.nl2sql.privacy;
