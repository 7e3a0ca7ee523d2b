package dev.nl2sql.semantic.internal.rules.speech;

import dev.nl2sql.semantic.internal.rules.domain.Figure;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Referent;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.lattice.Lattice;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.MetricOutline;
import java.util.List;
import java.util.Optional;

/** Says when a question pairs a metric with something that its dataset does not give it. */
public final class Mismatch {
  private static final int MAX_FIELDS = 8;

  private Mismatch() {}

  /** Returns the cause, if the question names one metric and such a thing. */
  public static Optional<String> in(
      Lattice lattice, List<DatasetOutline> datasets, Language language) {
    List<Edge> names = lattice.edges().filter(edge -> edge.meaning() instanceof Referent).toList();
    List<Object> figures =
        names.stream().map(Edge::meaning).filter(Figure.class::isInstance).distinct().toList();
    if (figures.size() != 1 || !(figures.get(0) instanceof Figure figure)) {
      return Optional.empty();
    }
    return datasets.stream()
        .filter(dataset -> dataset.name().equals(figure.domain()))
        .findFirst()
        .flatMap(dataset -> dataset.metric(figure.id()))
        .flatMap(
            metric ->
                names.stream()
                    .filter(name -> names.stream().noneMatch(o -> suits(o, name, figure, metric)))
                    .findFirst()
                    .map(name -> cause(metric, lattice.typed(name.from(), name.to()), language)));
  }

  /** Whether {@code other} reads some of a name's words in a way that the metric allows. */
  private static boolean suits(Edge other, Edge name, Figure figure, MetricOutline metric) {
    Referent meaning = (Referent) other.meaning();
    if (other.to() <= name.from()
        || name.to() <= other.from()
        || !meaning.domain().equals(figure.domain())) {
      return false;
    }
    if (meaning instanceof Property property) {
      return metric.groupableBy().contains(property.id());
    }
    return !(meaning instanceof Thing thing)
        || metric.groupableBy().contains(thing.id())
        || figure.homes().contains(thing);
  }

  private static String cause(MetricOutline metric, String words, Language language) {
    String fields = language.list(metric.groupableBy().stream().limit(MAX_FIELDS));
    String cause =
        language.say(
            "The metric " + metric.name() + " is not declared to go by \"" + words + "\".",
            "指标 " + metric.name() + " 没有声明可以按“" + words + "”分组。");
    return fields.isEmpty()
        ? cause
        : cause + language.say(" It can go by " + fields + ".", "它可以按 " + fields + " 分组。");
  }
}
