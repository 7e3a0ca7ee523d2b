package dev.nl2sql.assistant.internal.workflow;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.assistant.Algorithm;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.assistant.internal.workflow.message.Cover;
import dev.nl2sql.assistant.internal.workflow.message.Message;
import dev.nl2sql.assistant.internal.workflow.steps.Algorithms;
import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.files.Spelling;
import dev.nl2sql.internal.time.Grain;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one workflow, and checks all that can be known without the database. */
final class DefinitionReader {
  private static final int VERSION = 1;
  private static final int MAX_STEPS = 100;
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final List<String> KINDS = List.of("query", "algorithm", "branch", "chart");
  private static final Map<String, List<String>> KEYS =
      Map.of(
          "query", List.of("query", "name", "metric", "reset", "segment", "period", "grain", "say"),
          "algorithm", List.of("algorithm", "name", "metric", "reset", "say"),
          "branch", List.of("branch", "name", "then", "else", "say"),
          "chart", List.of("chart", "name", "type", "title", "say"));
  private static final List<String> IN_TEXT =
      List.of("metric", "period", "period.start", "period.end", "segment");
  private static final List<String> IN_SQL =
      List.of(
          "metric",
          "dataset",
          "date",
          "period",
          "period.start",
          "period.end",
          "segment",
          "filters");

  private final Map<String, Optional<String>> parameters = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();

  private DefinitionReader() {}

  /** Reads the workflows of a file. */
  static List<Definition> file(Node root) {
    Fields.checkVersion(root, VERSION);
    Fields fields = Fields.of(root, List.of("version", "workflows"));
    fields.required("version");
    return fields.required("workflows").entries().entrySet().stream()
        .map(entry -> read(entry.getKey(), entry.getValue()))
        .toList();
  }

  static Definition read(String name, Node node) {
    return new DefinitionReader().workflow(name.strip(), node);
  }

  private Definition workflow(String name, Node node) {
    if (!name.matches("[\\p{L}_][\\p{L}\\p{N}_-]*")) {
      throw node.error("must be named with letters, digits, '_' and '-', not '" + name + "'.");
    }
    Fields fields = Fields.of(node, List.of("description", "covers", "parameters", "steps"));
    List<Cover> covers =
        fields.get("covers").map(Node::oneOrMore).orElse(List.of()).stream()
            .map(Cover::read)
            .toList();
    Map<String, String> defaults = new LinkedHashMap<>();
    fields
        .entries("parameters")
        .forEach(
            (parameter, value) -> {
              if (Definition.FOCUS.contains(parameter) && !value.isNull()) {
                defaults.put(parameter, value.text().strip());
              } else if (!Definition.FOCUS.contains(parameter)) {
                if (value.isNull() && !covers.isEmpty()) {
                  throw value.error(
                      "needs a default, since a question that the workflow covers cannot give it.");
                }
                parameters.put(
                    checked(parameter, value),
                    value.isNull() ? Optional.empty() : Optional.of(value.text()));
              }
            });
    if (defaults.containsKey("period") && !Message.isPeriod(defaults.get("period"))) {
      throw requireNonNull(fields.entries("parameters").get("period"))
          .error("must be a period, such as 'last week' or '2025-03-01 to 2025-03-14'.");
    }
    Node steps = fields.required("steps");
    if (steps.items().isEmpty()) {
      throw steps.error("must not be empty.");
    }
    return new Definition(
        name,
        fields.text("description").strip(),
        covers,
        parameters,
        defaults,
        steps(steps.items(), Map.of()),
        node.location());
  }

  private String checked(String name, Node node) {
    if (!NAME.matcher(name).matches() || IN_SQL.contains(name)) {
      throw node.error(
          "cannot be called '%s'. A name has letters, digits and '_', and is none of: %s."
              .formatted(name, String.join(", ", IN_SQL)));
    } else if (!names.add(name)) {
      throw node.error(
          "is called '"
              + name
              + "', as another step or parameter is. Give it a 'name' of its own.");
    } else if (names.size() > MAX_STEPS) {
      throw node.error(
          "is one too many: a workflow may have " + MAX_STEPS + " steps and parameters.");
    }
    return name;
  }

  /** A step may name those before it, but none within a branch that has ended. */
  private List<Definition.Step> steps(List<Node> nodes, Map<String, Definition.Action> before) {
    Map<String, Definition.Action> visible = new LinkedHashMap<>(before);
    List<Definition.Step> steps = new ArrayList<>();
    nodes.forEach(node -> steps.add(step(node, visible)));
    return List.copyOf(steps);
  }

