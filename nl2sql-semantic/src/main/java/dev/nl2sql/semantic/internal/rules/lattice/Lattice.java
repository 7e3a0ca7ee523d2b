package dev.nl2sql.semantic.internal.rules.lattice;

import dev.nl2sql.semantic.internal.rules.domain.Referent;
import dev.nl2sql.semantic.internal.rules.domain.Value;
import dev.nl2sql.semantic.internal.rules.words.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every meaning of every run of a question's tokens. A parse is a path through it. Immutable. */
public final class Lattice {
  private final String text;
  private final List<Token> tokens;
  private final List<List<Edge>> starting = new ArrayList<>();
  private final Function<String, List<Edge>> implied;

  Lattice(String text, List<Token> tokens, List<Edge> edges, Function<String, List<Edge>> implied) {
    this.text = text;
    this.tokens = tokens;
    this.implied = implied;
    for (int i = 0; i <= tokens.size(); i++) {
      starting.add(new ArrayList<>());
    }
    edges.forEach(edge -> starting.get(edge.from()).add(edge));
  }

  /** Returns this lattice without the names of other domains. */
  public Lattice within(String domain) {
    Predicate<Edge> own =
        edge -> !(edge.meaning() instanceof Referent r) || r.domain().equals(domain);
    return new Lattice(
        text,
        tokens,
        edges().filter(own).toList(),
        name -> implied.apply(name).stream().filter(own).toList());
  }

  /** The number of tokens. */
  public int size() {
    return tokens.size();
  }

  /** The edges that start at a token. */
  public List<Edge> from(int position) {
    return starting.get(position);
  }

  /** The things, properties, figures and values that its words may name. */
  public List<Referent> referents() {
    return edges()
        .map(Edge::meaning)
        .filter(Referent.class::isInstance)
        .map(Referent.class::cast)
        .toList();
  }

  /** All edges. */
  public Stream<Edge> edges() {
    return starting.stream().flatMap(List::stream);
  }

  /** The referents that have a name which the question only implies, as "oldest" does "age". */
  public List<Edge> implied(String name, int position, int cost) {
    return implied.apply(name).stream()
        .map(edge -> new Edge(position, position, edge.meaning(), edge.cost() + cost, edge.marks()))
        .toList();
  }

  /** Whether the sentence is built as Chinese is, with what is said of a thing before the thing. */
  public boolean isChinese() {
    return edges()
        .anyMatch(
            edge ->
                !(edge.meaning() instanceof Value)
                    && !(edge.meaning() instanceof String)
                    && tokens.get(edge.from()).kind() == Token.Kind.HAN);
  }

  /** The tokens that have no meaning at all. */
  public BitSet unknown() {
    BitSet unknown = new BitSet();
    unknown.set(0, size());
    edges()
        .filter(edge -> !(edge.meaning() instanceof String))
        .forEach(edge -> unknown.clear(edge.from(), edge.to()));
    return unknown;
  }

  /** The runs of unknown tokens, as they were typed. */
  public List<String> unknownWords() {
    BitSet unknown = unknown();
    List<String> words = new ArrayList<>();
    for (int from = unknown.nextSetBit(0);
        from >= 0;
        from = unknown.nextSetBit(unknown.nextClearBit(from))) {
      int to = unknown.nextClearBit(from);
      int quotes =
          to - from > 2
                  && tokens.get(from).kind() == Token.Kind.QUOTE
                  && tokens.get(to - 1).kind() == Token.Kind.QUOTE
              ? 1
              : 0;
      words.add(typed(from + quotes, to - quotes));
    }
    return words.stream().distinct().toList();
  }

  /** Some tokens as they were typed. */
  public String typed(int from, int to) {
    return text.substring(tokens.get(from).start(), tokens.get(to - 1).end());
  }
}
