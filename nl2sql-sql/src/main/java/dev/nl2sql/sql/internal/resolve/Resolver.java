package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Binds every name in a tree to what it means. One instance resolves one text. */
public final class Resolver {
  /**
   * Stars over stars double the columns at each level, so the length of the text bounds nothing.
   */
  private static final long MAX_STEPS = 20_000_000;

  private static final int MAX_DEPTH = 600;

  final Vocabulary vocabulary;
  final Dialect dialect;
  final Resolution resolution;

  /** Whether the text is a policy author's, who may call any function. */
  final boolean trusted;

  final QueryResolver queries = new QueryResolver(this);
  final FromResolver sources = new FromResolver(this);
  final TableLookup tables = new TableLookup(this);
  final ColumnLookup columns = new ColumnLookup(this);
  final ExpressionResolver expressions = new ExpressionResolver(this);
  private long steps;
  private int depth;
  private int generatedNames;

  private Resolver(Vocabulary vocabulary, Parsed<?> parsed, boolean trusted) {
    this.vocabulary = vocabulary;
    this.dialect = vocabulary.dialect();
    this.resolution = new Resolution(parsed);
    this.trusted = trusted;
  }

  /** Resolves a query. Throws {@link Refusal} if it is too complex. */
  public static Resolution query(Parsed<Query> parsed, Vocabulary vocabulary) {
    Resolver resolver = new Resolver(vocabulary, parsed, false);
    resolver.resolution.outputs = resolver.queries.query(parsed.root(), Scope.EMPTY).fields();
    return resolver.resolution;
  }

  /** Resolves a filter or mask of a table, which becomes the resolution's first use. */
  public static Resolution rule(Parsed<Expr> parsed, Table table, Vocabulary vocabulary) {
    Resolver resolver = new Resolver(vocabulary, parsed, true);
    Name name = new Name(table.name().name(), resolver.key(table.name().name()), 0);
    Relation subject =
        resolver.tables.stored(table, new Source.Named(name.span(), List.of(name), null));
    resolver.expressions.resolve(parsed.root(), Scope.EMPTY.inner(From.of(subject)));
    return resolver.resolution;
  }

  boolean has(SqlFeature feature) {
    return dialect.has(feature);
  }

  String key(String stored) {
    return Names.key(stored, dialect);
  }

  String newCteName() {
    return Names.RESERVED_PREFIX + (trusted ? "rule" : "with") + ++generatedNames;
  }

  void report(Violation.Kind kind, Span where, Supplier<String> message) {
    resolution.report(kind, where, message);
  }

  /** Counts work in comparisons of names; making a column counts as twenty. */
  void spend(long work) {
    steps += work;
    if (steps > MAX_STEPS) {
      throw new Refusal(
          Violation.Kind.SQL_TOO_COMPLEX,
          "The query has too many columns and names to check; name only the columns needed.",
          0);
    }
  }

  void enter(Node node) {
    if (++depth > MAX_DEPTH) {
      throw resolution.refusal(
          Violation.Kind.SQL_TOO_COMPLEX,
          node.span(),
          "The query chains too many operators or joins.");
    }
  }

  void leave() {
    depth--;
  }

  /** Returns the fields that a name matches. */
  List<Field> matching(List<Field> fields, String key) {
    spend(fields.size() + 1L);
    List<Field> matches = List.of();
    for (Field field : fields) {
      if (field.key().equals(key) && !key.isEmpty()) {
        matches = matches.isEmpty() ? new ArrayList<>(1) : matches;
        matches.add(field);
      }
    }
    return matches;
  }

  /** Notes that the query reads a field. */
  void read(Field field) {
    spend(field.lineage().size());
    TableUse use = field.use();
    ColumnName origin = field.origin();
    if (use != null && origin != null) {
      use.columns.add(origin.column());
    }
  }
}
