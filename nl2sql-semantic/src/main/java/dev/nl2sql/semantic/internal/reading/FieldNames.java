package dev.nl2sql.semantic.internal.reading;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.files.Spelling;
import dev.nl2sql.semantic.internal.model.Attribute;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Field;
import java.util.List;

/** Looks up the fields of a dataset, with complaints that say what there is. */
public final class FieldNames {
  private static final int LISTED = 60;

  private FieldNames() {}

  /** Returns the one field with a name or alias, or throws a {@link Fault}. */
  public static Field field(Dataset dataset, String written) {
    List<Field> found = dataset.find(written);
    if (found.size() > 1) {
      throw new Fault(
          Problem.of(
              ProblemCode.AMBIGUOUS_COLUMN,
              "'%s' may be any of %s; write one of these names."
                  .formatted(written, list(names(found)))));
    } else if (found.isEmpty()) {
      List<String> known = names(dataset.fields());
      throw Fault.unknown(
          "The dataset '%s' has no field '%s'.%s Its fields are: %s."
              .formatted(
                  dataset.name(), written, Spelling.didYouMean(written, known), list(known)));
    }
    return found.get(0);
  }

  /** Returns a field that has a value for each row, or throws a {@link Fault}. */
  public static Attribute attribute(Dataset dataset, String written) {
    if (field(dataset, written) instanceof Attribute attribute) {
      return attribute;
    }
    throw Fault.invalid(
        "'%s' is a metric, which is already aggregated, so it cannot stand in WHERE, in GROUP BY or inside an aggregate. Compare it in HAVING, narrow it with MEASURE(%1$s) FILTER (WHERE ...), or, to aggregate it again, select it in a CTE first."
            .formatted(written));
  }

  /** Returns the names of fields. */
  public static List<String> names(List<? extends Field> fields) {
    return fields.stream().map(Field::name).toList();
  }

  /** Returns names for a message. */
  public static String list(List<String> names) {
    return names.isEmpty()
        ? "none"
        : names.stream()
            .limit(LISTED)
            .collect(joining(", ", "", names.size() > LISTED ? ", ..." : ""));
  }
}
