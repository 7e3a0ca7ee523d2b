package dev.nl2sql.semantic.internal.rules.meaning;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;

import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase.Most.Form;
import dev.nl2sql.semantic.internal.rules.grammar.Sentence;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What all the phrases about order in a sentence come to.
 *
 * @param key null while no phrase has named one
 * @param limit 0 keeps all rows
 * @param noun the clause of what is ranked, or -1
 */
record Ranking(Kind kind, @Nullable Operand key, boolean descending, int limit, int noun) {
  static final Ranking NONE = new Ranking(Kind.NONE, null, false, 0, -1);

  enum Kind {
    NONE,
    SORT,
    ALPHABETICAL,
    /** "Products by revenue". */
    BY,
    TOP,
    MOST,
    LATEST,
    COMMON
  }

  /** Whether it picks rows, and does not only sort them. */
  boolean picks() {
    return kind.compareTo(Kind.TOP) >= 0;
  }

  Ranking by(Operand other) {
    return new Ranking(kind, other, descending, limit, noun);
  }

  static Ranking of(Sentence sentence, Layout layout) {
    Optional<Phrase.Top> top = atMostOne(sentence.phrases(Phrase.Top.class).stream());
    Optional<Phrase.Most> most = atMostOne(sentence.phrases(Phrase.Most.class).stream());
    Optional<Operand> by =
        atMostOne(sentence.phrases(Phrase.By.class).stream().map(Phrase.By::key));
    List<Phrase.Sort> sorts = sentence.phrases(Phrase.Sort.class);
    Optional<Integer> limit =
        atMostOne(
            Stream.concat(
                sentence.phrases(Phrase.Limit.class).stream().map(Phrase.Limit::limit),
                top.stream().map(Phrase.Top::limit).filter(n -> n > 0)));
    // "Best selling by revenue" is ranked by revenue, whatever "best selling" alone would mean.
    boolean implied =
        by.isPresent()
            && sentence.clauses().stream()
                .anyMatch(c -> c.edges().stream().anyMatch(e -> e.is(Role.EXTREME)))
            && most.map(Phrase.Most::key).filter(Operand::isMeasure).isPresent();
    Operand key =
        atMostOne(
                Stream.of(
                        by.stream(),
                        most.filter(m -> !implied).map(Phrase.Most::key).stream(),
                        sorts.stream().flatMap(s -> Stream.ofNullable(s.key())))
                    .flatMap(each -> each)
                    .distinct())
            .orElse(null);
    Optional<String> direction =
        atMostOne(
            sorts.stream()
                .map(Phrase.Sort::direction)
                .filter(d -> d.startsWith("+") || d.startsWith("-"))
                .distinct());
    int noun = noun(sentence, layout);
    if (top.isEmpty() && most.isEmpty()) {
      require(limit.isEmpty(), "a limit needs a ranking");
      return sorts.isEmpty() ? byAlone(key, noun) : sorted(sorts, direction, key, noun);
    }
    require(
        top.isEmpty() || most.isEmpty() || top.get().descending(), "\"bottom\" with a superlative");
    boolean descending =
        most.map(Phrase.Most::descending).orElseGet(() -> top.orElseThrow().descending());
    require(
        direction.isEmpty() || direction.get().equals(descending ? "-" : "+"),
        "a ranking that is then sorted otherwise");
    require(
        !(key instanceof Operand.Plain plain) || plain.property().isOrdered(),
        "only quantities and dates have a top");
    require(limit.isPresent() || most.isPresent() || !sentence.chinese(), "前 needs a number");
    boolean several =
        (noun >= 0 && (sentence.clauses().get(noun).isPlural() || layout.opening(noun).plural()))
            || sentence.tail().plural();
    Kind kind =
        most.map(
                m ->
                    m.form() == Form.LATEST
                        ? Kind.LATEST
                        : m.form() == Form.COMMON ? Kind.COMMON : Kind.MOST)
            .orElse(Kind.TOP);
    return new Ranking(kind, key, descending, limit.orElse(several ? 0 : 1), noun);
  }

  private static Ranking byAlone(@Nullable Operand key, int noun) {
    require(
        key == null || (key.isMeasure() && !(key instanceof Operand.Count)),
        "\"by age\" alone may group or sort");
    return key == null ? NONE : new Ranking(Kind.BY, key, true, 0, noun);
  }

  private static Ranking sorted(
      List<Phrase.Sort> sorts, Optional<String> direction, @Nullable Operand key, int noun) {
    boolean ranks = sorts.stream().anyMatch(sort -> sort.direction().equals("best"));
    require(direction.isPresent() || ranks || key != null, "sorting needs a key or a direction");
    boolean descending =
        direction.map(d -> d.startsWith("-")).orElse(ranks || key instanceof Operand.Declared);
    return new Ranking(
        direction.filter(d -> d.endsWith("text")).isPresent() ? Kind.ALPHABETICAL : Kind.SORT,
        key,
        descending,
        0,
        noun);
  }

  private static int noun(Sentence sentence, Layout layout) {
    return Stream.of(Phrase.Most.class, Phrase.Top.class, Phrase.By.class, Phrase.Sort.class)
        .flatMap(
            kind ->
                IntStream.range(0, sentence.clauses().size())
                    .boxed()
                    .filter(i -> kind.isInstance(sentence.clauses().get(i).phrase())))
        .findFirst()
        .map(layout::nounOf)
        .orElse(-1);
  }

  private static <T> Optional<T> atMostOne(Stream<T> all) {
    List<T> found = all.toList();
    require(found.size() <= 1, "a question has one order");
    return found.stream().findFirst();
  }
}
