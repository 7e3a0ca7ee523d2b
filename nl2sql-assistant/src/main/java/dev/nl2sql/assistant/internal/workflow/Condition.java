package dev.nl2sql.assistant.internal.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.nl2sql.internal.files.Node;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A branch's test: comparisons joined by "and" and "or", of which "and" binds more tightly. */
record Condition(String text, List<List<Test>> alternatives) {
  private static final String OPERAND =
      "('[^']*'|-?\\d+(?:\\.\\d+)?(?![\\p{L}_])|[\\p{L}\\p{N}_.]+)";
  private static final Pattern TEST =
      Pattern.compile(
          "(?i)\\G\\s*(not\\s+)?"
              + OPERAND
              + "(?:\\s*(<=|>=|<>|!=|==?|<|>)\\s*"
              + OPERAND
              + ")?\\s*(and\\b|or\\b|\\z)");

  /** With no operator, it holds if the left side is true, or a number other than zero, or text. */
  record Test(boolean negated, String left, String operator, String right) {}

  static Condition read(Node node) {
    String text = node.text().strip();
    List<List<Test>> alternatives = new ArrayList<>(List.of(new ArrayList<>()));
    for (Matcher m = TEST.matcher(text); m.find(); ) {
      alternatives
          .get(alternatives.size() - 1)
          .add(
              new Test(
                  m.group(1) != null,
                  m.group(2),
                  requireNonNullElse(m.group(3), ""),
                  requireNonNullElse(m.group(4), "0")));
      if (m.group(5).isEmpty()) {
        return new Condition(text, alternatives);
      } else if (m.group(5).equalsIgnoreCase("or")) {
        alternatives.add(new ArrayList<>());
      }
    }
    throw node.error(
        "must be a test such as \"step.found\" or \"step.total > 100 and not other.rows\", without brackets.");
  }

  List<String> names() {
    return alternatives.stream()
        .flatMap(List::stream)
        .flatMap(test -> Stream.of(test.left(), test.right()))
        .filter(operand -> constant(operand).isEmpty())
        .toList();
  }

  boolean holds(Function<String, Optional<Object>> values) {
    Function<String, Optional<Object>> operands =
        operand -> constant(operand).or(() -> values.apply(operand));
    return alternatives.stream()
        .anyMatch(
            tests -> tests.stream().allMatch(test -> holds(test, operands) != test.negated()));
  }

  /** No comparison holds for a missing value. */
  private static boolean holds(Test test, Function<String, Optional<Object>> operands) {
    Object left = operands.apply(test.left()).orElse(null);
    Object right = operands.apply(test.right()).orElse(null);
    if (left == null || right == null) {
      return false;
    } else if (test.operator().isEmpty()) {
      return left instanceof Number number
          ? number.doubleValue() != 0
          : !left.equals(false) && !left.equals("");
    }
    int order =
        left instanceof Number one && right instanceof Number other
            ? (int) Math.signum(one.doubleValue() - other.doubleValue())
            : left.toString().compareTo(right.toString());
    return switch (test.operator()) {
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      case ">=" -> order >= 0;
      case "=", "==" -> order == 0;
      default -> order != 0;
    };
  }

  private static Optional<Object> constant(String operand) {
    if (operand.startsWith("'")) {
      return Optional.of(operand.substring(1, operand.length() - 1));
    } else if (operand.matches("(?i)true|false")) {
      return Optional.of(Boolean.valueOf(operand));
    }
    return operand.matches("-?\\d+(\\.\\d+)?")
        ? Optional.of(new BigDecimal(operand))
        : Optional.empty();
  }
}
