package dev.nl2sql.internal.prompt;

import dev.nl2sql.generation.Prompt;
import dev.nl2sql.model.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Composes the messages of schema linking for one question. Thread-safe. */
public final class LinkingPrompts {
  /** What the model is asked for. */
  public enum Step {
    TERMS,
    RANKING,
    TABLES,
    COLUMNS,
    KNOWLEDGE;

    /** The value of the template variable {@code step}. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Templates templates;
  private final Message system;
  private final Map<String, Object> values;

  LinkingPrompts(Templates templates, Map<String, Object> stable, Map<String, Object> values) {
    this.templates = templates;
    this.system = Message.system(templates.render(Prompt.LINKING_SYSTEM, stable));
    this.values = Map.copyOf(values);
  }

  /**
   * The messages of one step.
   *
   * @param table the one whose columns the options are, or empty
   */
  public List<Message> step(
      Step step, String table, List<String> options, List<String> precedents) {
    Map<String, Object> all = new HashMap<>(values);
    all.putAll(
        Map.of("step", step.label(), "table", table, "options", options, "precedents", precedents));
    return List.of(system, Message.user(templates.render(Prompt.LINKING_QUESTION, all)));
  }

  /** The message after a choice that could not be read, or that named {@code unknown} things. */
  public Message retry(List<String> unknown) {
    Map<String, Object> all = new HashMap<>(values);
    all.put("unknown", unknown);
    return Message.user(templates.render(Prompt.LINKING_REPAIR, all));
  }
}
