package dev.nl2sql.semantic.internal.rules.domain;

/** Something in the data that a word can stand for. */
public sealed interface Referent permits Thing, Property, Figure, Value {
  /** The name of its dataset, or empty text for the catalog. */
  String domain();
}
