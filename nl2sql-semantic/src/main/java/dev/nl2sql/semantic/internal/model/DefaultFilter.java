package dev.nl2sql.semantic.internal.model;

/**
 * A condition that holds unless a query names one of its attributes itself.
 *
 * @param sql the condition in semantic SQL
 */
public record DefaultFilter(String sql, Term condition) {}
