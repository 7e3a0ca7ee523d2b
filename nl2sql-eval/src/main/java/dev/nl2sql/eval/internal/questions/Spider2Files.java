package dev.nl2sql.eval.internal.questions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.internal.files.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The gold results and documents that Spider 2.0-lite keeps apart from its questions. */
final class Spider2Files {
  private final Path gold;
  private final Path documents;
  private final Map<String, Line> conditions = new HashMap<>();

  Spider2Files(Path folder) {
    gold = folder.resolve("evaluation_suite/gold");
    documents = folder.resolve("resource/documents");
    Path file = gold.resolve("spider2lite_eval.jsonl");
    if (Files.exists(file)) {
      for (Line line : Lines.read(file, Lines.text(file), Field.ID)) {
        line.requireSound();
        conditions.put(line.text(Field.ID), line);
      }
    }
  }

  /** The text goes to the model, so a name may not lead out of the folder. */
  String document(Line line) {
    String name = line.text(Field.DOCUMENT);
    if (name.isEmpty()) {
      return "";
    }
    if (!FileNames.isPlain(name) || !Files.isRegularFile(documents.resolve(name))) {
      throw line.location().error("the document " + name + " is not in " + documents + ".");
    }
    return TextFiles.read(documents.resolve(name));
  }

  List<String> queries(String id) {
    return existing("sql", id + ".sql").map(TextFiles::read).stream().toList();
  }

  /** A question with several right answers has ID_a.csv, ID_b.csv and so on. */
  List<Gold.ResultFile> results(String id) {
    Line condition = conditions.get(id);
    if (condition == null) {
      return List.of();
    }
    List<Path> files = new ArrayList<>();
    existing("exec_result", id + ".csv").ifPresent(files::add);
    for (char letter = 'a'; letter <= 'z'; letter++) {
      existing("exec_result", id + "_" + letter + ".csv").ifPresent(files::add);
    }
    JsonNode columns = condition.value(Field.COLUMNS);
    List<Gold.ResultFile> results = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      JsonNode own = columns.path(0).isArray() ? columns.path(i) : columns;
      results.add(
          new Gold.ResultFile(
              files.get(i),
              own.valueStream().filter(JsonNode::isInt).map(JsonNode::asInt).toList(),
              !condition.flag(Field.IGNORE_ORDER, false)));
    }
    return results;
  }

  private Optional<Path> existing(String folder, String name) {
    return FileNames.isPlain(name)
        ? Optional.of(gold.resolve(folder).resolve(name)).filter(Files::isRegularFile)
        : Optional.empty();
  }
}
