package dev.nl2sql.sql;

import dev.nl2sql.sql.internal.protect.Access;
import dev.nl2sql.sql.internal.protect.Policy;
import dev.nl2sql.sql.internal.protect.Rewriter;
import dev.nl2sql.sql.internal.resolve.Resolution;
import dev.nl2sql.sql.internal.resolve.Resolver;
import dev.nl2sql.sql.internal.resolve.Vocabulary;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.translate.Translator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Decides whether untrusted SQL may run, and writes a user's permissions into it. It never touches
 * a database. Immutable and thread-safe.
 *
 * <pre>{@code
 * SqlGuard guard = SqlGuard.builder(Dialect.postgresql(), catalog).build().restrictedTo(permissions);
 * guard.check(sql).query().map(guard::protect).ifPresent(query -> run(query.sql()));
 * }</pre>
 */
public final class SqlGuard {
  private static final int MAX_CACHED_POLICIES = 256;
  private static final Violation TOO_DEEP =
      Violation.of(Violation.Kind.SQL_TOO_COMPLEX, "The query is nested too deeply.", 1, 1);

  /** What all the guards derived from one builder share. */
  private record Base(
      Dialect dialect,
      Catalog catalog,
      Set<String> extraFunctions,
      int maxLength,
      int maxNesting,
      Map<Rules, Policy> policies) {}

  /** The part of permissions that users with different attribute values have in common. */
  private record Rules(
      Map<String, List<TableRule>> roles,
      List<RequiredFilter> required,
      Optional<String> templateSchema) {}

  private final Base base;
  private final Permissions permissions;
  private final Access access;
  private final Vocabulary vocabulary;

  private SqlGuard(Base base, Permissions permissions, Policy policy) {
    this.base = base;
    this.permissions = permissions;
    this.access = new Access(policy, base.dialect(), permissions);
    // A row's number can be a hidden key, and tells how many rows were withheld.
    boolean rowIds = permissions.isUnrestricted() && base.dialect().has(SqlFeature.ROWID);
    this.vocabulary =
        new Vocabulary(base.dialect(), policy.visible(), base.extraFunctions(), rowIds);
  }

  /** Starts a guard that lets queries read all of a catalog. */
  public static Builder builder(Dialect dialect, Catalog catalog) {
    return new Builder(dialect, catalog);
  }

  /** Returns the dialect. */
  public Dialect dialect() {
    return base.dialect();
  }

  /** Returns what is visible: no denied table, no hidden column, and no key that names either. */
  public Catalog catalog() {
    return vocabulary.catalog();
  }

  /**
   * Returns a guard for one user. Rules are compiled once for users who differ only in their
   * attributes or tenant schema, and such guards share their {@link #catalog()}.
   *
   * @throws PermissionsException if a rule does not fit the catalog, or an attribute is missing or
   *     unfit
   * @throws IllegalStateException if this guard is already restricted
   */
  public SqlGuard restrictedTo(Permissions permissions) {
    if (!this.permissions.isUnrestricted()) {
      throw new IllegalStateException(
          "This guard is already restricted; start from the unrestricted one");
    }
    return permissions.isUnrestricted()
        ? this
        : new SqlGuard(base, permissions, policy(permissions));
  }

  /** Returns the permissions that this guard is restricted to. */
  public Permissions permissions() {
    return permissions;
  }

  /**
   * Checks rules against the whole catalog without needing attribute values, as at start-up.
   *
   * @throws PermissionsException if a rule does not fit
   */
  public void verify(Permissions permissions) {
    if (!permissions.isUnrestricted()) {
      policy(permissions);
    }
  }

  private Policy policy(Permissions permissions) {
    Rules rules =
        new Rules(permissions.roles(), permissions.required(), permissions.templateSchema());
    Policy policy = base.policies().get(rules);
    if (policy != null) {
      return policy;
    }
    if (base.policies().size() >= MAX_CACHED_POLICIES) {
      base.policies().clear();
    }
    return base.policies()
        .computeIfAbsent(rules, key -> Policy.compile(permissions, base.dialect(), base.catalog()));
  }

  /** Returns whether this guard withholds any rows of a table. */
  public boolean isFiltered(TableName table) {
    return access.policy().isFiltered(table);
  }

