package dev.nl2sql.benchmarks.accuracy;

import dev.nl2sql.benchmarks.accuracy.Outcomes.Outcome;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Prints what has been saved of a sample. */
final class Standings {
  private static final double Z_95 = 1.96;

  private Standings() {}

  static void print(Outcomes saved, Set<String> sample) throws IOException {
    Map<String, Map<String, Outcome>> systems = new LinkedHashMap<>();
    for (String system : saved.systems()) {
      Map<String, Outcome> outcomes = saved.byId(system);
      outcomes.keySet().retainAll(sample);
      if (!outcomes.isEmpty()) {
        systems.put(system, outcomes);
      }
    }
    System.out.printf(
        "%-16s %5s %9s %7s %6s %10s %10s %8s %13s%n",
        "System",
        "Asked",
        "Accuracy",
        "±95%",
        "Calls",
        "Tokens in",
        "Tokens out",
        "Seconds",
        "Failed calls");
    systems.forEach((system, outcomes) -> printTotals(system, outcomes.values()));
    System.out.println("Calls, tokens and seconds are means for a question. Paired differences:");
    for (String base : systems.keySet()) {
      for (String system : systems.keySet()) {
        if (rank(system) > rank(base) && !Contender.BASELINES.contains(system)) {
          printDifference(
              system + " - " + base,
              systems.getOrDefault(system, Map.of()),
              systems.getOrDefault(base, Map.of()));
        }
      }
    }
  }

  private static int rank(String system) {
    return Contender.names().indexOf(AccuracyBenchmark.withoutLabel(system));
  }

  private static void printTotals(String system, Collection<Outcome> outcomes) {
    double share = mean(outcomes, outcome -> outcome.right() ? 1 : 0);
    List<Meter.Call> calls = outcomes.stream().flatMap(each -> each.calls().stream()).toList();
    double asked = outcomes.size();
    System.out.printf(
        "%-16s %5d %9.1f %7.1f %6.2f %10.0f %10.0f %8.1f %13d%n",
        system,
        outcomes.size(),
        100 * share,
        100 * Z_95 * Math.sqrt(share * (1 - share) / asked),
        calls.size() / asked,
        calls.stream().mapToDouble(Meter.Call::inputTokens).sum() / asked,
        calls.stream().mapToDouble(Meter.Call::outputTokens).sum() / asked,
        mean(outcomes, Outcome::seconds),
        calls.stream().filter(Meter.Call::failed).count());
  }

  private static void printDifference(
      String title, Map<String, Outcome> ours, Map<String, Outcome> base) {
    int shared = 0;
    int won = 0;
    int lost = 0;
    for (Outcome outcome : ours.values()) {
      Outcome other = base.get(outcome.id());
      if (other != null) {
        shared++;
        won += outcome.right() && !other.right() ? 1 : 0;
        lost += !outcome.right() && other.right() ? 1 : 0;
      }
    }
    if (shared > 0) {
      double difference = (double) (won - lost) / shared;
      double variance = (double) (won + lost) / shared - difference * difference;
      System.out.printf(
          "  %-28s %+5.1f ± %4.1f on %d questions (%d won, %d lost)%n",
          title, 100 * difference, 100 * Z_95 * Math.sqrt(variance / shared), shared, won, lost);
    }
  }

  private static double mean(Collection<Outcome> outcomes, ToDoubleFunction<Outcome> value) {
    return outcomes.stream().mapToDouble(value).average().orElseThrow();
  }
}
