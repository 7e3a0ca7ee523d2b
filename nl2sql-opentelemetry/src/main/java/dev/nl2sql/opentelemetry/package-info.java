/** Traces and measures questions with OpenTelemetry. */
package dev.nl2sql.opentelemetry;
