package dev.nl2sql.lucene.internal.tables;

/** One text that describes a table or one of its columns, as terms of the vocabulary. */
final class Field {
  static final int NO_COLUMN = -1;

  /** Where a text comes from, which decides how much a match in it counts. */
  enum Source {
    NAME(1, Form.NAME),
    ALIAS(1, Form.NAME),
    TERM(1, Form.NAME),
    CONCEPT(1, Form.NAME),
    COLUMN(0.8f, Form.NAME),
    COLUMN_ALIAS(0.8f, Form.NAME),
    VALUE(0.8f, Form.NAME),
    /** A column that refers to another table, which is the likelier one to be meant. */
    KEY(0.6f, Form.NAME),
    RELATION(0.6f, Form.NAME),
    AREA(0.5f, Form.NAME),
    USE_WHEN(0.7f, Form.PROSE),
    DESCRIPTION(0.55f, Form.PROSE),
    COLUMN_DESCRIPTION(0.45f, Form.PROSE),
    CONCEPT_DESCRIPTION(0.45f, Form.PROSE),
    AVOID_WHEN(0, Form.PROSE);

    final float weight;
    final Form form;

    Source(float weight, Form form) {
      this.weight = weight;
      this.form = form;
    }
  }

  /** A name counts the more, the more of it the question says; a word of prose counts alone. */
  enum Form {
    NAME,
    PROSE
  }

  final Source source;

  /** The position of the column described, or {@link #NO_COLUMN}. */
  final int column;

  /** What a reason calls this text. */
  final String label;

  final int[] terms;

  Field(Source source, int column, String label, int[] terms) {
    this.source = source;
    this.column = column;
    this.label = label;
    this.terms = terms;
  }

  /** Whether this is something that the table as a whole is called. */
  boolean namesTable() {
    return column == NO_COLUMN && source.weight == 1;
  }
}
