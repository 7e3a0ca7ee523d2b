package dev.nl2sql.semantic.internal.rules.grammar;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a question that has a meaning of its own. */
public sealed interface Phrase {
  /** A thing by itself: what is asked for, or what the rest is about. */
  record Mention(Thing thing) implements Phrase {}

  /** What to show. */
  record Output(List<Operand> operands, boolean distinct) implements Phrase {}

  /** "All information". */
  record Everything() implements Phrase {}

  /** A condition. */
  record Filter(Condition condition) implements Phrase {}

  /** Values that are set against each other: "east vs west". */
  record Contrast(Condition.OneOf values) implements Phrase {}

  /**
   * "By region and month".
   *
   * @param keys each a {@link Mention} or an {@link Output}
   * @param tallies whether a thing that stands alone with it is counted, as in "orders by month"
   */
  record Group(List<Phrase> keys, boolean tallies) implements Phrase {}

  /** "Over time", which leaves the grain open. */
  record Trend() implements Phrase {}

  /** "By revenue". */
  record By(Operand key) implements Phrase {}

  /** "Top 5", which leaves the key to another phrase. A limit of 0 is none. */
  record Top(boolean descending, int limit) implements Phrase {}

  /** A number of rows. */
  record Limit(int limit) implements Phrase {}

  /**
   * "The highest price", "oldest", "销售额最高".
   *
   * @param key null for "latest", which means some date, and for "most common"
   */
  record Most(boolean descending, @Nullable Operand key, Form form) implements Phrase {
    /** How it is worded. */
    public enum Form {
      /** The superlative stands before its key, where it could also ask for that key's extreme. */
      LEADING,
      ADJECTIVE,
      LATEST,
      COMMON
    }
  }

  /**
   * "Sorted by age", "in descending order".
   *
   * @param direction "+" for ascending, "-" for descending, or empty; then " text" for alphabetical
   */
  record Sort(String direction, @Nullable Operand key) implements Phrase {}

  /** "Growth", "year over year"; a null step is the length of the period asked about. */
  record Change(@Nullable Grain step) implements Phrase {}

  /** "占比": each group's part of the whole. */
  record Share() implements Phrase {}

  /** "Compared with 2024". */
  record Versus(Span span) implements Phrase {}
}
