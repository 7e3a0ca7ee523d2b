package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A position in the tokens, with the steps that every part of the parser takes. */
final class Cursor {
  /** Words that give a query its shape, and so are never names without quotes. */
  private static final Set<String> STRUCTURAL =
      words(
          "ALL AND AS BETWEEN CASE DISTINCT ELSE EXCEPT EXISTS FROM GROUP HAVING IN INTERSECT INTO IS JOIN "
              + "NOT NULL ON OR ORDER SELECT TABLE THEN UNION USING VALUES WHEN WHERE");

  /** Words that can be names, but start the next clause where an alias might stand. */
  private static final Set<String> CLAUSE_STARTS =
      words(
          "LIMIT OFFSET FETCH FOR WINDOW QUALIFY INNER LEFT RIGHT FULL CROSS NATURAL OUTER TABLESAMPLE WITH");

  private static final Set<String> WRITES =
      words(
          "INSERT UPDATE DELETE MERGE REPLACE UPSERT CREATE ALTER DROP TRUNCATE GRANT REVOKE CALL EXEC EXECUTE "
              + "DO SET RESET PRAGMA ATTACH DETACH VACUUM ANALYZE REINDEX COPY LOAD INSTALL EXPORT IMPORT BEGIN START COMMIT "
              + "ROLLBACK SAVEPOINT LOCK UNLOCK USE EXPLAIN SHOW DESCRIBE RENAME COMMENT REFRESH BACKUP RESTORE SCRIPT "
              + "RUNSCRIPT SHUTDOWN CHECKPOINT PREPARE DECLARE KILL FLUSH HANDLER NOTIFY LISTEN");
  private static final Set<String> QUERY_STARTS = words("SELECT WITH VALUES FROM TABLE");
  private static final Set<String> WRITE_STARTS = words("INSERT UPDATE DELETE MERGE");
  private static final Set<String> QUERY_CONTINUATIONS =
      words(") UNION INTERSECT EXCEPT ORDER LIMIT OFFSET FETCH");
  private static final Set<String> LIST_ENDS =
      words(") ] } FROM WHERE GROUP HAVING QUALIFY ORDER LIMIT UNION");

  private final List<Token> tokens;
  private final Dialect dialect;
  private final int maxNesting;
  private final int[] closers;
  private int index;
  private int nesting;

