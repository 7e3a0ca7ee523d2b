package dev.nl2sql.sql.internal.syntax;

/** Lets a public value carry its tree to the library's own modules, without showing it to users. */
public abstract class HasTree {
  final Parsed<Query> tree;

  protected HasTree(Parsed<Query> tree) {
    this.tree = tree;
  }
}