  private Definition.Step step(Node node, Map<String, Definition.Action> visible) {
    Fields any =
        Fields.of(node, KINDS.stream().flatMap(kind -> keys(kind).stream()).distinct().toList());
    List<String> kinds = KINDS.stream().filter(kind -> any.written(kind).isPresent()).toList();
    if (kinds.size() != 1) {
      throw node.error("must have exactly one of: " + String.join(", ", KINDS) + ".");
    }
    String kind = kinds.get(0);
    Fields fields = Fields.of(node, keys(kind));
    Node main = fields.required(kind);
    Optional<Algorithm> algorithm = fields.choice("algorithm", Algorithm.class);
    String name =
        checked(
            fields
                .get("name")
                .map(given -> given.text().strip())
                .or(() -> algorithm.map(each -> each.name().toLowerCase(Locale.ROOT)))
                .orElse(kind + "_" + (names.size() + 1)),
            fields.get("name").orElse(node));
    Definition.Action action =
        switch (kind) {
          case "query" -> query(fields, main, visible);
          case "algorithm" -> new Definition.Analyse(algorithm.orElseThrow());
          case "branch" -> branch(fields, main, visible);
          default -> chart(fields, main, visible);
        };
    visible.put(name, action);
    List<String> reset = fields.texts("reset").stream().map(Fields::normalize).toList();
    if (!List.of("period", "segment").containsAll(reset)) {
      throw fields.required("reset").error("may list only period and segment.");
    }
    return new Definition.Step(
        name,
        action,
        fields.get("metric"),
        reset,
        fields.get("say").map(say -> words(say, visible)));
  }

  private static List<String> keys(String kind) {
    return requireNonNull(KEYS.get(kind));
  }

  private Definition.Query query(Fields fields, Node main, Map<String, Definition.Action> visible) {
    Template sql = Template.sql(main);
    sql.names().forEach(name -> requireKnown(name, IN_SQL, visible, main));
    for (String key : List.of("segment", "period")) {
      fields.texts(key).forEach(column -> requireSelected(sql, column, fields.required(key)));
    }
    if (fields.texts("period").size() > 2) {
      throw fields
          .required("period")
          .error("must name the column of the first day, and at most that of the last too.");
    }
    return new Definition.Query(
        sql,
        fields.texts("segment"),
        fields.texts("period"),
        fields.choice("grain", Grain.class).orElse(Grain.DAY),
        main);
  }

  private Definition.Branch branch(
      Fields fields, Node main, Map<String, Definition.Action> visible) {
    Condition condition = Condition.read(main);
    condition.names().forEach(name -> requireKnown(name, List.of(), visible, main));
    if (fields.items("then").isEmpty()
        && fields.items("else").isEmpty()
        && fields.get("say").isEmpty()) {
      throw main.error("needs steps under 'then' or 'else', or something to 'say'.");
    }
    return new Definition.Branch(
        condition, steps(fields.items("then"), visible), steps(fields.items("else"), visible));
  }

  private Definition.Draw chart(Fields fields, Node main, Map<String, Definition.Action> visible) {
    String step = main.text().strip();
    if (!(visible.get(step) instanceof Definition.Query
        || visible.get(step) instanceof Definition.Analyse)) {
      throw main.error(
          "must name an earlier query or algorithm, not '%s'.%s"
              .formatted(step, Spelling.didYouMean(step, visible.keySet())));
    }
    return new Definition.Draw(
        step,
        fields.choice("type", ChartType.class),
        fields.get("title").map(title -> words(title, visible)));
  }

  private Definition.Words words(Node node, Map<String, Definition.Action> visible) {
    Function<Node, Template> read =
        text -> {
          Template template = new Template(text.text().strip());
          template.names().forEach(name -> requireKnown(name, IN_TEXT, visible, text));
          return template;
        };
    if (!node.isMapping()) {
      return new Definition.Words(read.apply(node), read.apply(node));
    }
    Fields languages = Fields.of(node, List.of("en", "zh"));
    Node english = languages.get("en").orElseGet(() -> languages.required("zh"));
    return new Definition.Words(
        read.apply(english), read.apply(languages.get("zh").orElse(english)));
  }

  private void requireKnown(
      String name, List<String> builtIn, Map<String, Definition.Action> visible, Node at) {
    if (builtIn.contains(name) || parameters.containsKey(name)) {
      return;
    }
    String[] parts = name.split("\\.", 2);
    Definition.Action step = parts.length == 2 ? visible.get(parts[0]) : null;
    if (step instanceof Definition.Query query) {
      if (!parts[1].equals("rows")) {
        requireSelected(query.sql(), parts[1], at);
      }
    } else if (step instanceof Definition.Analyse analysis) {
      List<String> values = Algorithms.values(analysis.algorithm());
      if (!values.contains(parts[1])) {
        throw at.error(
            "names '%s', but that step has only: %s.".formatted(name, String.join(", ", values)));
      }
    } else {
      List<String> known =
          Stream.of(builtIn, parameters.keySet(), visible.keySet())
              .flatMap(Collection::stream)
              .toList();
      throw at.error(
          "names '%s', which is neither a parameter nor step.value of an earlier step.%s"
              .formatted(name, Spelling.didYouMean(parts[0], known)));
    }
  }

  private static void requireSelected(Template sql, String column, Node at) {
    if (!Pattern.compile(
            "(?iu)(?<![\\p{L}\\p{N}_{])"
                + Pattern.quote(column)
                + "(?![\\p{L}\\p{N}_}])|(select|,|\\.)\\s*\\*")
        .matcher(sql.text())
        .find()) {
      throw at.error(
          "names the column '" + column + "', which the query does not select. Name it with AS.");
    }
  }
}
