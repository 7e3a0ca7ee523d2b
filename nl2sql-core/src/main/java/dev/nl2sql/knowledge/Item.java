package dev.nl2sql.knowledge;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.TableName;
import java.util.List;

/**
 * A piece of knowledge that a search can find and a prompt can show. Immutable. Applications do not
 * implement it: releases add methods and kinds.
 */
public interface Item {
  /** What a search can be limited to. Releases may add more. */
  enum Kind {
    /** Concepts. */
    CONCEPT,
    /** Verified questions with their SQL. */
    EXAMPLE,
    /** Glossary terms. */
    TERM,
    /** Passages of documents. */
    PASSAGE
  }

  /** Identifies the item; the same on every load of the same knowledge. */
  String id();

  /** The kind. */
  Kind kind();

  /** A short name for people. */
  String title();

  /** The whole item, as a prompt shows it. */
  String text();

  /** The tables that it is about. Once bound, the tables of its columns are among them. */
  List<TableName> tables();

  /** The columns that it is about. */
  List<ColumnName> columns();
}
