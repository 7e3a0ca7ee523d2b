package dev.nl2sql.internal.checks;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.internal.inspect.SoughtValue;
import dev.nl2sql.view.UserView;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds literals that their columns never hold, and what may have been meant. Not thread-safe. */
final class ValueCheck {
  private static final int MAX_SOUGHT = 8;
  private static final int MAX_EXPLAINED = 3;
  private static final int MAX_LISTED = 12;
  private static final int EXAMPLES = 3;
  private static final int OTHER_TABLES = 3;
  private static final int MAX_SOUGHT_LENGTH = 500;
  private static final int MAX_SHOWN_LENGTH = 100;
  private static final Pattern DATE = Pattern.compile("\\d{4}[-/]\\d\\d.*");
  private static final Pattern NUMBER = Pattern.compile("\\s*[-+]?[\\d.]+\\s*");

  /** What queries look for, or rule out, in case it is there. */
  private static final Set<String> PLACEHOLDERS =
      Set.of("", "-", "%", "null", "none", "n/a", "nan", "unknown");

  /**
   * A value that is not stored.
   *
   * @param hasLead whether the detail gives a repair something to go on
   */
  record Finding(Problem problem, boolean hasLead) {}

  private final UserView view;
  private final List<TableName> tables;
  private final StoredValues stored;

  ValueCheck(UserView view, List<TableName> tables, StoredValues stored) {
    this.view = view;
    this.tables = tables;
    this.stored = stored;
  }

  /** Returns those of the values that are known not to be stored. */
  List<SoughtValue> missing(List<SoughtValue> sought) {
    return sought.stream()
        .filter(this::isWorthProbing)
        .limit(MAX_SOUGHT)
        .filter(stored::lacks)
        .toList();
  }

  /** Explains missing values, given all that the query seeks. */
  List<Finding> explain(List<SoughtValue> missing, List<SoughtValue> sought) {
    List<Finding> findings = new ArrayList<>();
    for (SoughtValue value : missing) {
      List<String> siblings =
          sought.stream()
              .filter(other -> other.column().equals(value.column()) && !missing.contains(other))
              .map(ValueCheck::text)
              .toList();
      if (findings.size() < MAX_EXPLAINED) {
        explain(value, siblings).ifPresent(findings::add);
      }
    }
    return findings;
  }

  private boolean isWorthProbing(SoughtValue sought) {
    String text = text(sought);
    ColumnName name = sought.column();
    Optional<Column> column =
        view.catalog().table(name.table()).flatMap(table -> table.column(name.column()));
    if (column.isEmpty()
        || view.isMasked(name)
        || PLACEHOLDERS.contains(text.strip().toLowerCase(Locale.ROOT))
        || !isWritable(text)
        || isDeclared(name, text)) {
      return false;
    }
    // Where a column may hold any type, words can be compared with numbers and nothing objects.
    return column.get().kind() == Column.Kind.TEXT
        || (view.dialect().has(SqlFeature.TEXT_AFFINITY) && !NUMBER.matcher(text).matches());
  }

  private static boolean isWritable(String text) {
    return text.length() <= MAX_SOUGHT_LENGTH
        && text.codePoints().noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE);
  }

  /** A value that the knowledge names is a real one, though no row has it today. */
  private boolean isDeclared(ColumnName column, String text) {
    String literal = view.dialect().literal(text);
    return view.knowledge()
            .column(column)
            .filter(notes -> notes.values().containsKey(text))
            .isPresent()
        || view.knowledge().table(column.table()).stream()
            .flatMap(notes -> notes.requiredConditions().stream())
            .anyMatch(condition -> condition.contains(literal));
  }

  /** The siblings are the other values that the query seeks in the column, and may find. */
  private Optional<Finding> explain(SoughtValue sought, List<String> siblings) {
    ColumnName column = sought.column();
    String text = text(sought);
    Optional<List<String>> sampled = stored.sample(column);
    if (sampled.filter(values -> isJustAbsent(sought, values)).isPresent()) {
      return Optional.empty();
    }
    List<String> sample = sampled.orElse(List.of());
    boolean pattern = !sought.operator().equals("=") && text.contains("%");
    List<String> respelled = stored.respelled(sought, text, sample);
    List<String> near =
        !respelled.isEmpty() || pattern ? respelled : stored.near(column, text, sample);
    // A query that tries several spellings has the right one among them.
    if (near.stream().anyMatch(value -> siblings.stream().anyMatch(value::equalsIgnoreCase))) {
      return Optional.empty();
    }
    List<String> leads = new ArrayList<>();
    if (!near.isEmpty() && stored.mayShow(column, near)) {
      leads.add("The nearest stored values are " + listed(near) + ".");
    } else if (!respelled.isEmpty() && !stored.isPrivate(column)) {
      leads.add(
          "It is stored with other case, spacing or punctuation; try LOWER(TRIM(…)) on both sides.");
    }
    if (respelled.isEmpty() && !NUMBER.matcher(text).matches()) {
      holder(sought).ifPresent(other -> leads.add(label(other) + " does hold it."));
    }
    String fact = "No row has " + stored.comparison(sought, label(column)) + ".";
    if (!leads.isEmpty()) {
      return finding(fact + " " + String.join(" ", leads), true);
    } else if (pattern && !siblings.isEmpty()) {
      return Optional.empty();
    } else if (sample.isEmpty() || !stored.mayShow(column, sample)) {
      return finding(fact, false);
    }
    boolean few = sample.size() <= MAX_LISTED;
    // One that is only ruled out, or stands beside a stored one, is likelier absent than misspelt.
    return finding(
        fact + " Its values include " + listed(few ? sample : sample.subList(0, EXAMPLES)) + ".",
        few && siblings.isEmpty() && !sought.negated());
  }

  private static Optional<Finding> finding(String detail, boolean hasLead) {
    return Optional.of(new Finding(Problem.of(ProblemCode.UNKNOWN_VALUE, detail), hasLead));
  }

  /** An empty column, or a day or number without rows, shows no mistake in the query. */
  private static boolean isJustAbsent(SoughtValue sought, List<String> sample) {
    String text = text(sought);
    if (sample.isEmpty()) {
      return true;
    } else if (NUMBER.matcher(text).matches()) {
      return sample.stream().anyMatch(value -> NUMBER.matcher(value).matches())
          && sample.stream().noneMatch(value -> Likeness.of(text, value) == 1);
    }
    String shape = Likeness.shape(text).replace("%", "");
    boolean prefix = !sought.operator().equals("=");
    return DATE.matcher(text).matches()
        && sample.stream()
            .map(Likeness::shape)
            .anyMatch(format -> prefix ? format.startsWith(shape) : format.equals(shape));
  }

  private Optional<ColumnName> holder(SoughtValue sought) {
    List<TableName> nearestFirst =
        Stream.concat(Stream.of(sought.column().table()), tables.stream())
            .distinct()
            .limit(OTHER_TABLES)
            .toList();
    for (TableName table : nearestFirst) {
      Optional<ColumnName> holder = stored.holder(table, sought);
      if (holder.isPresent()) {
        return holder;
      }
    }
    return Optional.empty();
  }

  private static String label(ColumnName column) {
    return column.table().name() + "." + column.column();
  }

  private static String text(SoughtValue sought) {
    return sought.value() instanceof BigDecimal number
        ? number.toPlainString()
        : sought.value().toString();
  }

  private String listed(List<String> values) {
    return values.stream()
        .map(value -> Texts.clipWhole(value, MAX_SHOWN_LENGTH))
        .filter(ValueCheck::isWritable)
        .map(view.dialect()::literal)
        .collect(Collectors.joining(", "));
  }
}
