package dev.nl2sql.jdbc.internal.catalog;

/** Each engine's SQL for a {@link BulkCatalog}. */
public final class CatalogQueries {
  /**
   * Partitions are reached through their parent, and what an extension installed is not the user's
   * data. A view counts as under row security if anything that it reads is. A table that INHERITS
   * is taken for a partition if it has one parent, and adds a check and no column.
   */
  public static final BulkCatalog POSTGRESQL =
      new BulkCatalog(
          """
          SELECT nspname, true FROM pg_catalog.pg_namespace
          WHERE nspname !~ '^pg_' AND nspname <> 'information_schema'
          """,
          """
          WITH RECURSIVE secured(oid) AS (
            SELECT oid FROM pg_catalog.pg_class WHERE relrowsecurity
            UNION
            SELECT r.ev_class FROM secured s
            JOIN pg_catalog.pg_depend d ON d.refobjid = s.oid
              AND d.refclassid = 'pg_class'::regclass AND d.classid = 'pg_rewrite'::regclass
            JOIN pg_catalog.pg_rewrite r ON r.oid = d.objid)
          SELECT n.nspname, c.relname, c.relkind IN ('v', 'm'),
            c.oid IN (SELECT oid FROM secured), pg_catalog.obj_description(c.oid, 'pg_class')
          FROM pg_catalog.pg_class c
          JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
          WHERE n.nspname IN (:schemas) AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
            AND NOT c.relispartition
            AND c.oid NOT IN (SELECT objid FROM pg_catalog.pg_depend
                              WHERE classid = 'pg_class'::regclass AND deptype = 'e')
          """,
          """
          SELECT n.nspname, c.relname, a.attname,
            CASE t.typtype WHEN 'd' THEN pg_catalog.format_type(t.typbasetype, t.typtypmod)
              ELSE pg_catalog.format_type(a.atttypid, a.atttypmod) END,
            NOT a.attnotnull, d.description
          FROM pg_catalog.pg_class c
          JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
          JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid
          JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
          LEFT JOIN pg_catalog.pg_description d
            ON d.objoid = c.oid AND d.classoid = 'pg_class'::regclass AND d.objsubid = a.attnum
          WHERE n.nspname IN (:schemas) AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
            AND NOT c.relispartition AND a.attnum > 0 AND NOT a.attisdropped
          ORDER BY c.oid, a.attnum
          """,
          """
          SELECT n.nspname, c.relname, k.oid, a.attname, tn.nspname, tc.relname, ta.attname
          FROM pg_catalog.pg_constraint k
          JOIN pg_catalog.pg_class c ON c.oid = k.conrelid
          JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
          CROSS JOIN unnest(k.conkey, k.confkey) WITH ORDINALITY AS part(own, other, place)
          JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum = part.own
          LEFT JOIN pg_catalog.pg_class tc ON tc.oid = k.confrelid
          LEFT JOIN pg_catalog.pg_namespace tn ON tn.oid = tc.relnamespace
          LEFT JOIN pg_catalog.pg_attribute ta
            ON ta.attrelid = k.confrelid AND ta.attnum = part.other
          WHERE n.nspname IN (:schemas) AND k.contype IN ('p', 'f')
          ORDER BY k.conname, k.oid, part.place
          """,
          """
          WITH RECURSIVE descent(heir, ancestor, depth) AS (
            SELECT inhrelid, inhparent, 1 FROM pg_catalog.pg_inherits
            UNION
            SELECT d.heir, i.inhparent, d.depth + 1 FROM descent d
            JOIN pg_catalog.pg_inherits i ON i.inhrelid = d.ancestor)
          SELECT n.nspname, c.relname, an.nspname, ac.relname,
            c.relispartition OR (
              c.oid IN (SELECT conrelid FROM pg_catalog.pg_constraint
                        WHERE contype = 'c' AND coninhcount = 0)
              AND c.oid NOT IN (SELECT inhrelid FROM pg_catalog.pg_inherits
                                GROUP BY 1 HAVING count(*) > 1)
              AND c.oid NOT IN (SELECT DISTINCT attrelid FROM pg_catalog.pg_attribute
                                JOIN pg_catalog.pg_inherits ON inhrelid = attrelid
                                WHERE attnum > 0 AND NOT attisdropped AND attinhcount = 0))
          FROM (SELECT heir, ancestor, min(depth) AS depth FROM descent GROUP BY 1, 2) d
          JOIN pg_catalog.pg_class c ON c.oid = d.heir
          JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
          JOIN pg_catalog.pg_class ac ON ac.oid = d.ancestor
          JOIN pg_catalog.pg_namespace an ON an.oid = ac.relnamespace
          WHERE n.nspname IN (:schemas) AND c.relkind IN ('r', 'p', 'f')
          ORDER BY d.depth, ac.oid
          """);

