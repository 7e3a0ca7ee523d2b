package dev.nl2sql.internal.explain;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Reasons;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.SqlText;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains an answer in the asker's language, from the SQL itself and with no model call. */
public final class Explainer {
  static final int MAX_DESCRIPTION = 1_500;
  private static final int MAX_NESTING = 100;

  private final UserView view;
  private final Voice voice;

  /** Creates the explainer for one asker. */
  public Explainer(UserView view, Locale language) {
    this.view = view;
    this.voice = new Voice(language);
  }

  /**
   * Adds the query in words and the caveats about its result.
   *
   * @param draft what the generator wrote; semantic SQL is described by its business names
   */
  public Reasons describe(
      Reasons reasons, String draft, ResolvedQuery query, @Nullable QueryResult result) {
    Parsed<Query> ran = Parser.accepted(query.sql(), query.dialect());
    Parsed<Query> meant =
        draft.equals(query.sql())
            ? ran
            : parse(draft, Parser.PORTABLE)
                .filter(parsed -> readsDataset(parsed.root()))
                .orElse(ran);
    String words = new QueryWords(voice, new SqlText(meant.tokens())).sentence(meant.root());
    return reasons
        .withDescription(Texts.clip(Texts.oneLine(words), MAX_DESCRIPTION))
        .withCaveats(result == null ? List.of() : new Figures(ran.root(), voice).caveats(result));
  }

  /**
   * Puts a query or a lone expression into words, from its syntax alone, so that it makes no
   * difference whether its names exist. Empty if it is neither.
   */
  public Optional<String> inWords(String sql) {
    return Stream.of(view.dialect(), Parser.PORTABLE)
        .flatMap(dialect -> inWords(sql, dialect).stream())
        .findFirst()
        .map(words -> Texts.clip(Texts.oneLine(words), MAX_DESCRIPTION));
  }

  private Optional<String> inWords(String sql, Dialect dialect) {
    Optional<Parsed<Query>> query = parse(sql, dialect);
    if (query.isPresent()) {
      return query.map(
          parsed -> new QueryWords(voice, new SqlText(parsed.tokens())).sentence(parsed.root()));
    }
    try {
      Parsed<Expr> parsed = Parser.expression(sql, dialect, MAX_NESTING);
      return Optional.of(
          new QueryWords(voice, new SqlText(parsed.tokens())).sentence(parsed.root()));
    } catch (Refusal notThisGrammar) {
      return Optional.empty();
    }
  }

  /** What a verifier made of a result: it {@code accepted} it, or left one of the warnings. */
  public String verdict(boolean accepted, List<Problem> warnings) {
    if (accepted) {
      return voice.say("A review found that the result answers the question.", "经复核，结果回答了这个问题。");
    }
    return warnings.stream()
            .map(Problem::code)
            .anyMatch(Set.of(ProblemCode.DOUBTFUL_RESULT, ProblemCode.WRONG_TABLES)::contains)
        ? voice.say("A review doubted that the result answers the question.", "经复核，结果可能没有回答这个问题。")
        : voice.say("The result was not reviewed against the question.", "未复核结果是否回答了这个问题。");
  }

  private boolean readsDataset(Node node) {
    return node instanceof Source.Named named
        ? view.semantics().hasDataset(named.name().text())
        : node.children().stream().anyMatch(this::readsDataset);
  }

  private static Optional<Parsed<Query>> parse(String sql, Dialect dialect) {
    try {
      return Optional.of(Parser.query(sql, dialect, MAX_NESTING));
    } catch (Refusal notThisGrammar) {
      return Optional.empty();
    }
  }
}
