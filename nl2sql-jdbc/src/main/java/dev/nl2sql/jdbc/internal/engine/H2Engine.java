package dev.nl2sql.jdbc.internal.engine;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.jdbc.PlanEstimate;
import dev.nl2sql.jdbc.internal.catalog.CatalogReader;
import dev.nl2sql.jdbc.internal.catalog.MetadataCatalog;
import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.jdbc.internal.rows.Bounds;
import dev.nl2sql.jdbc.internal.rows.CellReader;
import dev.nl2sql.jdbc.internal.rows.CellReaders;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Dialect.NameCase;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;
import org.h2.api.ErrorCode;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;

/** H2, which has no read-only session: the rollback is its second line of defence. */
final class H2Engine extends Engine {
  private final String home;

  H2Engine(Server server, Session session) throws SQLException {
    super(server, dialect(server, session));
    this.home = session.connection().getSchema();
  }

  private static Dialect dialect(Server server, Session session) throws SQLException {
    if (!server.isAtLeast(2, 0)) {
      throw new ConfigurationException(server + " is too old; use H2 2.0 or later.");
    }
    if (session.connection().unwrap(JdbcConnection.class).getMode().squareBracketQuotedNames) {
      throw new ConfigurationException(
          "H2 in MSSQLServer mode reads [brackets] as quotes, which the guard does not; use another"
              + " MODE.");
    }
    DatabaseMetaData names = session.connection().getMetaData();
    NameCase nameCase;
    if (!names.supportsMixedCaseQuotedIdentifiers()) {
      nameCase = NameCase.INSENSITIVE;
    } else if (names.storesUpperCaseIdentifiers()) {
      nameCase = NameCase.UPPER;
    } else {
      nameCase = names.storesLowerCaseIdentifiers() ? NameCase.LOWER : NameCase.EXACT;
    }
    return server.version(Dialect.h2().toBuilder().nameCase(nameCase).build());
  }

  @Override
  public CatalogReader catalog() {
    return new MetadataCatalog(home, schema -> true, true);
  }

  @Override
  public void begin(Session session, Bounds bounds, Optional<String> tenantSchema)
      throws SQLException {
    refuseUnfinishedWork(session, "SELECT 1 WHERE TRANSACTION_ID() IS NOT NULL");
    session.setSchema(tenantSchema.orElse(home));
    session.beginTransaction();
    // Otherwise an embedded H2 builds the whole result in the application's heap.
    if (session.connection().unwrap(JdbcConnection.class).getSession() instanceof SessionLocal local
        && !local.isLazyQueryExecution()) {
      local.setLazyQueryExecution(true);
      session.onEnd(() -> local.setLazyQueryExecution(false));
    }
  }

  @Override
  public boolean canBeCut() {
    return false;
  }

  @Override
  public PlanEstimate estimate(Session session, String sql) throws SQLException {
    return PlanEstimate.of(String.join("\n", session.texts("EXPLAIN " + sql)));
  }

  @Override
  CellReader readerFor(int jdbcType, String typeName) {
    if (typeName.equals("JSON") || typeName.startsWith("INTERVAL") || typeName.startsWith("ROW")) {
      return jdbcType == Types.ARRAY ? CellReaders.array(this::readerFor) : CellReaders.TEXT;
    }
    return switch (jdbcType) {
      case Types.ARRAY -> CellReaders.array(this::readerFor);
      case Types.JAVA_OBJECT -> CellReaders.BYTES; // never deserialized
      default -> CellReaders.standard(jdbcType);
    };
  }

  @Override
  public Kind classify(SQLException failure) {
    return switch (failure.getErrorCode()) {
      case ErrorCode.NOT_ENOUGH_RIGHTS_FOR_1, ErrorCode.ADMIN_RIGHTS_REQUIRED ->
          Kind.PERMISSION_DENIED;
      case ErrorCode.OBJECT_CLOSED, ErrorCode.DATABASE_IS_CLOSED -> Kind.UNAVAILABLE;
      case ErrorCode.OUT_OF_MEMORY -> Kind.TOO_LARGE;
      default -> super.classify(failure);
    };
  }

  @Override
  public String headline(SQLException failure) {
    return super.headline(failure)
        .replaceFirst("(; SQL statement:| \\[\\d+-\\d+])$", "")
        .replaceFirst(" \\(candidates are: .*", "");
  }
}