  Cursor(List<Token> tokens, Dialect dialect, int maxNesting) {
    this.tokens = tokens;
    this.dialect = dialect;
    this.maxNesting = maxNesting;
    this.closers = new int[tokens.size()];
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).is("(")) {
        closers[i] = tokens.size();
        open.push(i);
        if (open.size() > maxNesting) {
          throw tooDeep(tokens.get(i));
        }
      } else if (tokens.get(i).is(")") && !open.isEmpty()) {
        closers[open.pop()] = i;
      }
    }
  }

  static Set<String> words(String spaced) {
    return Set.of(spaced.split(" ", -1));
  }

  Dialect dialect() {
    return dialect;
  }

  boolean has(SqlFeature feature) {
    return dialect.has(feature);
  }

  int index() {
    return index;
  }

  Span since(int start) {
    return new Span(start, index);
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(index + ahead, tokens.size() - 1));
  }

  /** Returns the token after the parenthesis that closes the one at the cursor. */
  Token afterParentheses() {
    return peek(closers[index] + 1 - index);
  }

  Token next() {
    Token token = peek();
    index = Math.min(index + 1, tokens.size() - 1);
    return token;
  }

  boolean at(String value) {
    return peek().is(value);
  }

  boolean at(Token.Kind kind) {
    return peek().kind() == kind;
  }

  /** Steps over these keywords or symbols if they all come next. */
  boolean accept(String... sequence) {
    for (int i = 0; i < sequence.length; i++) {
      if (!peek(i).is(sequence[i])) {
        return false;
      }
    }
    index += sequence.length;
    return true;
  }

  boolean acceptAny(Set<String> values) {
    return peek().isAny(values) && accept(peek().value());
  }

  void expect(String... sequence) {
    for (String value : sequence) {
      if (!accept(value)) {
        throw expected(value);
      }
    }
  }

  Token expect(Token.Kind kind, String what) {
    if (!at(kind)) {
      throw expected(what);
    }
    return next();
  }

  <T> List<T> commaSeparated(Supplier<T> element) {
    List<T> elements = new ArrayList<>();
    do {
      elements.add(element.get());
    } while (accept(",") && !(has(SqlFeature.TRAILING_COMMAS) && endsList()));
    return List.copyOf(elements);
  }

  private boolean endsList() {
    return at(Token.Kind.END) || peek().isAny(LIST_ENDS);
  }

  <T> T inParentheses(Supplier<T> content) {
    expect("(");
    T value = content.get();
    expect(")");
    return value;
  }

  /** Runs a step that can recur, within the limit on nesting. */
  <T> T nested(Supplier<T> step) {
    if (++nesting > maxNesting) {
      throw tooDeep(peek());
    }
    T value = step.get();
    nesting--;
    return value;
  }

  /** Returns whether a parenthesis at the cursor holds a query, not an expression or a join. */
  boolean atSubquery() {
    return at("(") && holdsQuery(0);
  }

  private boolean holdsQuery(int ahead) {
    Token first = peek(ahead + 1);
    if (first.is("(")) {
      return peek(closers[index + ahead + 1] + 1 - index).isAny(QUERY_CONTINUATIONS)
          && holdsQuery(ahead + 1);
    }
    // A write is taken for a query here, to be refused as what it is.
    return first.isAny(QUERY_STARTS)
        || (first.isAny(WRITE_STARTS) && peek(ahead + 2).kind() == Token.Kind.WORD);
  }

  boolean atName() {
    return at(Token.Kind.QUOTED_NAME) || (at(Token.Kind.WORD) && !peek().isAny(STRUCTURAL));
  }

  Name name(String what) {
    if (!atName()) {
      throw expected(what);
    }
    return anyName(what);
  }

  /**
   * Reads any word as a name. One that the engine might read as something else is quoted from here
   * on, so that it is to the engine what it was to the check.
   */
  Name anyName(String what) {
    Token token = peek();
    String text = token.kind() == Token.Kind.WORD ? token.text() : token.value();
    String stored = token.kind() == Token.Kind.WORD ? Names.fold(text, dialect) : text;
    if (token.kind() == Token.Kind.STRING
        && has(SqlFeature.STRING_ALIASES)
        && text.indexOf('\\') < 0) {
      requote(stored);
    } else if (token.kind() == Token.Kind.WORD) {
      if (dialect.isReserved(token.value()) || !isPlain(text)) {
        requote(stored);
      }
    } else if (token.kind() != Token.Kind.QUOTED_NAME) {
      throw expected(what);
    }
    if (text.regionMatches(true, 0, Names.RESERVED_PREFIX, 0, Names.RESERVED_PREFIX.length())) {
      throw refuse(
          Violation.Kind.UNSUPPORTED_SQL,
          "Names that start with " + Names.RESERVED_PREFIX + " are reserved.");
    }
    return new Name(text, Names.key(stored, dialect), index++);
  }

  private boolean isPlain(String word) {
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c == '$' || (c > 0x7F && !has(SqlFeature.UNICODE_NAMES))) {
        return false;
      }
    }
    // MySQL reads _utf8 and the like as the start of a string.
    return word.charAt(0) != '_' || !has(SqlFeature.BACKSLASH_ESCAPES);
  }

  private void requote(String stored) {
    // Backticks never fall back to being a string.
    String text =
        has(SqlFeature.DOUBLE_QUOTED_FALLBACK)
            ? "`" + stored.replace("`", "``") + "`"
            : dialect.quote(stored);
    tokens.set(
        index, new Token(Token.Kind.QUOTED_NAME, text, stored, peek().offset(), peek().spaced()));
  }

  List<Name> dottedName(String what) {
    List<Name> parts = new ArrayList<>(2);
    parts.add(name(what));
    while (at(".") && !peek(1).is("*")) {
      index++;
      parts.add(anyName("a name"));
    }
    return List.copyOf(parts);
  }

  List<Name> nameList() {
    return inParentheses(() -> commaSeparated(() -> name("a column's name")));
  }

  /** Reads an alias, with or without AS, if one comes next. */
  @Nullable Name alias() {
    if (accept("AS")) {
      return anyName("an alias");
    }
    boolean present =
        switch (peek().kind()) {
          case QUOTED_NAME -> true;
          // Two strings in a row are one string on some engines.
          case STRING ->
              has(SqlFeature.STRING_ALIASES) && tokens.get(index - 1).kind() != Token.Kind.STRING;
          case WORD ->
              atName() && !peek().isAny(CLAUSE_STARTS) && !dialect.isReserved(peek().value());
          default -> false;
        };
    return present ? anyName("an alias") : null;
  }

  /** Drops the space before a call's parenthesis: with it, MySQL looks for a stored function. */
  void joinToPrevious() {
    Token token = peek();
    tokens.set(index, new Token(token.kind(), token.text(), token.value(), token.offset(), false));
  }

  void require(SqlFeature feature, String what) {
    if (!has(feature)) {
      throw refuse(Violation.Kind.UNSUPPORTED_SQL, what + " cannot be used in " + dialect + ".");
    }
  }

  Refusal expectedQuery() {
    return peek().isAny(WRITES) ? notReadOnly(peek().value()) : expected("SELECT");
  }

  Refusal notReadOnly(String what) {
    return refuse(
        Violation.Kind.NOT_READ_ONLY,
        "Only a SELECT that changes and locks nothing may run; " + what + " is not allowed.");
  }

  Refusal expected(String what) {
    if (at("INTO")) {
      return notReadOnly("INTO");
    } else if (at("?") || at("@") || at("@@") || at(":")) {
      return refuse(
          Violation.Kind.UNSUPPORTED_SQL,
          "Parameters, variables and the operator "
              + peek().text()
              + " are not supported; write the value or a function.");
    }
    String text = peek().text();
    String found =
        at(Token.Kind.END)
            ? "the end of the query"
            : text.length() > 60 ? text.substring(0, 60) + "..." : text;
    boolean wantsName = what.startsWith("a");
    String hint =
        wantsName && at(Token.Kind.WORD) && dialect.isReserved(text)
            ? " If that is a name, quote it."
            : "";
    return refuse(
        Violation.Kind.SYNTAX_ERROR, "Expected " + what + " but found " + found + "." + hint);
  }

  Refusal refuse(Violation.Kind kind, String message) {
    return new Refusal(kind, message, peek().offset());
  }

  private Refusal tooDeep(Token token) {
    return new Refusal(
        Violation.Kind.SQL_TOO_COMPLEX,
        "The query is nested more than " + maxNesting + " levels deep.",
        token.offset());
  }
}
