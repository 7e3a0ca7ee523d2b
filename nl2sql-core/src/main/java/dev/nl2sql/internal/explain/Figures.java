package dev.nl2sql.internal.explain;

import dev.nl2sql.QueryResult;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a reader which figures of a result cannot be added up, and which rows cannot be merged. */
final class Figures {
  private static final Set<String> AVERAGES =
      Set.of(
          "avg",
          "mean",
          "median",
          "stddev",
          "stddev_pop",
          "stddev_samp",
          "variance",
          "var_pop",
          "var_samp",
          "percentile_cont",
          "percentile_disc",
          "approx_percentile",
          "quantile_cont");
  private static final Set<String> DISTINCT_COUNTS =
      Set.of("approx_distinct", "approx_count_distinct");
  private static final Set<String> TOTALS = Set.of("sum", "count");
  private static final int MAX_STEPS = 4;

  /** Why the values of a column do not add up. */
  private enum Kind {
    DISTINCT_COUNT(
        new Wording(
            "%s counts different values within each row; one value may count in several, so do not add the rows up.",
            "%s 是各行内的去重计数，同一个值可能计入多行，不能将各行相加。")),
    RATIO(
        new Wording(
            "%s is an average or a ratio; do not add or average its rows to get the overall figure.",
            "%s 是平均值或比率，不能将各行相加或再取平均来得到总体数值。")),
    ACROSS_ROWS(
        new Wording(
            "%s already totals several rows; do not add it up again.", "%s 已是多行的汇总或累计，不能再次相加。"));

    @SuppressWarnings("ImmutableEnumChecker") // A record of two strings.
    private final Wording wording;

    Kind(Wording wording) {
      this.wording = wording;
    }
  }

  private final Query query;
  private final Voice voice;
  private final IdentityHashMap<Select.Item, Optional<Kind>> followed = new IdentityHashMap<>();

  Figures(Query query, Voice voice) {
    this.query = query;
    this.voice = voice;
  }

  List<String> caveats(QueryResult result) {
    if (result.rows().size() < 2 || !(query.body() instanceof Select select)) {
      return List.of();
    }
    List<String> caveats = new ArrayList<>();
    if (select.items().size() == result.columns().size()) {
      for (int i = 0; i < select.items().size(); i++) {
        String name = result.columns().get(i).name();
        kind(select.items().get(i).value(), select, 0)
            .ifPresent(kind -> caveats.add(voice.say(kind.wording, name)));
      }
    }
    if (select.distinct()) {
      caveats.add(
          voice.say(
              "Repeated rows were merged, so counting or adding up these rows can fall short.",
              "重复的行已合并，对这些行计数或求和可能偏小。"));
    } else if (new HashSet<>(result.rows()).size() < result.rows().size()) {
      caveats.add(
          voice.say(
              "Some rows look alike but are separate records; do not merge them.",
              "有些行看起来相同，但属于不同的记录，不能去重。"));
    }
    if (query.limit() instanceof Expr.Literal limit
        && limit.token().text().equals(String.valueOf(result.rows().size()))) {
      caveats.add(
          voice.say(
              "Only the first %s rows were asked for, so their sum is not the whole.",
              "只查询了前 %s 行，它们之和不代表全部。", result.rows().size()));
    }
    return caveats;
  }

  private Optional<Kind> kind(Node node, Select select, int steps) {
    if (node instanceof Expr.Call call) {
      if (DISTINCT_COUNTS.contains(call.name())
          || (call.distinct() && call.name().equals("count"))) {
        return Optional.of(Kind.DISTINCT_COUNT);
      }
      if (AVERAGES.contains(call.name())) {
        return Optional.of(Kind.RATIO);
      }
      if (call.window() != null) {
        return TOTALS.contains(call.name()) ? Optional.of(Kind.ACROSS_ROWS) : Optional.empty();
      }
      if (TOTALS.contains(call.name())) {
        return Optional.empty();
      }
    }
    if (node instanceof Expr.Operation division
        && division.operator().equals("/")
        && !isConstant(division.operands().get(1))) {
      return Optional.of(Kind.RATIO);
    }
    if (node instanceof Expr.Reference reference) {
      return steps < MAX_STEPS
          ? origin(reference.parts().get(reference.parts().size() - 1), select, steps + 1)
          : Optional.empty();
    }
    List<? extends Node> parts =
        node instanceof Expr.Case choice
            ? Node.all(choice.results(), choice.otherwise())
            : node instanceof Expr.Subquery ? List.of() : node.children();
    return parts.stream().flatMap(part -> kind(part, select, steps).stream()).findFirst();
  }

  /** Follows a name into the subqueries and steps that a SELECT reads. */
  private Optional<Kind> origin(Name name, Select select, int steps) {
    for (Select inner : select.from().stream().flatMap(this::selects).toList()) {
      for (Select.Item item : inner.items()) {
        Name label =
            item.alias() != null
                ? item.alias()
                : item.value() instanceof Expr.Reference plain
                    ? plain.parts().get(plain.parts().size() - 1)
                    : null;
        if (label != null && label.key().equals(name.key())) {
          if (!followed.containsKey(item)) {
            followed.put(item, kind(item.value(), inner, steps));
          }
          return followed.getOrDefault(item, Optional.empty());
        }
      }
    }
    return Optional.empty();
  }

  private Stream<Select> selects(Source source) {
    if (source instanceof Source.Join join) {
      return Stream.concat(selects(join.left()), selects(join.right()));
    }
    Stream<Query> queries =
        source instanceof Source.Derived derived
            ? Stream.of(derived.query())
            : query.with().stream()
                .filter(
                    step ->
                        source instanceof Source.Named named
                            && named.name().key().equals(step.name().key()))
                .map(Query.Cte::query);
    return queries.map(Query::body).filter(Select.class::isInstance).map(Select.class::cast);
  }

  private static boolean isConstant(Node node) {
    return !(node instanceof Expr.Reference
            || node instanceof Expr.Star
            || node instanceof Expr.Subquery)
        && !(node instanceof Expr.Call call && TOTALS.contains(call.name()))
        && node.children().stream().allMatch(Figures::isConstant);
  }
}
