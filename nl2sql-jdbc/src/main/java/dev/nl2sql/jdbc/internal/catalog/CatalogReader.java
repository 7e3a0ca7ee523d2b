package dev.nl2sql.jdbc.internal.catalog;

import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.sql.Catalog;
import java.sql.SQLException;

/** Reads an engine's tables. */
@FunctionalInterface
public interface CatalogReader {
  Catalog read(Session session, TableFilter filter) throws SQLException;

  /** Returns the part of a catalog that the filter admits. */
  static Catalog filtered(Catalog catalog, TableFilter filter) {
    CatalogAssembler assembler = new CatalogAssembler(filter);
    catalog.tables().forEach(assembler::add);
    return assembler.build(catalog.searchPath());
  }
}
