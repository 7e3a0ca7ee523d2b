package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.sql.TableName;

/** A table under the name that it has in a dataset. One table may play several roles. */
public record Role(String name, TableName table) {}
