package dev.nl2sql.semantic.internal.rules.grammar;

import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.lattice.Lattice;
import dev.nl2sql.semantic.internal.rules.words.Role;
import dev.nl2sql.semantic.internal.rules.words.Word;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds every way of covering all of a question's tokens with phrases and the words between. */
public final class Parser {
  private static final int MAX_STEPS = 60_000;

  private record Step(int end, Clause clause) {}

  private final Lattice lattice;
  private final Rule<Phrase> phrase;
  private final boolean chinese;
  private final List<List<Step>> steps = new ArrayList<>();
  private final List<Optional<Gap>> tails = new ArrayList<>();
  private final List<Sentence> sentences = new ArrayList<>();
  private int taken;

  private Parser(Lattice lattice, LocalDate today) {
    this.lattice = lattice;
    this.phrase = new PhraseRules(lattice, today).any();
    this.chinese = lattice.isChinese();
  }

  /** Returns all parses in one domain, or none if there are too many to weigh. */
  public static List<Sentence> parse(Lattice lattice, String domain, LocalDate today) {
    Parser parser = new Parser(lattice.within(domain), today);
    parser.chart();
    parser.walk(0, domain, new ArrayList<>());
    return parser.taken > MAX_STEPS ? List.of() : parser.sentences;
  }

  /** Works backwards, so that only steps from which the end can be reached are kept. */
  private void chart() {
    for (int i = 0; i <= lattice.size(); i++) {
      steps.add(new ArrayList<>());
      tails.add(Optional.empty());
    }
    for (int from = lattice.size(); from >= 0; from--) {
      Map<Integer, Gap> gaps = gaps(from);
      tails.set(from, Optional.ofNullable(gaps.get(lattice.size())));
      List<Step> onward = steps.get(from);
      gaps.forEach(
          (start, gap) -> {
            for (Match<Phrase> match : phrase.at(start)) {
              boolean leadsOn =
                  tails.get(match.end()).isPresent() || !steps.get(match.end()).isEmpty();
              if (leadsOn && !match.edges().get(0).is(Role.SOFT)) {
                onward.add(
                    new Step(
                        match.end(),
                        new Clause(gap, match.value(), match.edges(), match.modifiers())));
              }
            }
          });
    }
  }

  /** The cheapest run of small words from a position to each position that they reach. */
  private Map<Integer, Gap> gaps(int from) {
    Map<Integer, Gap> gaps = new TreeMap<>(Map.of(from, Gap.NONE));
    for (int at = from; at < lattice.size(); at++) {
      Gap before = gaps.get(at);
      if (before != null) {
        lattice.from(at).stream()
            .filter(edge -> edge.meaning() instanceof Word word && word.role().isGlue())
            .collect(Collectors.groupingBy(Edge::to))
            .forEach(
                (to, senses) ->
                    gaps.merge(to, before.plus(senses), (a, b) -> b.cost() < a.cost() ? b : a));
      }
    }
    return gaps;
  }

  private void walk(int position, String domain, List<Clause> clauses) {
    if (++taken > MAX_STEPS) {
      return;
    }
    if (!clauses.isEmpty()) {
      tails
          .get(position)
          .ifPresent(
              tail -> sentences.add(new Sentence(domain, List.copyOf(clauses), tail, chinese)));
    }
    for (Step step : steps.get(position)) {
      clauses.add(step.clause());
      walk(step.end(), domain, clauses);
      clauses.remove(clauses.size() - 1);
    }
  }
}
