package dev.nl2sql.benchmarks.accuracy;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nl2sql.benchmarks.data.JsonLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What each system made of each question: a file for each system, and a line for each question. */
record Outcomes(Path folder) {
  private static final ObjectMapper JSON = new ObjectMapper();

  record Outcome(
      String id,
      String db,
      String question,
      boolean right,
      String gold,
      String sql,
      String note,
      double seconds,
      List<Meter.Call> calls) {}

  synchronized void add(String system, Outcome outcome) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(file(system), JSON.writeValueAsString(outcome) + "\n", CREATE, APPEND);
  }

  Map<String, Outcome> byId(String system) throws IOException {
    Map<String, Outcome> outcomes = new HashMap<>();
    if (Files.exists(file(system))) {
      for (JsonNode line : JsonLines.read(file(system))) {
        outcomes.put(line.path("id").asText(), JSON.treeToValue(line, Outcome.class));
      }
    }
    return outcomes;
  }

  List<String> systems() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> String.valueOf(file.getFileName()))
          .filter(name -> name.endsWith(".jsonl"))
          .map(name -> name.substring(0, name.lastIndexOf('.')))
          .sorted()
          .toList();
    }
  }

  private Path file(String system) {
    return folder.resolve(system + ".jsonl");
  }
}
