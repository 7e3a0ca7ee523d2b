package dev.nl2sql.eval.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.eval.internal.questions.Case;
import dev.nl2sql.internal.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A saved run: its heading, a plan for each time that it was started, and the outcomes. */
public final class RunFile implements AutoCloseable {
  private static final String FORMAT = "nl2sql run";

  private final Path file;
  private final Journal journal;

  public RunFile(Path file, boolean resume) {
    this.file = file;
    this.journal = Journal.open(file, FORMAT, resume);
  }

  public static RunData read(Path file) {
    List<JsonNode> lines = Journal.read(file, FORMAT);
    return Journal.interpret(file, () -> data(lines));
  }

  public Optional<Heading> heading() {
    return Journal.interpret(
        file, () -> journal.earlier().stream().findFirst().map(Heading::fromJson));
  }

  /** Notes what is to be asked, and returns the outcomes that were there by id, oldest first. */
  public Map<String, Scored> begin(
      Heading heading, List<Case> cases, List<String> faults, boolean whole) {
    heading().ifPresent(earlier -> earlier.requireSame(file, heading));
    Map<String, Scored> earlier = Journal.interpret(file, () -> outcomes(journal.earlier()));
    journal.begin(heading.toJson());
    ObjectNode plan = Json.mapper().createObjectNode().put("whole", whole);
    ObjectNode fingerprints = plan.putObject("plan");
    cases.forEach(next -> fingerprints.put(next.id(), next.fingerprint()));
    faults.forEach(plan.putArray("faults")::add);
    journal.append(plan);
    return earlier;
  }

  public void add(Scored outcome) {
    journal.append(outcome.toSavedJson());
  }

  @Override
  public void close() {
    journal.close();
  }

  private static RunData data(List<JsonNode> lines) {
    JsonNode plan =
        lines.stream()
            .filter(line -> line.has("plan"))
            .reduce((earlier, later) -> later)
            .orElseThrow(() -> new IllegalArgumentException("it lists no questions."));
    Map<String, Scored> byId = outcomes(lines);
    List<Scored> outcomes = new ArrayList<>();
    for (Map.Entry<String, JsonNode> question : plan.path("plan").properties()) {
      Scored outcome = byId.get(question.getKey());
      if (outcome != null && outcome.fingerprint().equals(question.getValue().asText())) {
        outcomes.add(outcome);
      }
    }
    List<String> faults =
        new ArrayList<>(plan.path("faults").valueStream().map(JsonNode::asText).toList());
    int planned = plan.path("plan").size();
    if (outcomes.size() < planned) {
      faults.add(
          "The run is unfinished: "
              + outcomes.size()
              + " of "
              + planned
              + " questions were asked.");
    }
    return new RunData(
        Heading.fromJson(lines.get(0)),
        List.copyOf(outcomes),
        List.copyOf(faults),
        plan.path("whole").asBoolean() && outcomes.size() == planned);
  }

  private static Map<String, Scored> outcomes(List<JsonNode> lines) {
    Map<String, Scored> byId = new LinkedHashMap<>();
    lines.stream()
        .skip(1)
        .filter(line -> !line.has("plan"))
        .map(Scored::fromSavedJson)
        .forEach(
            outcome -> {
              byId.remove(outcome.id());
              byId.put(outcome.id(), outcome);
            });
    return byId;
  }
}
