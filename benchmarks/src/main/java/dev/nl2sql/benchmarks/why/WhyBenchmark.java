package dev.nl2sql.benchmarks.why;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.cli.sample.Incident;
import dev.nl2sql.cli.sample.SampleDatabase;
import dev.nl2sql.cli.sample.SampleKnowledge;
import dev.nl2sql.knowledge.Knowledge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Asks why revenue dropped in freshly seeded sample shops, with and without a planted cause. No
 * model is used. Arguments: the data folder (unused), the first seed, the numbers of shops with and
 * without a cause, and that of the days on which the sample itself is tried.
 */
public final class WhyBenchmark {
  private static final String QUESTION = "Why did revenue drop last week?";
  private static final LocalDate EARLIEST_DAY = LocalDate.of(2025, 1, 1);

  private WhyBenchmark() {}

  public static void main(String[] args) throws IOException, SQLException {
    long seed = args.length > 1 ? Long.parseLong(args[1]) : 73_000;
    int planted = args.length > 2 ? Integer.parseInt(args[2]) : 20;
    int quiet = args.length > 3 ? Integer.parseInt(args[3]) : 20;
    int days = args.length > 4 ? Integer.parseInt(args[4]) : 7;
    Path folder = Files.createTempDirectory("why");
    Knowledge knowledge = SampleKnowledge.in(folder);
    int[] right = new int[2];
    for (int i = 0; i < planted + quiet; i++) {
      SplittableRandom random = new SplittableRandom(seed + i);
      LocalDate today = EARLIEST_DAY.plusDays(random.nextInt(730));
      List<Incident> incidents = i < planted ? new Plot(random, today).draw(i) : List.of();
      Path file = folder.resolve("shop.sqlite");
      SampleDatabase.write(file, seed + i, today, incidents);
      Reply reply = ask(file, knowledge, today);
      Files.delete(file);

      Set<String> named = named(reply);
      boolean correct =
          named.equals(truth(incidents))
              && (!incidents.isEmpty() || reply.text().contains("Nothing unusual happened"));
      right[i < planted ? 0 : 1] += correct ? 1 : 0;
      System.out.printf(
          "%s seed %d, %s: planted %s, loss %s; named %s%n",
          correct ? "right" : "WRONG",
          seed + i,
          today,
          truth(incidents),
          incidents.stream()
              .map(incident -> Math.round(100 * (1 - incident.factor())) + "%")
              .toList(),
          named);
      if (!correct) {
        System.out.println(reply.text().indent(4));
      }
    }
    int sampleRight = sample(folder, knowledge, days);
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
    System.out.printf(
        "Cause named: %d of %d. Nothing planted, nothing found: %d of %d. The sample: %d of %d.%n",
        right[0], planted, right[1], quiet, sampleRight, days);
  }

  /** Steps of 53 days go through the days of the week and the seasons alike. */
  private static int sample(Path folder, Knowledge knowledge, int days) {
    int right = 0;
    for (int i = 0; i < days; i++) {
      LocalDate today = EARLIEST_DAY.plusDays(5 + 53L * i);
      Reply reply = ask(new SampleDatabase(folder).endingOn(today, () -> {}), knowledge, today);
      boolean correct =
          named(reply)
              .equals(Set.of("unusual true", "segment channel=app", "funnel_step purchases"));
      right += correct ? 1 : 0;
      System.out.printf(
          "%s sample, %s: %s%n",
          correct ? "right" : "WRONG", today, reply.text().lines().findFirst().orElse(""));
    }
    return right;
  }

  private static Reply ask(Path file, Knowledge knowledge, LocalDate today) {
    try (Nl2Sql nl2sql =
        Nl2Sql.builder()
            .jdbcUrl("jdbc:sqlite:" + file)
            .knowledge(knowledge)
            .clock(Clock.fixed(today.atTime(12, 0).toInstant(ZoneOffset.UTC), ZoneOffset.UTC))
            .build()) {
      return Assistant.builder(nl2sql).modelRouting(false).build().reply(QUESTION);
    }
  }

  /** Exactly these must be named: each segment, the funnel's step if one broke, and no others. */
  private static Set<String> truth(List<Incident> incidents) {
    Set<String> truth = new TreeSet<>(Set.of("unusual " + !incidents.isEmpty()));
    for (Incident incident : incidents) {
      if (!incident.where().isEmpty()) {
        truth.add(
            "segment "
                + sorted(
                    incident.where().entrySet().stream()
                        .map(test -> test.getKey() + "=" + test.getValue())));
      }
      if (incident.lever() != Incident.Lever.SALES) {
        truth.add("funnel_step " + incident.lever().name().toLowerCase(Locale.ROOT));
      }
    }
    return truth;
  }

  private static Set<String> named(Reply reply) {
    Set<String> named = new TreeSet<>();
    reply.steps().stream()
        .filter(step -> step.name().equals("conclusion"))
        .flatMap(step -> step.table().stream())
        .flatMap(table -> table.rows().stream())
        .filter(row -> !List.of("period", "component").contains(row.get(0)))
        .forEach(
            row ->
                named.add(
                    row.get(0)
                        + " "
                        + sorted(Stream.of(String.valueOf(row.get(1)).split(", ", -1)))));
    return named;
  }

  private static String sorted(Stream<String> conditions) {
    return conditions.sorted().collect(Collectors.joining(" & "));
  }
}
