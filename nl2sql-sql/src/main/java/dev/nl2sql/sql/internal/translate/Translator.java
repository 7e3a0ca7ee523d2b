package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.resolve.Resolution;
import dev.nl2sql.sql.internal.resolve.Resolver;
import dev.nl2sql.sql.internal.resolve.Vocabulary;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.Span;
import dev.nl2sql.sql.internal.syntax.Token;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Translates one query from portable SQL. The guard's own resolver judges the names first, so the
 * writers here meet only names that exist and are visible.
 */
public final class Translator {
  /** What the parser accepts but leaves out of the tree, so that it would silently be lost. */
  private static final List<List<String>> LOST_IN_PARSING =
      Stream.of(
              "TABLESAMPLE SYSTEM",
              "TABLESAMPLE BERNOULLI",
              "IGNORE NULLS",
              "WITH TIES",
              "PERCENT ROWS",
              "PERCENT ROW",
              "PERCENT ONLY",
              "TRY_CAST (",
              "WITH TIME ZONE",
              "GROUP BY DISTINCT")
          .map(words -> List.of(words.split(" ", -1)))
          .toList();

  final Target target;
  final Catalog catalog;
  final Predicate<ColumnName> masked;
  final Set<String> extraFunctions;
  final Dates dates;
  final Casts casts;
  final Arithmetic arithmetic;
  final Comparisons comparisons;
  final Functions functions;
  final ExpressionWriter expressions = new ExpressionWriter(this);
  final CallWriter calls = new CallWriter(this);
  final QueryWriter queries = new QueryWriter(this);
  final Sorting sorting = new Sorting(this);

  private final Parsed<Query> parsed;
  private final Resolution resolution;
  private final Map<Span, Table> tables = new HashMap<>();
  private final Set<String> takenNames = new HashSet<>();
  private boolean lacking;

  /** Reads the query. Throws {@link Refusal} if it cannot be parsed. */
  public Translator(
      String sql,
      Dialect dialect,
      Catalog catalog,
      Predicate<ColumnName> masked,
      Phrasebook phrasebook,
      Set<String> extraFunctions,
      int maxLength,
      int maxNesting) {
    this.catalog = catalog;
    this.masked = masked;
    this.extraFunctions = extraFunctions;
    target = new Target(dialect, phrasebook, maxLength);
    dates = new Dates(target);
    arithmetic = new Arithmetic(target, dates);
    casts = new Casts(target, dates, arithmetic);
    comparisons = new Comparisons(target, dates);
    functions = new Functions(target, dates, casts, arithmetic);
    parsed = Parser.query(sql, Parser.PORTABLE, maxNesting);
    resolution = Resolver.query(parsed, new Vocabulary(Parser.PORTABLE, catalog, Set.of(), false));
    resolution.uses().forEach(use -> tables.put(use.node().span(), use.table()));
    parsed.tokens().forEach(token -> takenNames.add(token.value().toLowerCase(Locale.ROOT)));
  }

  /** Returns the faults in the query's names. Functions and types are judged in writing. */
  public List<Violation> violations() {
    return resolution.violations().stream()
        .filter(violation -> violation.kind() != Violation.Kind.FUNCTION_NOT_ALLOWED)
        .toList();
  }

  /** Returns the translation of a query without violations, or throws {@link Refusal}. */
  public String write() {
    List<Token> tokens = parsed.tokens();
    for (int i = 0; i < tokens.size(); i++) {
      for (List<String> words : LOST_IN_PARSING) {
        if (spells(i, words)) {
          throw refusal(i, Untranslatable.notPortable(String.join(" ", words).replace(" (", "")));
        }
      }
    }
    return queries.query(parsed.root(), Scope.EMPTY, Layout.LINES).text();
  }

  /** Returns whether {@link #write} stopped at a portable construct that the target lacks. */
  public boolean stoppedAtLack() {
    return lacking;
  }

  private boolean spells(int start, List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      if (!token(start + i).is(words.get(i))) {
        return false;
      }
    }
    return true;
  }

  Token token(int index) {
    return parsed.tokens().get(Math.min(index, parsed.tokens().size() - 1));
  }

  Optional<Table> table(Source.Named node) {
    return Optional.ofNullable(tables.get(node.span()));
  }

  /** Returns an alias that the query does not use. */
  String freshAlias() {
    int number = 1;
    while (!takenNames.add("t" + number)) {
      number++;
    }
    return "t" + number;
  }

  /** Runs a step, and places whatever it cannot translate at a node. */
  <T> T at(Node node, Supplier<T> step) {
    try {
      return step.get();
    } catch (Untranslatable e) {
      throw refusal(node.span().start(), e);
    }
  }

  private Refusal refusal(int token, Untranslatable cause) {
    lacking = cause.lacking;
    return new Refusal(
        Violation.Kind.UNSUPPORTED_SQL, String.valueOf(cause.getMessage()), token(token).offset());
  }
}
