package dev.nl2sql.semantic.internal.rules;

import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.semantic.internal.model.DefaultFilter;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.rules.domain.DatasetDomain;
import dev.nl2sql.semantic.internal.rules.domain.Domain;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Referent;
import dev.nl2sql.semantic.internal.rules.grammar.Parser;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.grammar.Sentence;
import dev.nl2sql.semantic.internal.rules.lattice.KnownValues;
import dev.nl2sql.semantic.internal.rules.lattice.Lattice;
import dev.nl2sql.semantic.internal.rules.lattice.LatticeBuilder;
import dev.nl2sql.semantic.internal.rules.lattice.Lexicon;
import dev.nl2sql.semantic.internal.rules.lattice.ValueProbes;
import dev.nl2sql.semantic.internal.rules.meaning.FollowUps;
import dev.nl2sql.semantic.internal.rules.meaning.Planner;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import dev.nl2sql.semantic.internal.rules.sql.QueryWriter;
import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.semantic.internal.rules.words.Token;
import dev.nl2sql.semantic.internal.rules.words.Vocabulary;
import dev.nl2sql.view.UserView;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the likeliest readings of the messages of one request. Not thread-safe. */
final class Interpreter {
  private static final int MAX_TOKENS = 80;

  /** More rivals than this mean that the question was not understood. */
  private static final int MAX_READINGS = 6;

  private static final int MAX_METRICS_OFFERED = 4;

  private final UserView view;
  private final LocalDate today;
  private final Vocabulary vocabulary;
  private final Naming naming;
  private final List<Domain> domains;
  private final KnownValues values;
  private final ValueProbes probes;
  private final Set<String> defined;
  private final List<String> earlierTexts = new ArrayList<>();
  private final boolean metricsOnly;

  Interpreter(
      GenerationRequest request, Vocabulary vocabulary, Naming naming, boolean metricsOnly) {
    this.view = request.inquiry().view();
    this.today = request.inquiry().now().toLocalDate();
    this.vocabulary = vocabulary;
    this.naming = naming;
    this.metricsOnly = metricsOnly;
    for (Turn turn : request.inquiry().question().conversation().turns()) {
      if (Token.split(turn.standalone()).size() <= MAX_TOKENS) {
        earlierTexts.add(0, turn.standalone());
      }
    }
    this.domains = Scope.of(request, naming);
    this.values = new KnownValues(domains, view, request.evidence().values(), naming);
    this.probes = new ValueProbes(view, naming);
    this.defined =
        view.knowledge().terms().stream()
            .filter(term -> !term.isDraft())
            // A term that only has synonyms gives its word no meaning that the rules would miss.
            .filter(term -> !term.definition().isBlank() || !term.columns().isEmpty())
            .flatMap(term -> Stream.concat(Stream.of(term.name()), term.synonyms().stream()))
            .map(naming::key)
            .collect(Collectors.toSet());
  }

  List<Domain> domains() {
    return domains;
  }

  KnownValues values() {
    return values;
  }

  Stream<Doubt> doubts(Reading reading) {
    return Doubts.of(reading, view, probes);
  }

  /** Looks up the words of a message; an overlong one has no meanings at all. */
  Lattice lookUp(String text) {
    if (Token.split(text).size() > MAX_TOKENS) {
      return build("");
    }
    probes.confirm(text, values);
    Lattice lattice = build(text);
    // With a model to fall back on, the database is not searched for what may be no value at all.
    if (metricsOnly || lattice.unknown().isEmpty()) {
      return lattice;
    }
    // A follow-up such as "only paid" is about what the messages before it named.
    List<Referent> named =
        Stream.concat(Stream.of(lattice), earlierTexts.stream().map(this::build))
            .map(Lattice::referents)
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(List.of());
    probes.search(lattice, named, domains, values);
    return build(text);
  }

  private Lattice build(String text) {
    Lexicon lexicon =
        new Lexicon(
            Stream.concat(
                domains.stream().flatMap(domain -> domain.entries().stream()), values.entries()));
    return new LatticeBuilder(text, vocabulary, naming).build(lexicon, defined);
  }

  /**
   * Returns the readings that are equally likely, best first. A dataset's go before the catalog's.
   *
   * @param earlier the reading of the question before, which the message may change
   * @param inConversation whether there was a question before, read or not
   */
  List<Reading> read(Lattice lattice, Optional<Reading> earlier, boolean inConversation) {
    if (!lattice.unknown().isEmpty()
        && lattice.edges().noneMatch(edge -> edge.meaning() instanceof String)) {
      return List.of();
    }
    List<Reading> declared = new ArrayList<>();
    for (Domain domain : domains) {
      if (domain.isDeclared()) {
        declared.addAll(read(lattice, domain, earlier, inConversation));
      } else if (declared.isEmpty() && !metricsOnly) {
        return likeliest(read(lattice, domain, earlier, inConversation));
      }
    }
    List<Reading> best = likeliest(declared);
    return metricsOnly && !best.stream().allMatch(reading -> reading.plan().hasFigure())
        ? List.of()
        : best;
  }

