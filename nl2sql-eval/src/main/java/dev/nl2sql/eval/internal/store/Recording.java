package dev.nl2sql.eval.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.eval.internal.questions.Case;
import dev.nl2sql.internal.json.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each question's model calls. A question is known by its words, so it may move in its file. */
public final class Recording {
  private static final String FORMAT = "nl2sql recording";

  private final Heading heading;
  private final Map<List<String>, List<ModelCall>> calls = new HashMap<>();

  private Recording(List<JsonNode> lines) {
    heading = Heading.fromJson(lines.get(0));
    for (JsonNode line : lines.subList(1, lines.size())) {
      String database = line.path("db").asText();
      String question = line.required("question").asText();
      List<ModelCall> own = line.path("calls").valueStream().map(ModelCall::fromJson).toList();
      calls.put(List.of(database, question), own);
      calls.put(List.of(database, question, line.path("id").asText()), own);
    }
  }

  public static Recording read(Path file) {
    List<JsonNode> lines = Journal.read(file, FORMAT);
    return Journal.interpret(file, () -> new Recording(lines));
  }

  public Heading heading() {
    return heading;
  }

  public List<ModelCall> callsFor(Case next) {
    return calls.getOrDefault(
        List.of(next.database(), next.question(), next.id()),
        calls.getOrDefault(List.of(next.database(), next.question()), List.of()));
  }

  /** Adds to a recording, a line for each question. */
  public static final class Writer implements AutoCloseable {
    private final Path file;
    private final Journal journal;

    public Writer(Path file, boolean resume) {
      this.file = file;
      this.journal = Journal.open(file, FORMAT, resume);
    }

    public Optional<Heading> heading() {
      return Journal.interpret(
          file, () -> journal.earlier().stream().findFirst().map(Heading::fromJson));
    }

    public void begin(Heading heading) {
      heading().ifPresent(earlier -> earlier.requireSame(file, heading));
      journal.begin(heading.toJson());
    }

    public void add(Case next, List<ModelCall> calls) {
      ObjectNode line =
          Json.mapper()
              .createObjectNode()
              .put("id", next.id())
              .put("db", next.database())
              .put("question", next.question());
      line.putArray("calls").addAll(calls.stream().map(ModelCall::toJson).toList());
      journal.append(line);
    }

    @Override
    public void close() {
      journal.close();
    }
  }
}
