package dev.nl2sql.semantic.internal.rules.words;

/** One sense of a word or fixed phrase; the argument, often empty, is its role's to read. */
public record Word(Role role, String argument) {}
