package dev.nl2sql.semantic.internal.rules.lattice;

import dev.nl2sql.semantic.internal.rules.domain.Entry;
import dev.nl2sql.semantic.internal.rules.domain.Figure;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Referent;
import dev.nl2sql.semantic.internal.rules.domain.Value;
import dev.nl2sql.semantic.internal.rules.lattice.Edge.Mark;
import dev.nl2sql.semantic.internal.rules.words.ChineseNumerals;
import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.semantic.internal.rules.words.Role;
import dev.nl2sql.semantic.internal.rules.words.Token;
import dev.nl2sql.semantic.internal.rules.words.Vocabulary;
import dev.nl2sql.semantic.internal.rules.words.Word;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Looks up every run of one question's tokens. */
public final class LatticeBuilder {
  private static final int MAX_RUN = 16;
  private static final int MAX_DIGITS = 24;
  private static final Set<Role> SKIPPED = Set.of(Role.SOFT, Role.LINK, Role.COMMAND, Role.EARLIER);

  private final String text;
  private final List<Token> tokens;
  private final List<String> keys;
  private final Vocabulary vocabulary;
  private final Naming naming;

  /** Splits a question. */
  public LatticeBuilder(String text, Vocabulary vocabulary, Naming naming) {
    this.text = text;
    this.tokens = Token.split(text);
    this.keys = tokens.stream().map(naming::key).toList();
    this.vocabulary = vocabulary;
    this.naming = naming;
  }

  /**
   * Returns the lattice.
   *
   * @param defined the keys of words that the glossary defines in prose, which no column stands for
   */
  public Lattice build(Lexicon lexicon, Set<String> defined) {
    List<Edge> edges = new ArrayList<>();
    int from = 0;
    while (from < tokens.size()) {
      int close = closingQuote(from);
      if (close > 0) {
        addQuoted(from, close + 1, lexicon, edges);
      } else {
        addUnquoted(from, lexicon, edges);
      }
      from = Math.max(from, close) + 1;
    }
    reserve(edges, defined);
    return new Lattice(
        text,
        tokens,
        new Preferences(edges, this::isTypedAsCode).apply(),
        name ->
            lexicon.find(naming.key(name)).stream()
                .filter(
                    entry ->
                        entry.referent() instanceof Property || entry.referent() instanceof Figure)
                .map(
                    entry ->
                        new Edge(
                            0,
                            0,
                            entry.referent(),
                            entry.cost(),
                            entry.local()
                                ? Set.of(Mark.IMPLIED, Mark.LOCAL)
                                : Set.of(Mark.IMPLIED)))
                .toList());
  }

  private int closingQuote(int open) {
    if (tokens.get(open).kind() != Token.Kind.QUOTE || isApostrophe(open)) {
      return -1;
    }
    for (int i = open + 1; i < tokens.size(); i++) {
      boolean insideWord =
          isApostrophe(i)
              && i + 1 < tokens.size()
              && tokens.get(i + 1).kind() == Token.Kind.WORD
              && touches(i + 1);
      if (tokens.get(i).kind() == Token.Kind.QUOTE && !insideWord) {
        return i;
      }
    }
    return -1;
  }

  private boolean isApostrophe(int i) {
    return tokens.get(i).text().equals("'")
        && touches(i)
        && tokens.get(i - 1).kind() == Token.Kind.WORD;
  }

  private boolean touches(int i) {
    return i > 0 && tokens.get(i - 1).end() == tokens.get(i).start();
  }

  private void addQuoted(int from, int to, Lexicon lexicon, List<Edge> edges) {
    edges.add(
        new Edge(
            from,
            to,
            text.substring(tokens.get(from).end(), tokens.get(to - 1).start()),
            0,
            Set.of()));
    if (to - from == 3) {
      number(from + 1).ifPresent(number -> edges.add(new Edge(from, to, number, 0, Set.of())));
    }
    for (Entry entry : lexicon.find(key(from, to))) {
      if (entry.referent() instanceof Value) {
        edges.add(
            new Edge(
                from,
                to,
                entry.referent(),
                entry.cost(),
                key(from, to).length() < 2 ? Set.of(Mark.TERSE) : Set.of()));
      }
    }
  }

