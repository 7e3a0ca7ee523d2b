package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlFeature;
import java.util.List;

/**
 * Reads one SELECT, or one expression. Every token must fit the grammar: there is no rule that
 * skips what it does not know, and none that can write. Throws {@link Refusal}.
 */
public final class Parser {
  /** The grammar of portable SQL. */
  public static final Dialect PORTABLE =
      Dialect.builder("portable")
          .displayName("portable SQL")
          .nameCase(Dialect.NameCase.INSENSITIVE)
          .with(
              SqlFeature.UNICODE_NAMES,
              SqlFeature.PLAIN_BACKSLASH,
              SqlFeature.TYPED_LITERALS,
              SqlFeature.CAST_OPERATOR,
              SqlFeature.COMMON_TABLE_EXPRESSIONS,
              SqlFeature.WINDOW_FUNCTIONS,
              SqlFeature.DATE_PART_ARGUMENTS,
              SqlFeature.ALIASES_IN_HAVING)
          .functions(List.of("current_date", "current_time", "current_timestamp", "localtimestamp"))
          .build();

  final Cursor in;
  final QueryParser queries = new QueryParser(this);
  final FromParser sources = new FromParser(this);
  final OperatorParser expressions = new OperatorParser(this);
  final OperandParser operands = new OperandParser(this);
  final CallParser calls = new CallParser(this);

  private Parser(Cursor in) {
    this.in = in;
  }

  /** Parses a query, which may end with semicolons. */
  public static Parsed<Query> query(String sql, Dialect dialect, int maxNesting) {
    List<Token> tokens = Lexer.read(sql, dialect, false);
    Parser parser = new Parser(new Cursor(tokens, dialect, maxNesting));
    return parser.finish(sql, tokens, parser.queries.query());
  }

  /** Reads a query again whose depth a guard has accepted. The public value shows no tree. */
  public static Parsed<Query> accepted(String sql, Dialect dialect) {
    return query(sql, dialect, Integer.MAX_VALUE);
  }

  /** Splits any statement into tokens, of which the last is the end. */
  public static List<Token> tokens(String sql, Dialect dialect) {
    return Lexer.read(sql, dialect, false);
  }

  /** Parses an expression that may have {@code :name} parameters. */
  public static Parsed<Expr> expression(String sql, Dialect dialect, int maxNesting) {
    List<Token> tokens = Lexer.read(sql, dialect, true);
    Parser parser = new Parser(new Cursor(tokens, dialect, maxNesting));
    return parser.finish(sql, tokens, parser.expression());
  }

  Expr expression() {
    return expressions.expression();
  }

  List<Expr> expressionList() {
    return in.commaSeparated(this::expression);
  }

  private <T extends Node> Parsed<T> finish(String sql, List<Token> tokens, T root) {
    in.expect(Token.Kind.END, "the end of the query");
    return new Parsed<>(sql, List.copyOf(tokens), root);
  }
}
