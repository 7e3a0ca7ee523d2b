package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.SqlFeature;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses the type in a cast. */
final class TypeParser {
  private static final Set<String> CONTAINERS = Cursor.words("ARRAY MAP");
  private static final Set<String> RECORDS = Cursor.words("ROW STRUCT");
  private static final Set<String> SECOND_WORDS = Cursor.words("PRECISION VARYING");
  private static final Set<String> INTEGERS = Cursor.words("INT INTEGER");

  private TypeParser() {}

  /**
   * Returns the names of the type and of those within it; {@code enclosed} if no alias can follow.
   */
  static List<String> type(Cursor in, boolean enclosed) {
    List<String> names = new ArrayList<>();
    read(in, enclosed, names);
    return List.copyOf(names);
  }

  /** Reads a type that is declared for a result, as a cast of nothing. */
  static Expr declared(Cursor in) {
    int start = in.index();
    List<String> types = type(in, true);
    return new Expr.Cast(in.since(start), new Expr.Keyword(in.since(start), "RETURNING"), types);
  }

  private static void read(Cursor in, boolean enclosed, List<String> names) {
    Token type = in.at(Token.Kind.QUOTED_NAME) ? in.next() : in.expect(Token.Kind.WORD, "a type");
    names.add(Names.lower(type.value()));
    if ((type.isAny(CONTAINERS) || type.isAny(RECORDS)) && in.accept("(")) {
      do {
        if (type.isAny(RECORDS) && !in.peek(1).is(",") && !in.peek(1).is(")")) {
          in.name("a field's name");
        }
        read(in, true, names);
      } while (in.accept(","));
      in.expect(")");
    } else {
      modifiers(in, type, enclosed);
    }
    while (in.has(SqlFeature.ARRAYS) && (in.accept("[", "]") || (enclosed && in.accept("ARRAY")))) {
      names.add("array");
    }
  }

  private static void modifiers(Cursor in, Token type, boolean enclosed) {
    in.acceptAny(type.is("SIGNED") || type.is("UNSIGNED") ? INTEGERS : SECOND_WORDS);
    while (enclosed && in.has(SqlFeature.ANY_TYPE_NAME) && in.at(Token.Kind.WORD) && in.atName()) {
      in.next();
    }
    if (enclosed && type.is("INTERVAL") && in.acceptAny(OperandParser.UNITS) && in.accept("TO")) {
      in.acceptAny(OperandParser.UNITS);
    }
    if (in.at("(")) {
      in.inParentheses(() -> in.commaSeparated(() -> in.expect(Token.Kind.NUMBER, "a length")));
    }
    if (in.accept("CHARACTER", "SET") || (enclosed && in.accept("CHARSET"))) {
      in.expect(Token.Kind.WORD, "a character set");
    } else if (!in.accept("WITH", "TIME", "ZONE")) {
      in.accept("WITHOUT", "TIME", "ZONE");
    }
  }
}
