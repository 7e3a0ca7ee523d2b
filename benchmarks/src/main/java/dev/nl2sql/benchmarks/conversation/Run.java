package dev.nl2sql.benchmarks.conversation;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nl2sql.Budget;
import dev.nl2sql.benchmarks.data.JsonLines;
import dev.nl2sql.benchmarks.data.Models;
import dev.nl2sql.model.LanguageModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A run with a real model: its options, its workers, and the file that lets it go on later. */
final class Run {
  static final Clock CLOCK = Clock.fixed(Instant.parse("2025-03-15T12:00:00Z"), ZoneOffset.UTC);

  /** A local model can be very slow. */
  static final Budget PATIENT = Budget.defaults().withDeadline(Duration.ofDays(1));

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final double Z_95 = 1.96;

  private final Map<String, String> options = new HashMap<>();
  private final String modelName = System.getenv().getOrDefault("NL2SQL_MODEL", "");

  /** Work that needs the model. */
  interface Task {
    void run(LanguageModel model) throws Exception;
  }

  /** Reads the arguments after the data folder: these options, and those of every run. */
  Run(String[] arguments, String... own) {
    List<String> known = Stream.concat(Stream.of(own), Stream.of("--parallel", "--out")).toList();
    for (int i = 1; i < arguments.length; i++) {
      if (arguments[i].equals("--report")) {
        options.put("--report", "");
      } else if (known.contains(arguments[i]) && i + 1 < arguments.length) {
        options.put(arguments[i], arguments[i + 1]);
        i++;
      } else {
        throw new IllegalArgumentException(
            arguments[i] + " is not --report, or one of " + known + " with a value");
      }
    }
    if (modelName.isBlank()) {
      throw new IllegalArgumentException("Set NL2SQL_MODEL: outcomes are saved under its name");
    }
  }

  String option(String name, String byDefault) {
    return options.getOrDefault(name, byDefault);
  }

  String modelName() {
    return modelName;
  }

  Path folder() {
    Path cache = Path.of(System.getProperty("user.home"), ".cache", "nl2sql", "conversation");
    return Path.of(option("--out", cache.toString()));
  }

  Path file(String name) {
    return folder().resolve(modelName.replaceAll("[^\\w.-]", "_")).resolve(name + ".jsonl");
  }

  /** Does the tasks, unless only the report is wanted. The first failure ends the run. */
  void perform(List<Task> tasks) throws Exception {
    if (options.containsKey("--report") || tasks.isEmpty()) {
      return;
    }
    LanguageModel model = Models.fromEnvironment();
    ExecutorService workers =
        Executors.newFixedThreadPool(Integer.parseInt(option("--parallel", "1")));
    try (AutoCloseable unused = (AutoCloseable) model) {
      List<Future<Boolean>> pending = new ArrayList<>();
      for (Task task : tasks) {
        pending.add(
            workers.submit(
                () -> {
                  task.run(model);
                  return true;
                }));
      }
      for (Future<Boolean> task : pending) {
        task.get();
      }
    } finally {
      workers.shutdownNow();
    }
  }

  synchronized void save(String name, Object outcome) throws IOException {
    Files.createDirectories(file(name).getParent());
    Files.writeString(file(name), JSON.writeValueAsString(outcome) + "\n", CREATE, APPEND);
  }

  <T> Map<String, T> saved(String name, Class<T> type) throws IOException {
    Map<String, T> byId = new HashMap<>();
    if (Files.exists(file(name))) {
      for (JsonNode line : JsonLines.read(file(name))) {
        byId.put(line.path("id").asText(), JSON.treeToValue(line, type));
      }
    }
    return byId;
  }

  /** Returns the share of the items that pass a test, with its 95% Wilson interval. */
  static <T> String share(List<T> items, Predicate<T> test) {
    long count = items.stream().filter(test).count();
    if (items.isEmpty()) {
      return "none";
    }
    double n = items.size();
    double pull = Z_95 * Z_95;
    double middle = (count + pull / 2) / (n + pull);
    double half = Z_95 * Math.sqrt(count * (n - count) / n + pull / 4) / (n + pull);
    return String.format(
        Locale.ROOT,
        "%d/%d = %.1f%% (%.0f-%.0f)",
        count,
        items.size(),
        100 * count / n,
        100 * Math.max(0, middle - half),
        100 * (middle + half));
  }
}
