package dev.nl2sql.sql.internal.syntax;

/**
 * A run of tokens.
 *
 * @param start the index of the first
 * @param end the index after the last
 */
public record Span(int start, int end) {}
