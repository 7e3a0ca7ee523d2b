package dev.nl2sql.semantic.internal.rules.domain;

/** What can be counted and listed: the rows of a table, or a dataset's entity. */
public record Thing(String domain, String id, Name name) implements Referent {}
