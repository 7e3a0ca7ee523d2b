package dev.nl2sql.benchmarks.conversation;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.AssistantBuilder;
import dev.nl2sql.benchmarks.accuracy.Meter;
import dev.nl2sql.cli.sample.SampleDatabase;
import dev.nl2sql.cli.sample.SampleKnowledge;
import dev.nl2sql.model.LanguageModel;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How often the assistant routes model-labelled messages about the sample shop as labelled.
 *
 * <p>Arguments: the data folder, which is not read; {@code --parallel N}; {@code --out FOLDER};
 * {@code --report} to ask nothing more. {@code NL2SQL_MODEL} and {@code OPENAI_BASE_URL} name the
 * model.
 */
public final class RoutingBenchmark {
  private static final String NAME = "routing";
  private static final String UNCLEAR = "unclear";

  /** What became of a message; {@code unaided} is its route when there is no model at all. */
  record Outcome(
      String id,
      String language,
      boolean followUp,
      String label,
      String route,
      String unaided,
      double seconds,
      List<Meter.Call> calls) {
    boolean right() {
      return route.equals(label);
    }
  }

  private RoutingBenchmark() {}

  /** Routes what has not been routed yet, then prints the report. */
  public static void main(String[] args) throws Exception {
    Run run = new Run(args);
    List<LabelledMessage> messages = LabelledMessage.all();
    Set<String> done = run.saved(NAME, Outcome.class).keySet();
    Queue<LabelledMessage> open =
        new ConcurrentLinkedQueue<>(
            messages.stream().filter(message -> !done.contains(message.text())).toList());
    Run.Task worker = model -> routeAll(run, model, open);
    run.perform(
        Collections.nCopies(
            Math.min(open.size(), Integer.parseInt(run.option("--parallel", "1"))), worker));

    Map<String, Outcome> saved = run.saved(NAME, Outcome.class);
    List<Outcome> outcomes =
        messages.stream().flatMap(message -> Stream.ofNullable(saved.get(message.text()))).toList();
    System.out.printf(
        "%s on %d of %d model-labelled messages, saved in %s%n",
        run.modelName(), outcomes.size(), messages.size(), run.file(NAME));
    print("All", outcomes);
    print("English", where(outcomes, outcome -> outcome.language().equals("en")));
    print("Chinese", where(outcomes, outcome -> outcome.language().equals("zh")));
    print("Follow-ups", where(outcomes, Outcome::followUp));
    outcomes.stream()
        .collect(
            groupingBy(
                Outcome::label, TreeMap::new, groupingBy(Outcome::route, TreeMap::new, counting())))
        .forEach((label, routes) -> System.out.println("Labelled " + label + ": " + routes));
    List<Meter.Call> calls =
        outcomes.stream().flatMap(outcome -> outcome.calls().stream()).toList();
    System.out.printf(
        "A model call: %.0f tokens in, %.0f out%n",
        calls.stream().mapToLong(Meter.Call::inputTokens).average().orElse(0),
        calls.stream().mapToLong(Meter.Call::outputTokens).average().orElse(0));
  }

  private static void routeAll(Run run, LanguageModel model, Queue<LabelledMessage> open)
      throws IOException {
    Meter meter = new Meter(model);
    try (Nl2Sql shop = shop(run.folder().resolve("sample"), meter)) {
      Assistant assistant = assistant(shop).build();
      Assistant unaided = assistant(shop).modelRouting(false).build();
      for (LabelledMessage message = open.poll(); message != null; message = open.poll()) {
        long start = System.nanoTime();
        String route = route(assistant, message);
        double seconds = (System.nanoTime() - start) / 1e9;
        boolean followUp = !message.before().messages().isEmpty();
        Outcome outcome =
            new Outcome(
                message.text(),
                message.language(),
                followUp,
                message.label(),
                route,
                route(unaided, message),
                seconds,
                meter.take());
        run.save(NAME, outcome);
        System.err.printf(
            "%d left: %s, %d calls, %.0f s%n",
            open.size(), outcome.right() ? "right" : "wrong", outcome.calls().size(), seconds);
      }
    }
  }

  private static AssistantBuilder assistant(Nl2Sql shop) {
    return Assistant.builder(shop);
  }

  private static synchronized Nl2Sql shop(Path folder, LanguageModel model) {
    Path file = new SampleDatabase(folder).endingOn(LocalDate.now(Run.CLOCK), () -> {});
    return Nl2Sql.builder()
        .jdbcUrl("jdbc:sqlite:" + file)
        .knowledge(SampleKnowledge.in(folder))
        .model(model)
        .budget(Run.PATIENT)
        .clock(Run.CLOCK)
        .build();
  }

  private static String route(Assistant assistant, LabelledMessage message) {
    return assistant
        .route(message.text(), message.before())
        .map(route -> route.name().toLowerCase(Locale.ROOT))
        .orElse(UNCLEAR);
  }

  private static void print(String title, List<Outcome> outcomes) {
    System.out.println(title);
    line("right", Run.share(outcomes, Outcome::right));
    line("routed by the rules alone", Run.share(outcomes, outcome -> outcome.calls().isEmpty()));
    line(
        "  right",
        Run.share(where(outcomes, outcome -> outcome.calls().isEmpty()), Outcome::right));
    line(
        "right of those left to the model",
        Run.share(where(outcomes, outcome -> !outcome.calls().isEmpty()), Outcome::right));
    line(
        "asked back, of the clear",
        Run.share(
            where(outcomes, outcome -> !outcome.label().equals(UNCLEAR)),
            outcome -> outcome.route().equals(UNCLEAR)));
    line(
        "asked back, of the unclear",
        Run.share(where(outcomes, outcome -> outcome.label().equals(UNCLEAR)), Outcome::right));
    line(
        "right with no model at all",
        Run.share(outcomes, outcome -> outcome.unaided().equals(outcome.label())));
  }

  private static void line(String name, String figure) {
    System.out.printf("  %-34s %s%n", name, figure);
  }

  private static List<Outcome> where(List<Outcome> outcomes, Predicate<Outcome> test) {
    return outcomes.stream().filter(test).toList();
  }
}
