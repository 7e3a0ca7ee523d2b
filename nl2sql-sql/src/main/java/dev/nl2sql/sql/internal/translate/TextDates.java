package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;

/**
 * Compares dates on an engine that keeps them as ISO text. A stored value may lack its time of day,
 * or have a T before it or a fraction after it, so only its first ten characters order it. Those
 * give bounds that an index can serve; where they do not decide, instants are compared as well.
 */
final class TextDates {
  private static final Map<String, String> MIRRORED =
      Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");

  private final Target target;
  private final Dates dates;

  TextDates(Target target, Dates dates) {
    this.target = target;
    this.dates = dates;
  }

  Sql compare(String operator, Sql left, Sql right) {
    if (right.stored() && !left.stored()) {
      return compare(MIRRORED.getOrDefault(operator, operator), right, left);
    } else if (operator.equals("=")
        && left.stored()
        && right.stored()
        && left.kind() == right.kind()) {
      // A join on two functions could use no index at all.
      return condition(left, operator, right);
    } else if (!left.stored() || right.stored() || operator.equals("<>") || isLastDay(right)) {
      return exactly(operator, left, right);
    }
    Sql day = dates.convert(right, Kind.DATE);
    Sql nextDay = dates.shift(day, 1, "DAY");
    boolean midnight =
        right.kind() == Kind.DATE
            || (right.constant() instanceof LocalDateTime time
                && time.toLocalTime().equals(LocalTime.MIDNIGHT));
    boolean decided =
        midnight && (left.kind() == Kind.DATE || operator.equals(">=") || operator.equals("<"));
    Sql from = condition(left, ">=", decided && operator.equals(">") ? nextDay : day);
    Sql until = condition(left, "<", decided && operator.equals("<") ? day : nextDay);
    Sql bounds = operator.equals("=") ? both(from, until) : operator.startsWith(">") ? from : until;
    return decided ? bounds : both(bounds, exactly(operator, left, right));
  }

  /** Returns values that compare as their dates do. */
  List<Sql> inOneForm(List<Sql> values) {
    boolean days = values.stream().allMatch(value -> value.kind() != Kind.TIMESTAMP);
    return values.stream()
        .map(
            value -> {
              Sql even = value.kind() == Kind.DATE ? dates.convert(value, Kind.DATE) : value;
              return days ? even : target.write("instant", Kind.FLOAT, even);
            })
        .toList();
  }

  private Sql exactly(String operator, Sql left, Sql right) {
    List<Sql> sides = inOneForm(List.of(left, right));
    return condition(sides.get(0), operator, sides.get(1));
  }

  private static boolean isLastDay(Sql value) {
    return value.constant() instanceof LocalDateTime time
        && time.toLocalDate().equals(LocalDate.of(9999, 12, 31));
  }

  private Sql condition(Sql left, String operator, Sql right) {
    return target.plain("{0} " + operator + " {1}", Kind.BOOLEAN, left, right);
  }

  private Sql both(Sql one, Sql other) {
    return target.plain("{0} AND {1}", Kind.BOOLEAN, one, other);
  }
}
