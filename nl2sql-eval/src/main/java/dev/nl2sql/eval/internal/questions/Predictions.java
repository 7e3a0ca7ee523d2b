package dev.nl2sql.eval.internal.questions;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.files.TextFiles;
import dev.nl2sql.internal.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The SQL that some system wrote for each question's id, and what was amiss in its file. */
public record Predictions(Map<String, String> sqlById, List<String> faults) {
  /** What BIRD puts between a prediction and its database. */
  public static final String BIRD_SEPARATOR = "\t----- bird -----\t";

  private static final Pattern BIRD_START = Pattern.compile("\\s*+\\{\\s*+\"\\d++\"\\s*+:");

  /** Reads any of the submission formats; {@code system} is empty unless the file has several. */
  public static Predictions read(Path path, String system, QuestionFile questions) {
    List<String> faults = new ArrayList<>();
    Map<String, String> sqlById;
    if (Files.isDirectory(path)) {
      sqlById = folder(path, questions);
    } else {
      String text = Lines.text(path);
      if (BIRD_START.matcher(text).lookingAt()) {
        sqlById = bird(path, text, questions);
      } else if (path.toString().matches("(?is).*\\.(jsonl?|ndjson|csv|tsv)")
          || text.stripLeading().startsWith("{")) {
        sqlById = records(path, text, system, faults);
      } else {
        sqlById = spider(path, text, questions);
      }
    }
    Set<String> ids = questions.cases().stream().map(Case::id).collect(toSet());
    List<String> strays =
        sqlById.keySet().stream().filter(id -> !ids.contains(id)).sorted().toList();
    if (strays.size() == sqlById.size()) {
      throw new ConfigurationException(
          path
              + ": no prediction has the id of a question."
              + faults.stream().limit(1).map(fault -> " " + fault).collect(joining()));
    }
    if (!strays.isEmpty()) {
      faults.add(
          path
              + ": no question has the id "
              + strays.get(0)
              + " (in all, "
              + strays.size()
              + " such ids).");
    }
    return new Predictions(sqlById, faults);
  }

  private static Map<String, String> folder(Path folder, QuestionFile questions) {
    Map<String, String> sqlById = new HashMap<>();
    for (Case next : questions.cases()) {
      if (FileNames.isPlain(next.id()) && Files.exists(folder.resolve(next.id() + ".sql"))) {
        sqlById.put(next.id(), TextFiles.read(folder.resolve(next.id() + ".sql")));
      }
    }
    return sqlById;
  }

  /** BIRD's scorer goes by order, so keys that count up through the whole set are positions. */
  private static Map<String, String> bird(Path file, String text, QuestionFile questions) {
    Map<String, String> byKey = new HashMap<>();
    try {
      for (Map.Entry<String, JsonNode> entry : Json.mapper().readTree(text).properties()) {
        byKey.put(entry.getKey(), entry.getValue().asText("").split(BIRD_SEPARATOR, -1)[0]);
      }
    } catch (JsonProcessingException e) {
      throw new ConfigurationException(
          file + ": this is not valid JSON: " + e.getOriginalMessage(), e);
    }
    List<String> positions =
        IntStream.range(0, questions.size()).mapToObj(String::valueOf).toList();
    return byKey.keySet().equals(Set.copyOf(positions))
        ? byPosition(positions.stream().map(key -> byKey.getOrDefault(key, "")).toList(), questions)
        : byKey;
  }

  private static Map<String, String> spider(Path file, String text, QuestionFile questions) {
    List<String> lines = new ArrayList<>(text.lines().toList());
    while (lines.size() > questions.size() && lines.get(lines.size() - 1).isBlank()) {
      lines.remove(lines.size() - 1);
    }
    if (lines.size() != questions.size()) {
      throw new ConfigurationException(
          String.format(
              Locale.ROOT,
              "%s: there are %d lines for %d questions. Give one query a line, or JSON Lines with id and sql.",
              file,
              lines.size(),
              questions.size()));
    }
    Map<String, String> sqlById = byPosition(lines, questions);
    for (Case next : questions.cases()) {
      // Spider's own files end each line with the database.
      sqlById.computeIfPresent(
          next.id(),
          (id, sql) -> sql.replaceFirst("\t" + Pattern.quote(next.database()) + "$", ""));
    }
    return sqlById;
  }

  private static Map<String, String> byPosition(List<String> queries, QuestionFile questions) {
    Map<String, String> sqlById = new HashMap<>();
    questions.cases().forEach(next -> sqlById.put(next.id(), queries.get(next.position())));
    return sqlById;
  }

  private static Map<String, String> records(
      Path file, String text, String system, List<String> faults) {
    Map<String, String> sqlById = new HashMap<>();
    Set<String> systems = new TreeSet<>();
    for (Line line : Lines.read(file, text, Field.ID)) {
      try {
        line.requireSound();
        String id = line.text(Field.ID);
        if (id.isEmpty()
            || line.fields().keySet().stream().noneMatch(Field.PREDICTION.keys()::contains)) {
          throw line.location().error("a prediction needs id and sql.");
        }
        systems.add(line.text(Field.SYSTEM));
        boolean wanted =
            system.isEmpty() ? systems.size() == 1 : system.equals(line.text(Field.SYSTEM));
        if (wanted && sqlById.putIfAbsent(id, line.text(Field.PREDICTION)) != null) {
          throw line.location().error("this is a second prediction for " + id + ".");
        }
      } catch (ConfigurationException e) {
        faults.add(String.valueOf(e.getMessage()));
      }
    }
    if (system.isEmpty() ? systems.size() > 1 : !systems.contains(system)) {
      throw new ConfigurationException(
          file + ": name one of the systems in it: " + String.join(", ", systems) + ".");
    }
    return sqlById;
  }
}
