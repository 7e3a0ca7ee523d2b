package dev.nl2sql.assistant.internal.workflow;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A message that calls a workflow by name, such as {@code run workflow audit limit=5 last week}.
 *
 * @param rest the words that are left, which may name a metric, a period and a segment
 */
record Order(String name, Map<String, String> parameters, String rest) {
  private static final Pattern RUN =
      Pattern.compile(
          "(?isU)\\s*+(?:run\\s++(?:the\\s++)?workflow\\s|(?:运行|执行)工作流)\\s*+([\\w-]++)(.*)");
  private static final Pattern PARAMETER =
      Pattern.compile("(?U)(?<!\\w)(\\w++)=(?:[\"“]([^\"”]*+)[\"”]|(\\S*+))");

  static Optional<Order> in(String message) {
    Matcher run = RUN.matcher(message);
    if (!run.matches()) {
      return Optional.empty();
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    PARAMETER
        .matcher(run.group(2))
        .results()
        .forEach(
            each ->
                parameters.put(each.group(1), requireNonNullElse(each.group(2), each.group(3))));
    return Optional.of(
        new Order(run.group(1), parameters, PARAMETER.matcher(run.group(2)).replaceAll(" ")));
  }
}
