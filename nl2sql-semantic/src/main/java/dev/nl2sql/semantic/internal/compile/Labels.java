package dev.nl2sql.semantic.internal.compile;

import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.model.Term;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Names the columns of subqueries after what they hold, so that the SQL can be read. */
final class Labels {
  private static final int MAX_LENGTH = 18;

  private final Dataset dataset;
  private final Map<Term, String> given = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  Labels(Dataset dataset) {
    this.dataset = dataset;
  }

  /** Returns the same quoted name for the same term, and another for each other. */
  String of(Term term) {
    return given.computeIfAbsent(term, unused -> Sql.quoted(fresh(stem(term))));
  }

  private String stem(Term term) {
    if (term instanceof Term.Stored stored) {
      return stored.column();
    } else if (term instanceof Measure measure) {
      return dataset.metrics().stream()
          .filter(metric -> metric.formula().equals(measure))
          .map(Metric::name)
          .findFirst()
          .orElse("measure");
    }
    return term.attributes().stream().findFirst().orElse("value");
  }

  /** Engines cut long names, which could make two alike. */
  private String fresh(String stem) {
    String start =
        stem.codePoints()
            .limit(MAX_LENGTH)
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
            .toString()
            .strip();
    String name = start;
    for (int i = 2; !taken.add(name.toLowerCase(Locale.ROOT)); i++) {
      name = start + "_" + i;
    }
    return name;
  }
}
