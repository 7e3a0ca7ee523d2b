/** Dashboards that the assistant can recommend. */
package dev.nl2sql.assistant.dashboard;
