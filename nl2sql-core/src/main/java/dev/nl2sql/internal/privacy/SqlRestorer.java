package dev.nl2sql.internal.privacy;

import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.Span;
import dev.nl2sql.sql.internal.syntax.SqlText;
import dev.nl2sql.sql.internal.syntax.Token;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Puts values back into a model's SQL token by token, so that each can only ever be a value. */
final class SqlRestorer {
  private static final int MAX_NESTING = 100;
  private static final Pattern NUMBER = Pattern.compile("\\+?(?:0|[1-9]\\d*)(?:\\.\\d+)?");

  private SqlRestorer() {}

  /**
   * SQL that none of the {@code grammars} reads keeps its placeholders, and the guard refuses it.
   */
  static String restore(String sql, Placeholders placeholders, List<Dialect> grammars) {
    if (placeholders.restore(sql, value -> "").equals(sql)) {
      return sql;
    }
    for (Dialect grammar : grammars) {
      try {
        return restore(Parser.query(sql, grammar, MAX_NESTING), placeholders, grammar);
      } catch (Refusal | IllegalArgumentException notInThisGrammar) {
        // Semantic SQL is portable, whatever the engine.
      }
    }
    return sql;
  }

  private static String restore(Parsed<Query> parsed, Placeholders placeholders, Dialect grammar) {
    SqlText text = new SqlText(parsed.tokens());
    for (int i = 0; i < parsed.tokens().size(); i++) {
      Span span = new Span(i, i + 1);
      literal(parsed.tokens().get(i), placeholders, grammar)
          .ifPresent(literal -> text.replace(span, literal));
    }
    return text.print(parsed.root().span());
  }

  private static Optional<String> literal(Token token, Placeholders placeholders, Dialect grammar) {
    return switch (token.kind()) {
      case STRING ->
          Optional.of(placeholders.restore(token.value(), value -> value))
              .filter(restored -> !restored.equals(token.value()))
              .map(grammar::literal);
      case QUOTED_NAME -> placeholders.valueOf(token.value()).map(grammar::literal);
      case WORD ->
          placeholders
              .valueOf(token.text())
              .map(value -> NUMBER.matcher(value).matches() ? value : grammar.literal(value));
      default -> Optional.empty();
    };
  }
}