  private List<Reading> read(
      Lattice lattice, Domain domain, Optional<Reading> earlier, boolean inConversation) {
    List<Reading> readings = new ArrayList<>();
    for (Sentence parsed : Parser.parse(lattice, domain.name(), today)) {
      boolean followsUp = inConversation && FollowUps.leansOnEarlier(parsed);
      Optional<Sentence> sentence =
          followsUp
              ? earlier.flatMap(before -> FollowUps.merge(before.sentence(), parsed))
              : Optional.of(parsed);
      // Columns alone say too little after another question, or in a catalog that was not all read.
      boolean needsThing =
          !domain.isDeclared() && ((inConversation && !followsUp) || Scope.isPartial(view));
      for (Planner.Weighed weighed :
          sentence.map(whole -> Planner.plans(whole, domain, today)).orElse(List.of())) {
        if (!needsThing || !weighed.plan().things().isEmpty()) {
          QueryWriter.write(weighed.plan(), view)
              .ifPresent(
                  sql ->
                      readings.add(
                          new Reading(
                              sentence.orElseThrow(),
                              weighed.plan(),
                              sql,
                              weighed.cost() + joins(weighed.plan()),
                              followsUp)));
        }
      }
    }
    return readings;
  }

  /** Words that one table can account for are about that table. */
  private static int joins(Plan plan) {
    return plan.domain().isDeclared()
        ? 0
        : (int)
            Stream.concat(
                    plan.things().stream(),
                    plan.operands().stream().flatMap(o -> o.owners().stream()))
                .distinct()
                .count();
  }

  private List<Reading> likeliest(List<Reading> readings) {
    int least = readings.stream().mapToInt(Reading::cost).min().orElse(0);
    Map<Object, Reading> different = new LinkedHashMap<>();
    readings.stream()
        .filter(reading -> reading.cost() == least)
        .forEach(reading -> different.putIfAbsent(identity(reading), reading));
    List<Reading> best = List.copyOf(different.values());
    if (best.stream().allMatch(Interpreter::namesNoMeasure)) {
      return best.size() > 1
          ? best.subList(0, Math.min(best.size(), MAX_METRICS_OFFERED))
          : List.of();
    }
    return best.size() > MAX_READINGS || !best.stream().allMatch(this::hasRealDates)
        ? List.of()
        : best;
  }

  /** "Top products" offers metrics to choose from; if only one fits, it still was not asked for. */
  private static boolean namesNoMeasure(Reading reading) {
    return reading.plan().hasFigure()
        && reading.plan().ordering().isPresent()
        && reading.sentence().clauses().stream()
            .allMatch(
                c ->
                    !c.showsMeasure()
                        && !(c.phrase() instanceof Phrase.By
                            || c.phrase() instanceof Phrase.Most
                            || c.phrase() instanceof Phrase.Sort));
  }

  /** Two datasets that look the same things up in the same columns give one reading. */
  private static Object identity(Reading reading) {
    if (reading.plan().domain() instanceof DatasetDomain domain && !reading.plan().hasFigure()) {
      return List.of(
          reading.sql().replace("FROM " + Sql.name(domain.name()), ""),
          reading.plan().properties().stream()
              .map(p -> domain.dataset().attribute(p.id()).columns())
              .toList(),
          domain.dataset().defaultFilters().stream().map(DefaultFilter::sql).toList());
    }
    return reading.sql();
  }

  private boolean hasRealDates(Reading reading) {
    Plan plan = reading.plan();
    Predicate<Operand> onlyShown =
        o ->
            o instanceof Operand.Plain
                && plan.comparison().isEmpty()
                && plan.conditions().stream()
                    .noneMatch(c -> c instanceof Condition.During && c.operands().contains(o))
                && plan.ordering().filter(ordering -> ordering.key().equals(o)).isEmpty();
    return plan.domain().isDeclared()
        || plan.operands().stream()
            .filter(onlyShown.negate())
            .flatMap(o -> o.reads().stream())
            .filter(p -> p.type() == Property.Type.DATE)
            .distinct()
            .allMatch(p -> p.column().filter(probes::holdsRealDates).isPresent());
  }
}
