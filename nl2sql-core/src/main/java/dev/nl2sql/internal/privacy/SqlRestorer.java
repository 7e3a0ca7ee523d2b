package dev.nl2sql.internal.privacy;

import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.Span;
import dev.nl2sql.sql.internal.syntax.SqlText;
import dev.nl2sql.sql.internal.syntax.Token;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Puts values back into a model's SQL token by token, so that each can only ever be a value, or
 * stand in a quoted name.
 */
final class SqlRestorer {
  private static final int MAX_NESTING = 100;
  private static final Pattern NUMBER = Pattern.compile("\\+?(?:0|[1-9]\\d*)(?:\\.\\d+)?");
  private static final Set<String> COMPARISONS =
      Set.of("=", "==", "<>", "!=", "<", "<=", ">", ">=", "LIKE", "ILIKE");

  private final List<Token> tokens;
  private final Placeholders placeholders;
  private final Dialect grammar;
  private final Set<String> aliases = new HashSet<>();

  private SqlRestorer(List<Token> tokens, Placeholders placeholders, Dialect grammar) {
    this.tokens = tokens;
    this.placeholders = placeholders;
    this.grammar = grammar;
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i - 1).is("AS")) {
        aliases.add(key(tokens.get(i)));
      }
    }
  }

  /** SQL that cannot even be split into tokens keeps its placeholders, and the guard refuses it. */
  static String restore(String sql, Placeholders placeholders, List<Dialect> grammars) {
    if (placeholders.restore(sql, value -> "").equals(sql)) {
      return sql;
    }
    for (Dialect grammar : grammars) {
      try {
        Parsed<Query> parsed = Parser.query(sql, grammar, MAX_NESTING);
        return new SqlRestorer(parsed.tokens(), placeholders, grammar).print(parsed.root().span());
      } catch (Refusal | IllegalArgumentException notInThisGrammar) {
        // Semantic SQL is portable, whatever the engine.
      }
    }
    // The guard will refuse it, but the asker is shown it.
    try {
      List<Token> tokens = Parser.tokens(sql, grammars.get(0));
      return new SqlRestorer(tokens, placeholders, grammars.get(0))
          .print(new Span(0, tokens.size() - 1));
    } catch (Refusal | IllegalArgumentException unreadable) {
      return sql;
    }
  }

  private String print(Span whole) {
    SqlText text = new SqlText(tokens);
    for (int i = 0; i < tokens.size(); i++) {
      Span span = new Span(i, i + 1);
      restored(tokens.get(i), i > 0 && tokens.get(i - 1).isAny(COMPARISONS))
          .ifPresent(restored -> text.replace(span, restored));
    }
    return text.print(whole);
  }

  private Optional<String> restored(Token token, boolean compared) {
    boolean bare = token.kind() == Token.Kind.WORD;
    String written = bare ? token.text() : token.value();
    String restored = placeholders.restore(written, value -> value);
    if (restored.equals(written)) {
      return Optional.empty();
    }
    boolean isValue =
        token.kind() == Token.Kind.STRING
            || compared
            || (placeholders.valueOf(written).isPresent() && !aliases.contains(key(token)));
    if (!isValue) {
      return Optional.of(grammar.quote(restored));
    }
    return Optional.of(
        bare && NUMBER.matcher(restored).matches() ? restored : grammar.literal(restored));
  }

  private static String key(Token name) {
    return name.value().toUpperCase(Locale.ROOT);
  }
}
