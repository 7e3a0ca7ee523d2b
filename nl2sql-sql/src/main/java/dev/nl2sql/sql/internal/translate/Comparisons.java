package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes conditions. */
final class Comparisons {
  static final Set<String> OPERATORS = Set.of("=", "<>", "<", "<=", ">", ">=");

  private final Target target;
  private final Dates dates;
  private final TextDates textDates;

  Comparisons(Target target, Dates dates) {
    this.target = target;
    this.dates = dates;
    this.textDates = new TextDates(target, dates);
  }

  Sql predicate(String operator, List<Sql> values) {
    Sql first = values.get(0);
    return switch (operator) {
      case "AND", "OR" -> connect(operator, values);
      case "NOT" -> not(first);
      case "=", "<>", "<", "<=", ">", ">=" -> compare(operator, first, values.get(1));
      case "IS NULL", "IS NOT NULL" -> certain("{0} " + operator, first);
      case "IS UNKNOWN", "IS NOT UNKNOWN" -> predicate(operator.replace("UNKNOWN", "NULL"), values);
      case "IS TRUE" -> certain("COALESCE({0}, {1})", first, target.truth(false));
      case "IS FALSE" -> predicate("IS TRUE", List.of(not(first)));
      case "IS NOT TRUE", "IS NOT FALSE" -> not(predicate(operator.replace("NOT ", ""), values));
      case "IS DISTINCT FROM" ->
          target.write("is_distinct", Kind.BOOLEAN, comparable(values)).withNullable(false);
      case "IS NOT DISTINCT FROM" ->
          target.write("is_not_distinct", Kind.BOOLEAN, comparable(values)).withNullable(false);
      case "BETWEEN", "NOT BETWEEN" -> between(operator, values);
      case "IN", "NOT IN" -> among(operator, comparable(values));
      case "LIKE", "ILIKE" -> like(operator.equals("ILIKE"), values);
      case "NOT LIKE", "NOT ILIKE" -> not(like(operator.endsWith("ILIKE"), values));
      default -> throw Untranslatable.notPortable("The operator " + operator);
    };
  }

  Sql connect(String operator, List<Sql> conditions) {
    Precedence precedence = Precedence.valueOf(operator);
    String text =
        conditions.stream()
            .map(
                part ->
                    part.precedence().isLooserThan(precedence)
                        ? "(" + part.text() + ")"
                        : part.text())
            .collect(Collectors.joining(" " + operator + " "));
    return new Sql(
        text, precedence, Kind.BOOLEAN, conditions.stream().anyMatch(Sql::nullable), false, null);
  }

  private Sql not(Sql condition) {
    return target.plain("NOT {0}", Kind.BOOLEAN, condition);
  }

  private Sql certain(String template, Sql... arguments) {
    return target.plain(template, Kind.BOOLEAN, arguments).withNullable(false);
  }

  Sql compare(String operator, Sql left, Sql right) {
    List<Sql> sides = dates.align(List.of(left, right));
    return areTextDates(sides)
        ? textDates.compare(operator, sides.get(0), sides.get(1))
        : target.plain("{0} " + operator + " {1}", Kind.BOOLEAN, sides.get(0), sides.get(1));
  }

  private boolean areTextDates(List<Sql> values) {
    return dates.areText() && values.stream().anyMatch(Sql::isTemporal);
  }

  private List<Sql> comparable(List<Sql> values) {
    List<Sql> aligned = dates.align(values);
    return areTextDates(aligned) ? textDates.inOneForm(aligned) : aligned;
  }

  private Sql between(String operator, List<Sql> given) {
    List<Sql> values = dates.align(given);
    if (!areTextDates(values)) {
      Sql[] operands =
          values.stream()
              .map(
                  value ->
                      value.precedence().isLooserThan(Precedence.CONCATENATION)
                          ? value.parenthesized()
                          : value)
              .toArray(Sql[]::new);
      String text =
          operands[0].text()
              + " "
              + operator
              + " "
              + operands[1].text()
              + " AND "
              + operands[2].text();
      return new Sql(text, Precedence.COMPARISON, Kind.BOOLEAN, true, false, null);
    }
    Sql within =
        connect(
            "AND",
            List.of(
                compare(">=", values.get(0), values.get(1)),
                compare("<=", values.get(0), values.get(2))));
    return operator.equals("BETWEEN") ? within : not(within);
  }

  private Sql among(String operator, List<Sql> values) {
    if (values.size() == 1) {
      throw Untranslatable.notPortable("An empty list after IN");
    }
    return target.plain(
        "{0} " + operator + " {1}",
        Kind.BOOLEAN,
        values.get(0),
        Sql.word("(" + Sql.join(values.subList(1, values.size())) + ")"));
  }

  Sql quantified(String operator, boolean all, Sql value, Sql rows) {
    if (operator.equals(all ? "<>" : "=")) {
      return withRows(all ? "NOT IN" : "IN", value, rows);
    }
    return withRows(
        operator + " " + target.clause(all ? "all" : "any", operator + (all ? " ALL" : " ANY")),
        value,
        rows);
  }

  /** Compares a value with the rows of a subquery, whose own SQL stays as it is. */
  Sql withRows(String operator, Sql operand, Sql rows) {
    Sql value = rows.isTemporal() ? dates.temporal(operand) : operand;
    if (areTextDates(List.of(value, rows))) {
      if (value.kind() != rows.kind() || (rows.stored() && !value.stored())) {
        throw new Untranslatable(
            "CAST both this value and the subquery's column AS DATE, or both AS TIMESTAMP.");
      }
      value = rows.stored() ? value : dates.convert(value, rows.kind());
    }
    return target.plain("{0} " + operator + " {1}", Kind.BOOLEAN, value, rows);
  }

  /** Without ESCAPE no character escapes another, though some engines let a backslash do so. */
  private Sql like(boolean ignoringCase, List<Sql> given) {
    List<Sql> values = new ArrayList<>(given);
    if (values.get(0).isTemporal() || values.get(0).isNumber()) {
      values.set(0, target.write("to_text", Kind.TEXT, values.get(0)));
    }
    boolean harmless =
        values.get(1).constant() instanceof String pattern && !pattern.contains("\\");
    for (int i = 0; ignoringCase && i < 2; i++) {
      values.set(i, target.write("lower", Kind.TEXT, values.get(i)));
    }
    return values.size() == 2 && harmless
        ? target.plain("{0} LIKE {1}", Kind.BOOLEAN, values.get(0), values.get(1))
        : target.write("like", Kind.BOOLEAN, values);
  }
}
