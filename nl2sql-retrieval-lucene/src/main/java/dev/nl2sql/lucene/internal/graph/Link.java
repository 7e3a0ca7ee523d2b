package dev.nl2sql.lucene.internal.graph;

/**
 * A way to join two tables, which are given by their positions in the catalog.
 *
 * @param from the table that refers
 * @param to the table referred to
 * @param column the column of {@code from} that joins them; for a relation, its name
 */
public record Link(int from, int to, Kind kind, String column) {
  /** How the link is known. */
  public enum Kind {
    /** A foreign key, or a join in the knowledge. */
    DECLARED(1),
    /** A relation between concepts that the two tables hold. */
    RELATED(0.9f),
    /** The column is named after the other table. */
    INFERRED(0.9f),
    /** Both have a key column of the same name. */
    SHARED(0.6f);

    private final float certainty;

    Kind(float certainty) {
      this.certainty = certainty;
    }

    /** From 0 to 1. */
    public float certainty() {
      return certainty;
    }
  }

  /** The table at the other end from {@code table}. */
  public int other(int table) {
    return table == from ? to : from;
  }
}
