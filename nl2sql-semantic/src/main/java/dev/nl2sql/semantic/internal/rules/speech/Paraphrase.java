package dev.nl2sql.semantic.internal.rules.speech;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.semantic.internal.rules.domain.Name;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.lattice.KnownValues;
import dev.nl2sql.semantic.internal.rules.plan.Comparison;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Ordering;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import dev.nl2sql.semantic.internal.rules.plan.Span;
import java.util.ArrayList;
import java.util.List;

/** Says in words what a plan does, so that the asker can check a reading or choose between some. */
public final class Paraphrase {
  private final Language language;
  private final KnownValues values;
  private final boolean qualified;

  /**
   * Creates one for a language.
   *
   * @param qualified whether each property is named with its owner and dataset
   */
  public Paraphrase(Language language, KnownValues values, boolean qualified) {
    this.language = language;
    this.values = values;
    this.qualified = qualified;
  }

  /** Returns one line, with no full stop. */
  public String of(Plan plan) {
    List<String> parts = new ArrayList<>(List.of(outputs(plan)));
    plan.conditions().forEach(condition -> parts.add(of(condition)));
    plan.comparison().ifPresent(comparison -> parts.add(of(comparison)));
    plan.ordering().ifPresent(ordering -> parts.add(of(ordering)));
    if (qualified && plan.domain().isDeclared()) {
      parts.add(language.say("from dataset ", "数据集 ") + plan.domain().name());
    }
    return String.join(language.say("; ", "；"), parts);
  }

  private String outputs(Plan plan) {
    if (plan.tally()) {
      String counted = plan.subject().map(this::several).orElseGet(() -> list(plan.shown()));
      return language.say("number of " + counted, counted + "的数量");
    }
    String measures = list(plan.shown().stream().filter(Operand::isMeasure).toList());
    String labels = list(plan.shown().stream().filter(operand -> !operand.isMeasure()).toList());
    if (measures.isEmpty()) {
      boolean named =
          qualified
              || plan.shown().stream()
                  .anyMatch(o -> o.reads().filter(Property::identifies).isPresent());
      String owner = plan.subject().filter(thing -> !named).map(this::several).orElse("");
      String listed = plan.distinct() ? language.say("different ", "不同的") + labels : labels;
      return owner.isEmpty() ? listed : language.say(listed + " of " + owner, owner + "的" + listed);
    }
    return labels.isEmpty()
        ? measures
        : language.say(measures + " by " + labels, "按" + labels + "统计" + measures);
  }

  private String several(Thing thing) {
    return language.say(thing.name().plural(), thing.name().chinese());
  }

  private String list(List<Operand> operands) {
    return language.list(operands.stream().map(this::of));
  }

  private String of(Property property) {
    Name owner = property.owner().name();
    String name = language.say(property.name());
    String prefix = language.say(owner.singular() + " ", owner.chinese());
    boolean vague = property.domain().isEmpty() && (qualified || property.identifies());
    return vague && !(name + " ").startsWith(prefix) ? prefix + name : name;
  }

  private String of(Operand operand) {
    if (operand instanceof Operand.Bucket bucket) {
      String date = of(bucket.reads().orElseThrow());
      return language.say(
          language.say(bucket.grain()) + " of " + date,
          date + "（" + language.say(bucket.grain()) + "）");
    } else if (operand instanceof Operand.Aggregate aggregate) {
      String name = of(aggregate.property());
      return switch (aggregate.function()) {
        case "SUM" -> language.say("sum of " + name, name + "的总和");
        case "AVG" -> language.say("average " + name, name + "的平均值");
        case "MAX" -> language.say("highest " + name, name + "的最大值");
        case "MIN" -> language.say("lowest " + name, name + "的最小值");
        default -> language.say("number of different values of " + name, "不同" + name + "的数量");
      };
    } else if (operand instanceof Operand.Count count) {
      return language.say(
          "number of " + count.thing().name().plural(), count.thing().name().chinese() + "的数量");
    }
    return operand instanceof Operand.Declared declared
        ? language.say(declared.figure().name())
        : of(operand.reads().orElseThrow());
  }

