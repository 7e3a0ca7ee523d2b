package dev.nl2sql.knowledge;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.knowledge.Findings.Misfit;
import dev.nl2sql.sql.CheckResult;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Translation;
import dev.nl2sql.sql.Violation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks an example, and puts it into the engine's dialect if it is portable SQL. */
final class ExampleBinder {
  private ExampleBinder() {}

  static Example bind(Example example, SqlGuard guard) {
    CheckResult asWritten = guard.check(example.sql());
    if (example.isNative()) {
      return reading(example, asWritten, List.of());
    }
    Translation translation = guard.translate(example.sql());
    if (translation.isBeyondDialect()) {
      // The guard reads more syntax than any one engine has, so its consent would prove nothing.
      throw misfit(example, translation.violations());
    } else if (translation.sql().isEmpty()) {
      return reading(example, asWritten, translation.violations());
    }
    String sql = translation.sql().get();
    CheckResult translated = guard.check(sql);
    boolean unchanged = fingerprint(asWritten).equals(fingerprint(translated));
    return reading(example.translatedTo(unchanged ? example.sql() : sql), translated, List.of());
  }

  private static Optional<String> fingerprint(CheckResult result) {
    return result.query().map(ResolvedQuery::fingerprint);
  }

  private static Example reading(Example example, CheckResult result, List<Violation> asPortable) {
    ResolvedQuery query =
        result
            .query()
            .orElseThrow(
                () ->
                    misfit(
                        example,
                        Stream.concat(result.violations().stream(), asPortable.stream()).toList()));
    return example.reading(query.tables(), query.columns());
  }

  private static Misfit misfit(Example example, List<Violation> violations) {
    return new Misfit(
        "the SQL of the example '%s' cannot run here: %s"
            .formatted(
                example.question(),
                violations.stream().map(Violation::message).distinct().collect(joining(" "))));
  }
}
