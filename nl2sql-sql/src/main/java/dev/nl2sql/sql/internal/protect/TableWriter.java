package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.internal.resolve.Resolution;
import dev.nl2sql.sql.internal.resolve.TableUse;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.SqlText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Rewrites references to stored tables so that the engine reads the very tables that were checked.
 */
final class TableWriter {
  private final Access access;
  private final Resolution resolution;
  private final SqlText text;

  /** The schemas from which tables of each name are read without an alias. */
  private final Map<String, Set<String>> schemasByName = new HashMap<>();

  TableWriter(Access access, Resolution resolution, SqlText text) {
    this.access = access;
    this.resolution = resolution;
    this.text = text;
    for (TableUse use : resolution.uses()) {
      if (use.node().alias() == null) {
        schemasByName
            .computeIfAbsent(use.node().name().key(), key -> new HashSet<>())
            .add(use.table().name().schema());
      }
    }
  }

  /** Leaves the name as it is where it can only mean this table, and otherwise spells it out. */
  void writeName(TableUse use) {
    TableName name = use.table().name();
    List<Name> parts = use.node().parts();
    boolean exact =
        isSpelled(use.node().name(), name.name())
            && (parts.size() == 1
                ? !needsSchema(use)
                : name.schema().isEmpty() || isSpelled(parts.get(0), name.schema()));
    if (!exact || access.hasTenantSchema()) {
      replace(use, realName(use));
    }
  }

  private boolean isSpelled(Name written, String stored) {
    // An engine that ignores the case of columns may still keep tables in files that do not.
    return access.dialect().nameCase() != Dialect.NameCase.INSENSITIVE
        || written.text().equals(stored);
  }

  /**
   * A bare name stays bare if its schema is searched first, so that a connection provider can still
   * choose the database. PostgreSQL searches its pg_ tables before any schema.
   */
  private boolean needsSchema(TableUse use) {
    TableName name = use.table().name();
    List<String> path = access.policy().visible().searchPath();
    return !name.schema().isEmpty()
        && (access.hasTenantSchema()
            || use.node().parts().size() > 1
            || path.isEmpty()
            || !path.get(0).equals(name.schema())
            || name.name().startsWith("pg_"));
  }

  String realName(TableUse use) {
    TableName name = access.realName(use.table().name());
    Dialect dialect = access.dialect();
    return (needsSchema(use) ? dialect.quote(name.schema()) + "." : "")
        + dialect.quote(name.name());
  }

  /**
   * Puts a table or subquery in the reference's place, and returns what its columns are qualified
   * by.
   */
  String replace(TableUse use, String source) {
    Source.Named node = use.node();
    Source.Alias given = node.alias();
    if (given != null) {
      text.replace(node.nameSpan(), source);
      return resolution.written(given.name().span());
    }
    // Two schemas' tables of one name can stand side by side, but two aliases of one name cannot.
    boolean namesakes = schemasByName.getOrDefault(node.name().key(), Set.of()).size() > 1;
    String alias =
        namesakes
            ? Names.RESERVED_PREFIX + "table" + node.name().token()
            : resolution.written(node.name().span());
    text.replace(node.nameSpan(), source + " " + alias);
    use.qualifiers().stream()
        .filter(span -> namesakes || span.end() - span.start() > 1)
        .forEach(span -> text.replace(span, alias));
    return alias;
  }
}
