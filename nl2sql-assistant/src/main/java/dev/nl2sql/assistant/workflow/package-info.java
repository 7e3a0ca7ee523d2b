/** Recurring analyses, declared as steps. They need no language model. */
package dev.nl2sql.assistant.workflow;
