package dev.nl2sql.sql;

import dev.nl2sql.sql.internal.translate.Phrasebook;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one engine reads and writes SQL. Immutable and thread-safe.
 *
 * <p>A dialect only declares differences; start a new one from the nearest with {@link #toBuilder}.
 */
public final class Dialect {
  /** How an engine matches names. Releases may add more. */
  public enum NameCase {
    /** Unquoted names are turned to lower case, then matched exactly. */
    LOWER,
    /** Unquoted names are turned to upper case, then matched exactly. */
    UPPER,
    /** Names are matched exactly as written, quoted or not. */
    EXACT,
    /** Case is ignored, quoted or not. */
    INSENSITIVE
  }

  private record Version(int major, int minor) {
    boolean isBefore(Version other) {
      return major != other.major ? major < other.major : minor < other.minor;
    }
  }

  private final Builder settings;
  private final Set<SqlFeature> features = EnumSet.noneOf(SqlFeature.class);

  private Dialect(Builder builder) {
    settings = new Builder(builder);
    Version version = settings.version;
    settings.features.forEach(
        (feature, since) -> {
          if (version == null || !version.isBefore(since)) {
            features.add(feature);
          }
        });
  }

  /** Returns SQLite's dialect. */
  public static Dialect sqlite() {
    return Dialects.SQLITE;
  }

  /** Returns H2's dialect, in its default mode. */
  public static Dialect h2() {
    return Dialects.H2;
  }

  /** Returns DuckDB's dialect. */
  public static Dialect duckdb() {
    return Dialects.DUCKDB;
  }

  /** Returns PostgreSQL's dialect. */
  public static Dialect postgresql() {
    return Dialects.POSTGRESQL;
  }

  /** Returns MySQL's dialect. */
  public static Dialect mysql() {
    return Dialects.MYSQL;
  }

  /** Returns MariaDB's dialect. */
  public static Dialect mariadb() {
    return Dialects.MARIADB;
  }

  /** Returns Trino's dialect, which also serves Presto. */
  public static Dialect trino() {
    return Dialects.TRINO;
  }

  /** Returns a conservative dialect for any other engine. It knows no {@link #fence()}. */
  public static Dialect ansi() {
    return Dialects.ANSI;
  }

  /** Starts a dialect that has no features, functions or reserved words. */
  public static Builder builder(String name) {
    return new Builder(name);
  }

  /** Returns a builder that starts as a copy of this dialect. */
  public Builder toBuilder() {
    return new Builder(settings);
  }

  /** Returns this dialect as one server version has it; without one, the newest is assumed. */
  public Dialect withVersion(int major, int minor) {
    Builder builder = toBuilder();
    builder.version = new Version(major, minor);
    return builder.build();
  }

  /** Returns the lower-case name, such as {@code postgresql}. */
  public String name() {
    return settings.name;
  }

  /** Returns the name for people, such as {@code PostgreSQL}. */
  public String displayName() {
    return settings.displayName;
  }

  /** Returns whether this version of the dialect has a feature. */
  public boolean has(SqlFeature feature) {
    return features.contains(feature);
  }

  /** Returns how names are matched. */
  public NameCase nameCase() {
    return settings.nameCase;
  }

  /** Returns the length in UTF-8 bytes at which the engine silently cuts names. */
  public int maxNameBytes() {
    return settings.maxNameBytes;
  }

  /** Returns whether a word, in any case, must be quoted to be a name. */
  public boolean isReserved(String word) {
    return settings.reserved.contains(word.toUpperCase(Locale.ROOT));
  }

  /** Returns the lower-case names of the functions that queries may call. */
  public Set<String> functions() {
    return Collections.unmodifiableSet(settings.functions);
  }

  /**
   * Returns the functions allowed in FROM with their columns; see {@link Builder#tableFunction}.
   */
  public Map<String, List<String>> tableFunctions() {
    return Collections.unmodifiableMap(settings.tableFunctions);
  }

  /** Returns the clause that keeps the planner from moving outer expressions into a subquery. */
  public Optional<String> fence() {
    return settings.fence.isEmpty() ? Optional.empty() : Optional.of(settings.fence);
  }

  /** Returns a stored name in quotes. */
  public String quote(String name) {
    String quote = String.valueOf(settings.quote);
    return quote + name.replace(quote, quote + quote) + quote;
  }

  /** Returns a stored name, in quotes only if the engine would otherwise misread it. */
  public String identifier(String name) {
    return needsQuotes(name) ? quote(name) : name;
  }

  private boolean needsQuotes(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean lower = c >= 'a' && c <= 'z';
      boolean upper = c >= 'A' && c <= 'Z';
      boolean plain =
          c == '_'
              || (i > 0 && c >= '0' && c <= '9')
              || (lower && nameCase() != NameCase.UPPER)
              || (upper && nameCase() != NameCase.LOWER);
      if (!plain) {
        return true;
      }
    }
    return name.isEmpty() || isReserved(name);
  }

  /** Returns the shortest spelling that means this table and no other of the catalog. */
  public String tableName(TableName table, Catalog catalog) {
    boolean bare =
        table.schema().isEmpty()
            || (catalog.searchPath().contains(table.schema())
                && catalog.named(table.name()).size() <= 1);
    return (bare ? "" : identifier(table.schema()) + ".") + identifier(table.name());
  }

  /**
   * Returns a value as a literal that means the same in every server mode. Takes null, text,
   * numbers, booleans, UUIDs, enums and the local dates and times of {@code java.time}.
   *
   * @throws IllegalArgumentException for other types, numbers that are not finite, and text with a
   *     NUL character or half a surrogate pair
   */
  public String literal(@Nullable Object value) {
    return Literals.write(value, this);
  }

  /** Appends a row limit to a SELECT that has none. */
  public String limit(String select, int rows) {
    if (rows < 0) {
      throw new IllegalArgumentException("rows must not be negative: " + rows);
    }
    return has(SqlFeature.LIMIT_CLAUSE)
        ? select + " LIMIT " + rows
        : select + " FETCH FIRST " + rows + " ROWS ONLY";
  }

  /** Returns a few sentences for whoever writes SQL for this version of the engine. */
  public List<String> writingRules() {
    List<String> rules = new ArrayList<>(settings.rules);
    if (!has(SqlFeature.COMMON_TABLE_EXPRESSIONS)) {
      rules.add("This version has no WITH clause: use subqueries in FROM.");
    }
    if (!has(SqlFeature.WINDOW_FUNCTIONS)) {
      rules.add("This version has no window functions (OVER): use joins or correlated subqueries.");
    }
    return List.copyOf(rules);
  }

  Phrasebook phrasebook() {
    Version version = settings.version;
    return version == null
        ? settings.phrasebook
        : settings.phrasebook.asOf(version.major, version.minor);
  }

  @Override
  public String toString() {
    Version version = settings.version;
    return version == null
        ? displayName()
        : displayName() + " " + version.major + "." + version.minor;
  }

  /** Declares a dialect. Not thread-safe. */
  public static final class Builder {
    private final Map<SqlFeature, Version> features = new EnumMap<>(SqlFeature.class);
    private final Set<String> reserved = new HashSet<>();
    private final Set<String> functions = new LinkedHashSet<>();
    private final Map<String, List<String>> tableFunctions = new LinkedHashMap<>();
    private String name;
    private String displayName;
    private char quote = '"';
    private NameCase nameCase = NameCase.UPPER;
    private int maxNameBytes = Integer.MAX_VALUE;
    private String fence = "";
    private List<String> rules = List.of();
    private Phrasebook phrasebook = Phrasebook.STANDARD;
    private @Nullable Version version;

    private Builder(String name) {
      this.name = name;
      this.displayName = name;
    }

    private Builder(Builder other) {
      features.putAll(other.features);
      reserved.addAll(other.reserved);
      functions.addAll(other.functions);
      tableFunctions.putAll(other.tableFunctions);
      name = other.name;
      displayName = other.displayName;
      quote = other.quote;
      nameCase = other.nameCase;
      maxNameBytes = other.maxNameBytes;
      fence = other.fence;
      rules = other.rules;
      phrasebook = other.phrasebook;
      version = other.version;
    }

    /** Sets the lower-case name. */
    public Builder name(String name) {
      this.name = name;
      return this;
    }

    /** Sets the name for people. */
    public Builder displayName(String displayName) {
      this.displayName = displayName;
      return this;
    }

    /** Sets the character that quotes names: a double quote, the default, or a backtick. */
    public Builder identifierQuote(char quote) {
      if (quote != '"' && quote != '`') {
        throw new IllegalArgumentException("Names are quoted with \" or `, not " + quote);
      }
      this.quote = quote;
      return this;
    }

    /** Sets how names are matched; {@link NameCase#UPPER} by default. */
    public Builder nameCase(NameCase nameCase) {
      this.nameCase = nameCase;
      return this;
    }

    /** Sets the length at which the engine silently cuts names; none by default. */
    public Builder maxNameBytes(int bytes) {
      if (bytes < 1) {
        throw new IllegalArgumentException("maxNameBytes must be positive: " + bytes);
      }
      maxNameBytes = bytes;
      return this;
    }

    /** Adds features that every version has. */
    public Builder with(SqlFeature... added) {
      for (SqlFeature feature : added) {
        since(0, 0, feature);
      }
      return this;
    }

    /** Adds a feature that came with a version. */
    public Builder since(int major, int minor, SqlFeature feature) {
      features.put(feature, new Version(major, minor));
      return this;
    }

    /** Removes features. */
    public Builder without(SqlFeature... removed) {
      List.of(removed).forEach(features::remove);
      return this;
    }

    /** Adds words that must be quoted to be names. */
    public Builder reservedWords(Collection<String> words) {
      words.forEach(word -> reserved.add(word.toUpperCase(Locale.ROOT)));
      return this;
    }

    /** Adds functions that have no side effect and read nothing but their arguments. */
    public Builder functions(Collection<String> names) {
      names.forEach(function -> functions.add(function.toLowerCase(Locale.ROOT)));
      return this;
    }

    /**
     * Allows a function in FROM. With no columns, it has a single one that is named after its
     * alias.
     */
    public Builder tableFunction(String name, List<String> columns) {
      tableFunctions.put(name.toLowerCase(Locale.ROOT), List.copyOf(columns));
      return this;
    }

    /** Sets the {@link Dialect#fence()}, such as {@code OFFSET 0}; empty, the default, for none. */
    public Builder fence(String clause) {
      fence = clause.strip();
      return this;
    }

    /** Replaces the advice for whoever writes SQL in this dialect. */
    public Builder writingRules(List<String> rules) {
      this.rules = List.copyOf(rules);
      return this;
    }

    /**
     * Declares how constructs of portable SQL are written where standard SQL will not do, one a
     * line, as in {@code since 2.1: char_length(any) = LEN({0})}. Of the lines that fit a use, the
     * last wins; the template {@code none} says that the dialect lacks the construct.
     *
     * @throws IllegalArgumentException if a line is malformed or names no construct
     * @see SqlGuard#translate
     */
    public Builder translations(String lines) {
      phrasebook = phrasebook.plus(lines);
      return this;
    }

    /** Returns the dialect. */
    public Dialect build() {
      return new Dialect(this);
    }
  }
}