  private void addUnquoted(int from, Lexicon lexicon, List<Edge> edges) {
    if (tokens.get(from).kind() == Token.Kind.QUOTE) {
      if (isApostrophe(from)) {
        edges.add(new Edge(from, from + 1, new Word(Role.SOFT, ""), 0, Set.of()));
      }
      return;
    }
    number(from).ifPresent(number -> edges.add(new Edge(from, from + 1, number, 0, Set.of())));
    addChineseNumeral(from, edges);
    for (int to = from + 1; to <= Math.min(tokens.size(), from + MAX_RUN); to++) {
      if (tokens.get(to - 1).kind() == Token.Kind.QUOTE) {
        if (!isApostrophe(to - 1)) {
          break;
        }
        continue;
      }
      List<Word> senses = new ArrayList<>(vocabulary.senses(tokens.subList(from, to)));
      if (to == from + 1 && isTypedAsName(from)) {
        senses.removeIf(word -> SKIPPED.contains(word.role()));
      }
      Set<Mark> plural =
          Naming.isPlural(tokens.get(to - 1).text()) ? Set.of(Mark.PLURAL) : Set.of();
      for (Word word : senses) {
        edges.add(new Edge(from, to, word, 0, plural));
      }
      for (Entry entry : lexicon.find(key(from, to))) {
        Set<Mark> marks = new HashSet<>(plural);
        if (entry.cost() > 0
            && entry.referent() instanceof Property p
            && p.isTime()
            && tokens.get(to - 1).text().matches(".+ed|born")) {
          marks.add(Mark.VERB);
        }
        if (entry.local()) {
          marks.add(Mark.LOCAL);
        }
        Edge edge = new Edge(from, to, entry.referent(), entry.cost(), marks);
        if (entry.referent() instanceof Value
            && !isTypedAsCode(edge)
            && (!senses.isEmpty() || isTerse(entry.key()))) {
          marks.add(Mark.TERSE);
        }
        edges.add(edge);
      }
    }
  }

  /** In "the team Print" and "customers in US", capitals show that a small word is a value. */
  private boolean isTypedAsName(int at) {
    return at > 0
        && tokens.get(at - 1).kind() == Token.Kind.WORD
        && isCapitalised(at)
        && !tokens.get(at).text().equals("i")
        && !(at + 1 < tokens.size() && isCapitalised(at + 1))
        && tokens.stream().anyMatch(token -> Character.isLowerCase(text.charAt(token.start())));
  }

  private boolean isCapitalised(int at) {
    return Character.isUpperCase(text.charAt(tokens.get(at).start()));
  }

  private boolean isTerse(String key) {
    return (key.length() < 3 && !Token.hasHan(key))
        || key.codePoints().noneMatch(Character::isLetter)
        || naming.is(Naming.Sort.TERSE, key);
  }

  /** Whether a value is a code in capitals, such as IN or ARE, and was typed so. */
  private boolean isTypedAsCode(Edge edge) {
    String typed = text.substring(tokens.get(edge.from()).start(), tokens.get(edge.to() - 1).end());
    return edge.meaning() instanceof Value value
        && typed.matches("[A-Z]{2,}")
        && value.stored().contains(typed);
  }

  private Optional<BigDecimal> number(int at) {
    Token token = tokens.get(at);
    return token.kind() == Token.Kind.NUMBER && token.text().length() <= MAX_DIGITS
        ? Optional.of(new BigDecimal(token.text().replace(",", "")))
        : Optional.empty();
  }

  private void addChineseNumeral(int from, List<Edge> edges) {
    int to = from;
    while (to < tokens.size() && ChineseNumerals.isNumeral(tokens.get(to).text())) {
      to++;
    }
    if (from == 0 || !ChineseNumerals.isNumeral(tokens.get(from - 1).text())) {
      OptionalLong number = ChineseNumerals.parse(key(from, to));
      if (number.isPresent()) {
        edges.add(new Edge(from, to, BigDecimal.valueOf(number.getAsLong()), 0, Set.of()));
      }
    }
  }

  /** A word that a metric or the glossary defines never falls back to a column of that name. */
  private void reserve(List<Edge> edges, Set<String> defined) {
    List<Edge> figures = edges.stream().filter(edge -> edge.meaning() instanceof Figure).toList();
    List<Edge> names = edges.stream().filter(edge -> edge.meaning() instanceof Referent).toList();
    edges.removeIf(
        edge ->
            edge.meaning() instanceof Property property
                && property.domain().isEmpty()
                && figures.stream().anyMatch(figure -> figure.covers(edge)));
    for (int from = 0; from < tokens.size(); from++) {
      for (int to = from + 1; to <= Math.min(tokens.size(), from + MAX_RUN); to++) {
        Edge term = new Edge(from, to, "", 0, Set.of());
        if (defined.contains(key(from, to))
            && names.stream().noneMatch(name -> explains(name, term))) {
          edges.removeIf(term::covers);
        }
      }
    }
  }

  private static boolean explains(Edge name, Edge term) {
    return name.exceeds(term)
        || (name.covers(term) && !((Referent) name.meaning()).domain().isEmpty());
  }

  private String key(int from, int to) {
    return String.join("", keys.subList(from, to));
  }
}