  private String of(Condition condition) {
    if (condition instanceof Condition.Either either) {
      return of(either.first()) + language.say(" or ", "，或") + of(either.second());
    } else if (condition instanceof Condition.Without without) {
      return language.say("with no ", "没有") + several(without.thing());
    }
    return of(condition.operands().get(0)) + test(condition);
  }

  private String test(Condition condition) {
    if (condition instanceof Condition.OneOf oneOf) {
      return (oneOf.negated() ? language.say(" is not ", "不是") : language.say(" is ", "为"))
          + oneOf.values().stream()
              .map(v -> language.say(v, values.inChinese(oneOf.property(), v)))
              .collect(joining(language.say(" or ", "或")));
    } else if (condition instanceof Condition.Compare compare) {
      return " " + compare.sign() + " " + compare.number().toPlainString();
    } else if (condition instanceof Condition.Between between) {
      return range(between.low().toPlainString(), between.high().toPlainString());
    } else if (condition instanceof Condition.BeyondAverage beyond) {
      return " " + beyond.sign() + language.say(" its average", " 平均值");
    } else if (condition instanceof Condition.Contains contains) {
      String verb =
          switch (contains.shape()) {
            case "s%" -> language.say(" starts with ", "开头为");
            case "%s" -> language.say(" ends with ", "结尾为");
            default -> language.say(" contains ", "包含");
          };
      return verb + "\"" + contains.text() + "\"";
    } else if (condition instanceof Condition.Missing missing) {
      return missing.negated()
          ? language.say(" is present", "不为空")
          : language.say(" is missing", "为空");
    }
    return ((Condition.During) condition)
        .spans().stream().map(this::of).collect(joining(language.say(" or", "或")));
  }

  private String range(Object from, Object to) {
    return language.say(" from " + from + " to " + to, "从 " + from + " 到 " + to);
  }

  private String of(Span span) {
    if (!span.hasEnd()) {
      return language.say(" since ", "不早于 ") + span.from();
    } else if (!span.hasStart()) {
      return language.say(" before ", "早于 ") + span.until();
    }
    return span.from().equals(span.last())
        ? language.say(" on ", "为 ") + span.from()
        : range(span.from(), span.last());
  }

  private String of(Comparison comparison) {
    if (comparison instanceof Comparison.Shares) {
      return language.say("each as a percentage of their sum", "各项占合计的百分比");
    }
    if (comparison instanceof Comparison.Spans spans) {
      return of(spans.date())
          + of(spans.current())
          + language.say(", against", "，对比")
          + of(spans.previous());
    }
    Comparison.Series series = (Comparison.Series) comparison;
    String step = language.say(series.step());
    String period =
        series.span().hasStart() || series.span().hasEnd()
            ? of(series.bucket().reads().orElseThrow())
                + of(series.span())
                + language.say(", ", "，")
            : "";
    return period + language.say("each against one " + step + " earlier", "各期与上一" + step + "对比");
  }

  private String of(Ordering ordering) {
    String key = of(ordering.key());
    if (ordering.limit() == 0) {
      return ordering.descending()
          ? language.say("sorted by " + key + ", descending", "按" + key + "降序")
          : language.say("sorted by " + key, "按" + key + "升序");
    }
    String end =
        ordering.descending() ? language.say("highest", "最高") : language.say("lowest", "最低");
    return (ordering.within().isEmpty() ? "" : language.say("in each group ", "每组"))
        + language.say(
            "the "
                + (ordering.limit() == 1 ? "one" : String.valueOf(ordering.limit()))
                + " with the "
                + end
                + " "
                + key,
            key + end + "的 " + ordering.limit() + " 个");
  }
}
