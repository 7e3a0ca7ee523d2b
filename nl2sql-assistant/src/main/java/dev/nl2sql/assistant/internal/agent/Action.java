package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.json.Json;
import dev.nl2sql.model.Tool;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A tool as the executor sees it. */
record Action(
    Tool tool, Kind kind, boolean needsApproval, BiFunction<Arguments, Desk, Finding> work) {
  /** What a call leaves behind, which decides whether it may be made again. */
  enum Kind {
    /** Reads or computes data, and is made again on resuming. */
    DATA,
    /** Reads something else. */
    LOOKUP,
    /** Works on the workspace, so it may hand back what the model wrote there. */
    FILE,
    /** May change the world, and is never made twice. */
    EFFECT,
    /** Steers the agent. */
    CONTROL
  }

  /**
   * Declares a built-in tool.
   *
   * @param properties the members of the schema's {@code properties}, with single quotes
   */
  static Action of(
      Kind kind,
      String name,
      String description,
      String properties,
      List<String> required,
      BiFunction<Arguments, Desk, Finding> work) {
    String schema =
        "{\"type\":\"object\",\"properties\":{%s},\"required\":%s}"
            .formatted(properties.replace('\'', '"'), Json.cell(required));
    return new Action(Tool.of(name, description, schema), kind, false, work);
  }

  /** The properties of parameters that are plain texts. */
  static String texts(String... names) {
    return Stream.of(names).map(name -> "'" + name + "':{'type':'string'}").collect(joining(","));
  }

  String name() {
    return tool.name();
  }
}
