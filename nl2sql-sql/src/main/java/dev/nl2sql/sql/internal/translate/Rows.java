package dev.nl2sql.sql.internal.translate;

import java.util.List;

/** A translated query and its columns. */
record Rows(String text, List<Output> columns) {}
