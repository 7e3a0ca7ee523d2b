package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Token;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Walks an expression, handing each node's translated operands to whatever knows its meaning. */
final class ExpressionWriter {
  private static final int MAX_EXPONENT = 308;

  private final Translator translator;

  ExpressionWriter(Translator translator) {
    this.translator = translator;
  }

  /** Writes a part of an expression. H2 and MySQL know a grouping key only when it stands alone. */
  Sql write(Expr expression, Scope scope) {
    Sql sql = whole(expression, scope);
    return scope.isGroupingKey(sql)
        ? translator.target.write("grouped", sql.kind(), sql).oneOf(List.of(sql))
        : sql;
  }

  List<Sql> writeAll(List<Expr> expressions, Scope scope) {
    return expressions.stream().map(expression -> write(expression, scope)).toList();
  }

  /** Writes an entry of the select list or of ORDER BY. */
  Sql whole(Expr expression, Scope scope) {
    return translator.target.bounded(translator.at(expression, () -> node(expression, scope)));
  }

  private Sql node(Expr expression, Scope scope) {
    if (expression instanceof Expr.Literal literal) {
      return literal(literal.token());
    } else if (expression instanceof Expr.Reference reference) {
      return scope.find(reference.parts()).value();
    } else if (expression instanceof Expr.Operation operation) {
      return operation(operation, scope);
    } else if (expression instanceof Expr.Call call) {
      return translator.calls.write(call, scope);
    } else if (expression instanceof Expr.Cast cast) {
      return cast(cast, scope);
    } else if (expression instanceof Expr.Case choice) {
      return choice(choice, scope);
    } else if (expression instanceof Expr.Subquery subquery) {
      return enclose(translator.queries.query(subquery.query(), scope, Layout.INLINE));
    }
    throw Untranslatable.notPortable(
        translator.token(expression.span().start()).text() + " in this place");
  }

  private static Sql enclose(Rows rows) {
    return rows.columns().get(0).value().named("(" + rows.text() + ")").withNullable(true);
  }

  private Sql literal(Token token) {
    if (token.kind() == Token.Kind.STRING) {
      return translator.target.text(token.value());
    } else if (token.kind() == Token.Kind.NUMBER) {
      String digits = token.text().toUpperCase(Locale.ROOT);
      if (digits.length() > MAX_EXPONENT || digits.matches(".*E[-+]?\\d{4,}")) {
        throw new Untranslatable("This number is too long.");
      }
      Kind kind =
          digits.contains("E") ? Kind.FLOAT : digits.contains(".") ? Kind.DECIMAL : Kind.INTEGER;
      return Sql.literal(token.text(), kind, new BigDecimal(digits));
    } else if (token.kind() == Token.Kind.BINARY) {
      throw Untranslatable.notPortable("A binary literal");
    }
    return token.is("NULL") ? Sql.NULL : translator.target.truth(token.is("TRUE"));
  }

  private Sql cast(Expr.Cast cast, Scope scope) {
    List<Long> sizes = new ArrayList<>();
    for (int i = cast.value().span().end(); i < cast.span().end(); i++) {
      if (translator.token(i).kind() == Token.Kind.NUMBER) {
        sizes.add(literal(translator.token(i)).wholeNumber("A type's length"));
      }
    }
    return translator.casts.cast(write(cast.value(), scope), cast.types().get(0), sizes);
  }

  private Sql choice(Expr.Case choice, Scope scope) {
    Expr subjectNode = choice.subject();
    Expr otherwise = choice.otherwise();
    Sql subject = subjectNode == null ? null : write(subjectNode, scope);
    List<Sql> tests = writeAll(choice.tests(), scope);
    if (subject != null && (subject.isTemporal() || tests.stream().anyMatch(Sql::isTemporal))) {
      Sql date = subject;
      tests = tests.stream().map(test -> translator.comparisons.compare("=", date, test)).toList();
      subject = null;
    }
    List<Sql> results = new ArrayList<>(writeAll(choice.results(), scope));
    results.add(otherwise == null ? Sql.NULL : write(otherwise, scope));
    results = translator.dates.align(results);
    StringBuilder text = new StringBuilder(subject == null ? "CASE" : "CASE " + subject.text());
    for (int i = 0; i < tests.size(); i++) {
      text.append(" WHEN ")
          .append(tests.get(i).text())
          .append(" THEN ")
          .append(results.get(i).text());
    }
    text.append(otherwise == null ? "" : " ELSE " + results.get(tests.size()).text());
    return Sql.word(text + " END").oneOf(results);
  }

