package dev.nl2sql.sql.internal.syntax;

import java.util.List;
import java.util.Set;

/** Parses the clauses that the standard's JSON functions take after their arguments. */
final class JsonOptions {
  private static final Set<String> OUTCOMES = Cursor.words("NULL ERROR TRUE FALSE UNKNOWN");
  private static final Set<String> CAUSES = Cursor.words("EMPTY ERROR");
  private static final Set<String> CONDITIONS = Cursor.words("CONDITIONAL UNCONDITIONAL");

  private JsonOptions() {}

  /** Adds the types and values among the clauses to the arguments. */
  static void read(Parser parser, List<Expr> arguments) {
    Cursor in = parser.in;
    if (!in.accept("NULL", "ON", "NULL")) {
      in.accept("ABSENT", "ON", "NULL");
    }
    if (in.accept("RETURNING")) {
      arguments.add(TypeParser.declared(in));
    }
    if (in.accept("WITH") || in.accept("WITHOUT")) {
      in.acceptAny(CONDITIONS);
      in.accept("ARRAY");
      in.expect("WRAPPER");
    }
    if (!in.accept("KEEP", "QUOTES")) {
      in.accept("OMIT", "QUOTES");
    }
    fallbacks(parser, arguments);
  }

  /** Reads what to give ON EMPTY and ON ERROR. */
  static void fallbacks(Parser parser, List<Expr> arguments) {
    Cursor in = parser.in;
    while (true) {
      if (in.accept("DEFAULT")) {
        arguments.add(parser.expression());
      } else if (!in.acceptAny(OUTCOMES)
          && !in.accept("EMPTY", "ARRAY")
          && !in.accept("EMPTY", "OBJECT")) {
        return;
      }
      in.expect("ON");
      if (!in.acceptAny(CAUSES)) {
        throw in.expected("EMPTY or ERROR");
      }
    }
  }
}
