package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the scalar functions of portable SQL. */
final class Functions {
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "ceiling",
          "ceil",
          "pow",
          "power",
          "substr",
          "substring",
          "length",
          "char_length",
          "character_length",
          "char_length",
          "ifnull",
          "coalesce",
          "now",
          "current_timestamp",
          "localtimestamp",
          "current_timestamp");

  /** Each function with the least and the most arguments that it takes. */
  private static final Map<String, List<Integer>> ARITIES =
      arities(
          Map.of(
              List.of(0, 0), "current_date current_timestamp pi",
              List.of(1, 1),
                  "abs ceil floor sign sqrt exp ln log10 lower upper char_length year quarter month day hour minute grouping",
              List.of(1, 2), "round trim ltrim rtrim",
              List.of(2, 2), "mod power nullif position left right extract date_trunc",
              List.of(2, 3), "substring",
              List.of(3, 3), "replace lpad rpad",
              List.of(2, Integer.MAX_VALUE), "coalesce concat greatest least"));

  private final Target target;
  private final Dates dates;
  private final Casts casts;
  private final Arithmetic arithmetic;

  Functions(Target target, Dates dates, Casts casts, Arithmetic arithmetic) {
    this.target = target;
    this.dates = dates;
    this.casts = casts;
    this.arithmetic = arithmetic;
  }

  private static Map<String, List<Integer>> arities(Map<List<Integer>, String> groups) {
    Map<String, List<Integer>> arities = new HashMap<>();
    groups.forEach(
        (arity, names) -> List.of(names.split(" ", -1)).forEach(name -> arities.put(name, arity)));
    return Map.copyOf(arities);
  }

  static boolean isPortable(String name) {
    return ARITIES.containsKey(SYNONYMS.getOrDefault(name, name));
  }

  Sql write(String written, List<Sql> arguments) {
    String name = SYNONYMS.getOrDefault(written, written);
    List<Integer> arity = ARITIES.get(name);
    if (arity == null) {
      throw new Untranslatable(
          "The function "
              + written.toUpperCase(Locale.ROOT)
              + " is not portable SQL. For dates use EXTRACT, DATE_TRUNC, CAST and INTERVAL; for choices CASE and COALESCE.");
    } else if (arguments.size() < arity.get(0) || arguments.size() > arity.get(1)) {
      throw Untranslatable.notPortable(
          written.toUpperCase(Locale.ROOT) + " with " + arguments.size() + " arguments");
    }
    Sql first = arguments.isEmpty() ? Sql.NULL : arguments.get(0);
    Sql last = arguments.isEmpty() ? Sql.NULL : arguments.get(arguments.size() - 1);
    return switch (name) {
      case "current_date" -> target.write(name, Kind.DATE);
      case "current_timestamp" -> target.write(name, Kind.TIMESTAMP);
      case "extract" -> dates.extract(first, last);
      case "date_trunc" -> dates.truncate(first, last);
      case "year", "quarter", "month", "day", "hour", "minute" ->
          dates.extract(target.text(name), first);
      case "round" ->
          arithmetic.round(
              first, arguments.size() == 1 ? 0 : last.wholeNumber("The number of digits"));
      case "mod" -> arithmetic.apply("%", first, last);
      case "abs", "sign" -> target.write(name, first.kind(), arithmetic.number(first));
      case "ceil", "floor" ->
          first.kind() == Kind.INTEGER
              ? first
              : target.write(name, first.kind(), arithmetic.number(first));
      case "pi", "sqrt", "exp", "ln", "log10", "power" ->
          target
              .write(name, Kind.FLOAT, arguments.stream().map(arithmetic::number).toList())
              .withNullable(true);
      case "grouping" -> target.write(name, Kind.INTEGER, first);
      case "coalesce" ->
          alternatives("COALESCE({*})", dates.align(arguments))
              .withNullable(arguments.stream().allMatch(Sql::nullable));
      case "nullif" -> alternatives("NULLIF({*})", comparable(arguments)).withNullable(true);
      case "greatest", "least" -> extreme(name, comparable(arguments));
      case "concat" -> concatenate(arguments.stream().map(this::emptyIfNull).toList());
      case "char_length", "position" ->
          target.write(name, Kind.INTEGER, arguments.stream().map(casts::toText).toList());
      default -> text(name, arguments);
    };
  }

  /** Joins text; a NULL makes the whole NULL. */
  Sql concatenate(List<Sql> parts) {
    List<Sql> texts = parts.stream().map(casts::toText).toList();
    return target.has("concatenate", texts.toArray(Sql[]::new))
        ? target.write("concatenate", Kind.TEXT, texts)
        : texts.stream()
            .reduce((left, right) -> target.plain("{0} || {1}", Kind.TEXT, left, right))
            .orElseThrow();
  }

  private Sql emptyIfNull(Sql value) {
    return value.nullable()
        ? target.plain("COALESCE({0}, '')", Kind.TEXT, casts.toText(value)).withNullable(false)
        : value;
  }

  private Sql alternatives(String template, List<Sql> values) {
    return target.plain(template, Kind.OTHER, values.toArray(Sql[]::new)).oneOf(values);
  }

  /** Gives dates that are kept as text one form. */
  private List<Sql> comparable(List<Sql> arguments) {
    List<Sql> values = dates.align(arguments);
    Sql common = Sql.NULL.oneOf(values);
    return common.isTemporal() && dates.areText()
        ? values.stream().map(value -> dates.convert(value, common.kind())).toList()
        : values;
  }

  /** As in the standard, a NULL makes the result NULL; some engines would skip it. */
  private Sql extreme(String name, List<Sql> values) {
    Sql result = target.write(name, Kind.OTHER, values).oneOf(values);
    String known =
        values.stream()
            .filter(Sql::nullable)
            .map(value -> target.plain("{0} IS NOT NULL", Kind.BOOLEAN, value).text())
            .collect(Collectors.joining(" AND "));
    return known.isEmpty()
        ? result
        : result.named("CASE WHEN " + known + " THEN " + result.text() + " END");
  }

  private Sql text(String name, List<Sql> given) {
    List<Sql> arguments = new ArrayList<>(given);
    arguments.set(0, casts.toText(given.get(0)));
    for (int i = 1; i < arguments.size(); i++) {
      // Engines differ on counting from the end, and on whether several characters are a set.
      int least = name.equals("substring") && i == 1 ? 1 : 0;
      if (arguments.get(i).constant() instanceof BigDecimal number
          && number.compareTo(BigDecimal.valueOf(least)) < 0) {
        throw Untranslatable.notPortable(
            name.toUpperCase(Locale.ROOT) + " with a number below " + least);
      }
    }
    Sql last = arguments.get(arguments.size() - 1);
    boolean takesCharacter =
        name.endsWith("pad") || (name.endsWith("trim") && arguments.size() > 1);
    if (takesCharacter
        && !(last.constant() instanceof String text
            && text.codePointCount(0, text.length()) == 1)) {
      throw Untranslatable.notPortable(
          name.toUpperCase(Locale.ROOT) + " with anything but one character in quotes");
    }
    return target.write(name, Kind.TEXT, arguments);
  }
}