  /** Returns whether this guard masks any cells of a visible column. */
  public boolean isMasked(ColumnName column) {
    return access.policy().isMasked(column.table(), column.column());
  }

  /** Checks that a text is one read-only SELECT over visible names. No text makes it throw. */
  public CheckResult check(String sql) {
    try {
      requireWithinLength(sql);
      Parsed<Query> tree = Parser.query(sql, base.dialect(), base.maxNesting());
      Resolution resolution = Resolver.query(tree, vocabulary);
      List<Violation> violations = resolution.violations();
      return new CheckResult(
          violations, violations.isEmpty() ? new ResolvedQuery(this, resolution) : null);
    } catch (Refusal refusal) {
      return new CheckResult(List.of(refusal.in(sql)), null);
    } catch (StackOverflowError e) {
      // The limits keep within a default stack, but the caller's may be small or nearly full.
      return new CheckResult(List.of(TOO_DEEP), null);
    }
  }

  /**
   * Translates portable SQL, which is ANSI SELECT with one meaning on every engine, into this
   * guard's dialect. Names are resolved among the visible ones. No text makes it throw.
   */
  public Translation translate(String portableSql) {
    try {
      requireWithinLength(portableSql);
      return Translation.of(
          portableSql,
          new Translator(
              portableSql,
              base.dialect(),
              catalog(),
              this::isMasked,
              base.dialect().phrasebook(),
              base.extraFunctions(),
              base.maxLength(),
              base.maxNesting()),
          this);
    } catch (Refusal refusal) {
      return Translation.failed(refusal.in(portableSql));
    } catch (StackOverflowError e) {
      return Translation.failed(TOO_DEEP);
    }
  }

  private void requireWithinLength(String sql) {
    if (sql.length() > base.maxLength()) {
      throw new Refusal(
          Violation.Kind.SQL_TOO_COMPLEX,
          "The query is longer than " + base.maxLength() + " characters.",
          0);
    }
  }

  /**
   * Writes this guard's permissions into a query.
   *
   * @throws IllegalArgumentException if the query was checked under other permissions or another
   *     catalog
   */
  public GuardedQuery protect(ResolvedQuery query) {
    SqlGuard checker = query.guard();
    if (checker.base.policies() != base.policies() || !checker.permissions.equals(permissions)) {
      throw new IllegalArgumentException("The query was checked by another guard");
    }
    return new GuardedQuery(
        query,
        Rewriter.rewrite(query.resolution(), access),
        permissions.tenantSchema().orElse(null));
  }

  /** Configures a guard. Not thread-safe. */
  public static final class Builder {
    private final Dialect dialect;
    private final Catalog catalog;
    private final Set<String> functions = new HashSet<>();
    private int maxLength = 100_000;
    private int maxNesting = 100;

    private Builder(Dialect dialect, Catalog catalog) {
      this.dialect = Objects.requireNonNull(dialect, "dialect");
      this.catalog = Objects.requireNonNull(catalog, "catalog");
    }

    /**
     * Allows more functions, as {@code f} or {@code schema.f}, and casts to types of these names.
     * Whatever such a function reads or changes is outside the guard's control.
     */
    public Builder allowFunctions(String... names) {
      for (String name : names) {
        if (name.isBlank()) {
          throw new IllegalArgumentException("A function's name must not be blank");
        }
        functions.add(Names.lower(name.strip()));
      }
      return this;
    }

    /** Sets the longest text that is checked at all; 100,000 characters by default. */
    public Builder maxLength(int characters) {
      maxLength = positive("maxLength", characters);
      return this;
    }

    /**
     * Sets how deeply expressions and subqueries may nest, each counting one level; 100 by default.
     */
    public Builder maxNesting(int levels) {
      maxNesting = positive("maxNesting", levels);
      return this;
    }

    private static int positive(String setting, int value) {
      if (value < 1) {
        throw new IllegalArgumentException(setting + " must be positive: " + value);
      }
      return value;
    }

    /** Returns the guard. */
    public SqlGuard build() {
      Base base =
          new Base(
              dialect,
              catalog,
              Set.copyOf(functions),
              maxLength,
              maxNesting,
              new ConcurrentHashMap<>());
      return new SqlGuard(base, Permissions.unrestricted(), Policy.unrestricted(catalog));
    }
  }
}