  private Sql operation(Expr.Operation operation, Scope scope) {
    String operator = operation.operator();
    List<Expr> operands = operation.operands();
    Expr last = operands.isEmpty() ? operation : operands.get(operands.size() - 1);
    if ((operator.equals("+") || operator.equals("-")) && operands.size() > 1) {
      return sum(operator, operands, scope);
    } else if (operator.endsWith("IN")
        && operands.size() == 2
        && last instanceof Expr.Subquery subquery) {
      return translator.comparisons.withRows(
          operator, write(operands.get(0), scope), rows(subquery, scope));
    } else if (Comparisons.OPERATORS.contains(operator)
        && last instanceof Expr.Operation quantifier
        && Set.of("ANY", "SOME", "ALL").contains(quantifier.operator())
        && quantifier.operands().get(0) instanceof Expr.Subquery subquery) {
      return translator.comparisons.quantified(
          operator,
          quantifier.operator().equals("ALL"),
          write(operands.get(0), scope),
          rows(subquery, scope));
    } else if (operator.equals("INTERVAL")) {
      throw new Untranslatable(
          "An interval can only be added to or taken from a date, as in d + INTERVAL '3' DAY.");
    }
    List<Sql> values = writeAll(operands, scope);
    return switch (operator) {
      case "()" ->
          values.get(0).precedence() == Precedence.ATOM
              ? values.get(0)
              : values.get(0).parenthesized();
      case "ROW" -> Sql.word("(" + Sql.join(values) + ")");
      case "EXISTS" ->
          translator.target.plain("EXISTS {0}", Kind.BOOLEAN, values.get(0)).withNullable(false);
      case "+", "-" -> translator.arithmetic.sign(operator, values.get(0));
      case "*", "/", "%" ->
          values.stream()
              .reduce((left, right) -> translator.arithmetic.apply(operator, left, right))
              .orElseThrow();
      case "||" -> translator.functions.concatenate(values);
      default -> translator.comparisons.predicate(operator, values);
    };
  }

  /** MySQL takes no row limit directly within IN, ANY or ALL. */
  private Sql rows(Expr.Subquery subquery, Scope scope) {
    Query query = subquery.query();
    Rows rows = translator.queries.query(query, scope, Layout.INLINE);
    boolean limited = query.limit() != null || query.offset() != null;
    Sql sql =
        enclose(
            limited && !translator.target.has("limit_within_in")
                ? translator.queries.enclosed(rows)
                : rows);
    return rows.columns().size() == 1 ? sql : Sql.word(sql.text());
  }

  private Sql sum(String operator, List<Expr> operands, Scope scope) {
    List<Expr> terms = new ArrayList<>(operands);
    if (operator.equals("+") && interval(terms.get(0)) != null) {
      Collections.swap(terms, 0, 1);
    }
    Sql result = write(terms.get(0), scope);
    for (Expr term : terms.subList(1, terms.size())) {
      Expr.Operation interval = interval(term);
      result =
          interval == null
              ? translator.arithmetic.apply(operator, result, write(term, scope))
              : shift(result, operator, interval, scope);
    }
    return result;
  }

  private static Expr.@Nullable Operation interval(Expr term) {
    return term.bare() instanceof Expr.Operation operation
            && operation.operator().equals("INTERVAL")
        ? operation
        : null;
  }

  private Sql shift(Sql date, String operator, Expr.Operation interval, Scope scope) {
    StringJoiner words = new StringJoiner(" ");
    for (Expr part : interval.operands()) {
      words.add(
          part instanceof Expr.Keyword unit
              ? unit.word()
              : String.valueOf(write(part, scope).constant()).strip());
    }
    return translator.dates.shift(date, operator.equals("-"), words.toString());
  }
}
