import org.jspecify.annotations.NullMarked;

/** Catalog reading, dry runs and bounded execution over JDBC. */
@NullMarked
module dev.nl2sql.jdbc {
  requires transitive dev.nl2sql.core;
  requires org.slf4j;
  requires static com.h2database;
  requires static org.mariadb.jdbc;
  requires static org.postgresql.jdbc;
  requires static org.xerial.sqlitejdbc;

  exports dev.nl2sql.jdbc;

  uses dev.nl2sql.jdbc.EnginePlugin;

  provides dev.nl2sql.database.DatabaseProvider with
      dev.nl2sql.jdbc.internal.JdbcDatabaseProvider;
}
