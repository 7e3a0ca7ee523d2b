package dev.nl2sql.semantic.internal.rules.sql;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.semantic.internal.rules.domain.Name;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Gives each column of a result a name of its own. */
final class Headings {
  private final Map<Operand, String> headings = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  Headings(Plan plan) {
    // A heading that is another operand's column would take its place in ORDER BY.
    Stream.concat(plan.shown().stream(), plan.operands().stream())
        .distinct()
        .sorted(
            Comparator.comparing(
                operand ->
                    !(operand instanceof Operand.Plain || operand instanceof Operand.Declared)))
        .forEachOrdered(this::add);
  }

  private void add(Operand operand) {
    String plain = plain(operand);
    String heading = plain;
    if (taken.contains(heading.toLowerCase(Locale.ROOT))) {
      heading = operand.owners().get(0).name().singular().replace(' ', '_') + "_" + plain;
    }
    for (int n = 2; !taken.add(heading.toLowerCase(Locale.ROOT)); n++) {
      heading = plain + "_" + n;
    }
    headings.put(operand, heading);
  }

  String of(Operand operand) {
    return requireNonNull(headings.get(operand));
  }

  private static String plain(Operand operand) {
    if (operand instanceof Operand.Bucket bucket) {
      return bucket.grain().word();
    } else if (operand instanceof Operand.Aggregate aggregate) {
      return aggregate.function().toLowerCase(Locale.ROOT)
          + "_"
          + snake(aggregate.property().name());
    } else if (operand instanceof Operand.Count count) {
      return count.thing().name().singular().replace(' ', '_') + "_count";
    }
    return operand instanceof Operand.Declared declared
        ? declared.figure().id()
        : operand.reads().orElseThrow().id();
  }

  private static String snake(Name name) {
    return name.english().replace(' ', '_');
  }
}
