package dev.nl2sql.sql.internal.syntax;

import java.util.List;

/**
 * A syntax tree and the tokens that its spans point into.
 *
 * @param <T> the kind of root
 */
public record Parsed<T extends Node>(String source, List<Token> tokens, T root) {}
