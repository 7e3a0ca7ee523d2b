package dev.nl2sql.internal.evidence;

import org.jspecify.annotations.Nullable;

/** Remembers whether one view's whole schema fits, which takes writing it all out. Thread-safe. */
public final class SchemaSize {
  private volatile @Nullable Measured last;

  private record Measured(int budget, boolean fits) {}

  /** Creates the memory of a view that has not been measured. */
  public SchemaSize() {}

  boolean fits(SchemaPacker packer, int budget) {
    Measured known = last;
    if (known == null || known.budget() != budget) {
      known = new Measured(budget, packer.wholeSchemaFits());
      last = known;
    }
    return known.fits();
  }
}