  /** A schema is a database here, so the server's other databases are read only on request. */
  public static final BulkCatalog MYSQL =
      new BulkCatalog(
          """
          SELECT schema_name, DATABASE() IS NULL OR schema_name = DATABASE()
          FROM information_schema.schemata
          WHERE schema_name NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')
          """,
          """
          SELECT table_schema, table_name, table_type = 'VIEW', FALSE,
            IF(table_type = 'VIEW', '', table_comment)
          FROM information_schema.tables
          WHERE table_schema IN (:schemas)
            AND table_type IN ('BASE TABLE', 'VIEW', 'SYSTEM VERSIONED')
          """,
          """
          SELECT table_schema, table_name, column_name, column_type, is_nullable = 'YES',
            column_comment
          FROM information_schema.columns
          WHERE table_schema IN (:schemas)
          ORDER BY ordinal_position
          """,
          """
          SELECT table_schema, table_name, constraint_name, column_name,
            referenced_table_schema, referenced_table_name, referenced_column_name
          FROM information_schema.key_column_usage
          WHERE table_schema IN (:schemas)
            AND (constraint_name = 'PRIMARY' OR referenced_table_name IS NOT NULL)
          ORDER BY constraint_name, ordinal_position
          """);

  public static final BulkCatalog DUCKDB =
      new BulkCatalog(
          """
          SELECT schema_name, true FROM duckdb_schemas() WHERE database_name = current_database()
          """,
          """
          SELECT schema_name, name, is_view, false, comment FROM (
            SELECT database_name, schema_name, table_name AS name, false AS is_view, comment
            FROM duckdb_tables() WHERE NOT internal
            UNION ALL
            SELECT database_name, schema_name, view_name, true, comment
            FROM duckdb_views() WHERE NOT internal)
          WHERE database_name = current_database() AND schema_name IN (:schemas)
          """,
          """
          SELECT schema_name, table_name, column_name, data_type, is_nullable, comment
          FROM duckdb_columns()
          WHERE database_name = current_database() AND schema_name IN (:schemas)
          ORDER BY column_index
          """,
          """
          SELECT k.schema_name, k.table_name, k.constraint_index, k.constraint_column_names[place],
            k.schema_name, t.table_name, k.referenced_column_names[place]
          FROM (SELECT *, unnest(range(1, len(constraint_column_names) + 1)) AS place
                FROM duckdb_constraints()
                WHERE constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')) k
          LEFT JOIN duckdb_tables() t
            ON t.schema_oid = k.schema_oid AND lower(t.table_name) = lower(k.referenced_table)
          WHERE k.database_name = current_database() AND k.schema_name IN (:schemas)
          ORDER BY k.constraint_index, place
          """);

  /** Trino has no keys. Its comments on columns are in a hidden column. */
  public static final BulkCatalog TRINO =
      new BulkCatalog(
          """
          SELECT schema_name, coalesce(schema_name = current_schema, true)
          FROM information_schema.schemata WHERE schema_name <> 'information_schema'
          """,
          """
          SELECT t.table_schema, t.table_name, t.table_type = 'VIEW' OR v.name IS NOT NULL, false,
            c.comment
          FROM information_schema.tables t
          LEFT JOIN system.metadata.table_comments c ON c.catalog_name = current_catalog
            AND c.schema_name = t.table_schema AND c.table_name = t.table_name
          LEFT JOIN system.metadata.materialized_views v ON v.catalog_name = current_catalog
            AND v.schema_name = t.table_schema AND v.name = t.table_name
          WHERE t.table_schema IN (:schemas)
          """,
          """
          SELECT table_schema, table_name, column_name, data_type, is_nullable = 'YES', comment
          FROM information_schema.columns
          WHERE table_schema IN (:schemas)
          ORDER BY ordinal_position
          """,
          "");

  private CatalogQueries() {}
}
