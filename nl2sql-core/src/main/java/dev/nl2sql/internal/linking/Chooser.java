package dev.nl2sql.internal.linking;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.prompt.LinkingPrompts;
import dev.nl2sql.internal.prompt.LinkingPrompts.Step;
import dev.nl2sql.internal.reply.ReplyText;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelRequest;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Puts the steps of schema linking to the model. Whatever it names is checked against the options;
 * a bad choice is retried once, and a step that still fails is left out. Thread-safe.
 */
final class Chooser {
  // Unless its list is bounded, a small model can repeat one name until it runs out of tokens.
  private static final String CHOICE =
      """
      {"type": "object", "required": ["chosen"], "additionalProperties": false, "properties": {
        "chosen": {"type": "array", "maxItems": %s, "items": {"type": "string"}}}}
      """;
  private static final String TERMS =
      """
      {"type": "object", "required": ["columns", "values"], "additionalProperties": false,
       "properties": {"columns": {"type": "array", "maxItems": %1$s, "items": {"type": "string"}},
                      "values": {"type": "array", "maxItems": %1$s, "items": {"type": "string"}}}}
      """
          .formatted(ReplyText.MAX_ITEMS);
  private static final int MAX_REPLY_ECHOED = 1_000;

  /** Words to search for. */
  record Terms(List<String> columns, List<String> values) {}

  /** Something to choose, by the {@code label} that the prompt gives it. */
  record Option<T>(String label, String description, T value) {}

  private final LinkingPrompts prompts;
  private final LanguageModel model;
  private final Set<String> failedSteps = new ConcurrentSkipListSet<>();

  Chooser(LinkingPrompts prompts, LanguageModel model) {
    this.prompts = prompts;
    this.model = model;
  }

  Terms terms() {
    Optional<JsonNode> reply =
        ask(prompts.step(Step.TERMS, "", List.of(), List.of()), TERMS)
            .flatMap(text -> ReplyText.object(text, "columns", "values"));
    if (reply.isEmpty()) {
      failedSteps.add(Step.TERMS.label());
    }
    return reply
        .map(
            node ->
                new Terms(
                    ReplyText.lines(node.path("columns")), ReplyText.lines(node.path("values"))))
        .orElseGet(() -> new Terms(List.of(), List.of()));
  }

  /** Returns the choice in the model's order, or empty if it made none that can be used. */
  <T> Optional<List<T>> choose(
      Step step, String subject, List<Option<T>> options, List<String> precedents) {
    List<String> lines =
        options.stream().map(option -> (option.label() + option.description()).strip()).toList();
    List<Message> messages = new ArrayList<>(prompts.step(step, subject, lines, precedents));
    String schema = CHOICE.formatted(options.size());
    Optional<String> first = ask(messages, schema);
    Optional<Choice<T>> choice = first.flatMap(text -> read(text, options));
    if (first.isPresent() && choice.filter(made -> made.unknown().isEmpty()).isEmpty()) {
      messages.add(Message.assistant(Texts.clip(first.get(), MAX_REPLY_ECHOED) + "\n"));
      messages.add(prompts.retry(choice.map(Choice::unknown).orElse(List.of())));
      Optional<Choice<T>> flawed = choice;
      choice = ask(messages, schema).flatMap(text -> read(text, options)).or(() -> flawed);
    }
    Optional<List<T>> usable =
        choice
            .filter(made -> made.unknown().isEmpty() || !made.known().isEmpty())
            .map(Choice::known);
    if (usable.isEmpty()) {
      failedSteps.add(step.label());
    }
    return usable;
  }

  List<Problem> warnings() {
    return failedSteps.isEmpty()
        ? List.of()
        : List.of(
            Problem.of(
                ProblemCode.RETRIEVAL_DEGRADED,
                "The model gave no usable choice of "
                    + String.join(", ", failedSteps)
                    + ", so what retrieval found was used."));
  }

  private Optional<String> ask(List<Message> messages, String schema) {
    ModelRequest request =
        ModelRequest.builder().purpose("linking").jsonSchema(schema).messages(messages).build();
    try {
      return Optional.of(ReplyText.withoutThinking(model.complete(request).text()));
    } catch (ModelException e) {
      // Only a fault of this one prompt leaves hope for the calls that follow.
      // The first prompt is the shortest: if it is too long, the whole stage needs less evidence.
      if ((e.kind() == ModelException.Kind.CONTEXT_OVERFLOW && !schema.equals(TERMS))
          || e.kind() == ModelException.Kind.REJECTED) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static <T> Optional<Choice<T>> read(String reply, List<Option<T>> options) {
    return ReplyText.object(reply, "chosen")
        .map(node -> node.path("chosen"))
        .filter(JsonNode::isArray)
        .map(
            names -> {
              Set<T> known = new LinkedHashSet<>();
              List<String> unknown = new ArrayList<>();
              for (JsonNode node : names) {
                String name = node.isNumber() ? node.asText() : ReplyText.line(node);
                match(name, options).ifPresentOrElse(known::add, () -> unknown.add(name));
              }
              return new Choice<>(List.copyOf(known), unknown.stream().limit(8).toList());
            });
  }

  /** Models change a name's case and quotes, and add or drop its qualifier. */
  private static <T> Optional<T> match(String name, List<Option<T>> options) {
    return Stream.<UnaryOperator<String>>of(text -> text, Chooser::plain, Chooser::unqualified)
        .map(
            form ->
                options.stream()
                    .filter(option -> form.apply(option.label()).equals(form.apply(name)))
                    .toList())
        .filter(matches -> matches.size() == 1)
        .map(matches -> matches.get(0).value())
        .findFirst();
  }

  private static String plain(String name) {
    return name.replaceAll("[\"`\\[\\]]", "").strip().toLowerCase(Locale.ROOT);
  }

  private static String unqualified(String name) {
    return plain(name.substring(name.lastIndexOf('.') + 1));
  }

  private record Choice<T>(List<T> known, List<String> unknown) {}
}
