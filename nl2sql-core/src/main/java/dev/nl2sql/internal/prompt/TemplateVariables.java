package dev.nl2sql.internal.prompt;

import dev.nl2sql.generation.Prompt;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which variables each template gets, so that a mistake in an override shows at start-up. */
final class TemplateVariables {
  private static final Pattern INERT =
      Pattern.compile("(?s)\\{#.*?#}|\\{%-?\\s*verbatim.*?endverbatim\\s*-?%}");
  private static final Pattern CODE = Pattern.compile("(?s)\\{\\{(.*?)}}|\\{%-?\\s*(\\w+)(.*?)%}");
  private static final Pattern STRING =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'");
  // Attributes, filters, tests, functions and named arguments look like variables but are none.
  private static final Pattern NOT_VARIABLE =
      Pattern.compile("(?:[.|]|\\bis(?:\\s+not)?\\b)\\s*\\w+|\\w+\\s*(?=\\(|=[^=])");
  private static final Pattern NAME = Pattern.compile("\\b[A-Za-z_]\\w*");
  private static final Set<String> KEYWORDS =
      Set.of(
          "and", "or", "not", "in", "contains", "equals", "true", "false", "null", "none", "loop");

  private TemplateVariables() {}

  /** Catches unknown names in branches that no sample happens to take. */
  static void requireKnown(Prompt prompt, String source) {
    Set<String> given = sample(prompt, true).keySet();
    Set<String> declared = new HashSet<>(given);
    for (Matcher code = CODE.matcher(INERT.matcher(source).replaceAll("")); code.find(); ) {
      String tag = code.group(2) == null ? "" : code.group(2);
      String expression =
          STRING.matcher(tag.isEmpty() ? code.group(1) : code.group(3)).replaceAll(" ");
      List<String> all = NAME.matcher(expression).results().map(name -> name.group()).toList();
      switch (tag) {
        case "for", "set" -> declared.addAll(all.subList(0, Math.min(1, all.size())));
        case "macro", "filter", "block", "endblock" -> declared.addAll(all);
        default -> {}
      }
      for (Matcher name = NAME.matcher(NOT_VARIABLE.matcher(expression).replaceAll(" "));
          name.find(); ) {
        if (!declared.contains(name.group()) && !KEYWORDS.contains(name.group())) {
          throw new IllegalArgumentException(
              "it has no variable '"
                  + name.group()
                  + "'; its variables are "
                  + String.join(", ", given)
                  + ".");
        }
      }
    }
  }

  /** One set of values with everything present, and one with everything absent. */
  static List<Map<String, Object>> samples(Prompt prompt) {
    return List.of(sample(prompt, true), sample(prompt, false));
  }

  private static Map<String, Object> sample(Prompt prompt, boolean full) {
    Sample sample = new Sample(full, new TreeMap<>());
    sample.texts("dialect", "server", "language", "schema", "overview");
    sample.lists("terms", "dialectRules", "rules");
    sample.flags("portable", "wholeSchema", "mayClarify");
    switch (prompt) {
      // Nothing that a user typed can be put into a system message.
      case SYSTEM -> {
        sample.records("shapes", "question", "sql");
        return sample.values();
      }
      case INTENT_SYSTEM, VERIFICATION_SYSTEM, LINKING_SYSTEM -> {
        return sample.values();
      }
      case CONTEXT, INTENT_QUESTION, PLAN_FIRST, DECOMPOSED -> {}
      case LINKING_QUESTION -> {
        sample.texts("step", "table");
        sample.lists("options", "precedents");
      }
      case LINKING_REPAIR -> sample.lists("unknown");
      case REVIEW -> {
        sample.texts("sql");
        sample.lists("businessRules");
      }
      case QUESTION, FOLLOW_UP -> sample.texts("context");
      case REPAIR -> {
        sample.texts("sql", "suggestion");
        sample.flags("afresh");
        sample.records("problems", "code", "detail", "advice");
      }
      case VERIFICATION_QUESTION -> {
        sample.texts("sql", "columns", "rowCount");
        sample.lists("rows");
        sample.flags("truncated");
      }
    }
    sample.texts("question", "standalone", "instruction", "plan", "now", "today", "zone", "period");
    sample.lists("metrics", "dimensions", "filters", "samples", "matches", "knowledge", "examples");
    sample.records("history", "question", "sql", "asked");
    sample.texts("datasets");
    sample.flags("datasetsOnly");
    return sample.values();
  }

  private record Sample(boolean full, Map<String, Object> values) {
    void texts(String... names) {
      put(names, full ? "text" : "");
    }

    void lists(String... names) {
      put(names, full ? List.of("text") : List.of());
    }

    void flags(String... names) {
      put(names, full);
    }

    void records(String name, String... fields) {
      Sample item = new Sample(true, new TreeMap<>());
      item.texts(fields);
      values.put(name, full ? List.of(item.values()) : List.of());
    }

    private void put(String[] names, Object value) {
      for (String name : names) {
        values.put(name, value);
      }
    }
  }
}
