package dev.nl2sql.assistant.internal.workflow.data;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.view.FieldOutline;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a metric by its fields, in as few cubes as the limit on rows allows: one for all the fields
 * with few values, or else one for each pair of them; and one for each field with many. Not
 * thread-safe.
 */
public final class Cubes {
  /** The values of a field that are told apart, the largest first. */
  private static final int MAX_VALUES = 60;

  private static final int MAX_FIELDS = 16;
  private static final int MAX_JOINT_FIELDS = 8;
  private static final int MAX_PAIRED_FIELDS = 6;
  private static final int MAX_CELLS = 1_500_000;

  private final Queries queries;
  private final Subject subject;
  private final Grain grain;
  private final Span range;
  private final Map<String, Axis> axes = new LinkedHashMap<>();
  private final Set<String> skipped = new LinkedHashSet<>();
  private boolean onlyPairs;

  /** A field's largest values, and whether there are more. */
  private record Axis(Map<String, Label> labels, boolean lumped) {}

  /** Creates a reader of a span of time. */
  public Cubes(Queries queries, Subject subject, Grain grain, Span range) {
    this.queries = queries;
    this.subject = subject;
    this.grain = grain;
    this.range = range;
  }

  /** Reads the cubes, telling apart the values that are largest in a period or just before it. */
  public List<Cube> read(List<FieldOutline> fields, Segment segment, Span period) {
    List<String> few = new ArrayList<>();
    List<Cube> cubes = new ArrayList<>();
    fields.stream().skip(MAX_FIELDS).forEach(field -> skipped.add(field.name()));
    for (FieldOutline field : fields.stream().limit(MAX_FIELDS).toList()) {
      Axis axis = axis(field, segment, period);
      axes.put(field.name(), axis);
      if (axis.lumped()) {
        alone(field.name(), segment, cubes);
      } else if (!axis.labels().isEmpty()) {
        few.add(field.name());
      }
    }
    Optional<Cube> joint =
        few.isEmpty() || few.size() > MAX_JOINT_FIELDS ? Optional.empty() : cube(few, segment);
    joint.ifPresent(cube -> cubes.add(0, cube));
    if (joint.isEmpty()) {
      onlyPairs = few.size() > 1;
      Set<String> unread = new LinkedHashSet<>(few);
      for (int i = 0; i < Math.min(few.size(), MAX_PAIRED_FIELDS); i++) {
        for (int j = 0; j < i; j++) {
          cube(List.of(few.get(j), few.get(i)), segment).ifPresent(cubes::add);
        }
      }
      cubes.forEach(cube -> cube.fields().forEach(unread::remove));
      unread.forEach(field -> alone(field, segment, cubes));
    }
    return cubes;
  }

  /** The fields that could not be read. */
  public Set<String> skipped() {
    return skipped;
  }

  /** Whether there were too many combinations to read all the fields together. */
  public boolean onlyPairs() {
    return onlyPairs;
  }

  private void alone(String field, Segment segment, List<Cube> cubes) {
    cube(List.of(field), segment).ifPresentOrElse(cubes::add, () -> skipped.add(field));
  }

  private Axis axis(FieldOutline field, Segment segment, Span period) {
    Map<String, Label> labels = new LinkedHashMap<>();
    LocalDate from = period.earlier(grain, 4).first();
    Span before =
        new Span(from.isBefore(range.first()) ? range.first() : from, period.first().minusDays(1));
    // What is largest now would miss one that vanished, and what was largest, one that is new.
    boolean lumped = largest(field, segment, before, labels);
    if (lumped || labels.isEmpty() || field.kind() == FieldOutline.Kind.ENTITY) {
      lumped |= largest(field, segment, period, labels);
    }
    // Two customers may share a name, and a mask gives all of them the same.
    Map<String, Long> bearers =
        labels.values().stream()
            .collect(Collectors.groupingBy(Label::shown, Collectors.counting()));
    labels.replaceAll(
        (key, label) ->
            bearers.getOrDefault(label.shown(), 0L) > 1
                ? new Label(label.value(), label.shown() + " #" + key)
                : label);
    return new Axis(labels, lumped);
  }

  private boolean largest(FieldOutline field, Segment segment, Span span, Map<String, Label> into) {
    String id = Sql.name(field.name());
    String both =
        field
            .shownAs()
            .filter(subject.metric().groupableBy()::contains)
            .map(name -> id + ", " + Sql.name(name))
            .orElse(id);
    String size =
        Sql.name(subject.isRatio() ? subject.metric().components().get(1) : subject.name());
    List<List<@Nullable Object>> rows =
        queries.rows(
            "SELECT %1$s, %2$s %3$s GROUP BY %1$s ORDER BY ABS(%2$s) DESC, %4$s LIMIT %5$s"
                .formatted(both, size, Figures.from(subject, segment, span), id, MAX_VALUES + 1));
    for (List<@Nullable Object> row : rows) {
      Object value = row.get(0);
      if (value != null) {
        into.put(
            key(value),
            new Label(value, String.valueOf(requireNonNullElse(row.get(row.size() - 2), value))));
      }
    }
    return rows.size() > MAX_VALUES;
  }

  /** Reads one cube of fields that {@link #read} was given; empty if it is too large. */
  public Optional<Cube> cube(List<String> fields, Segment segment) {
    List<Axis> used = fields.stream().map(field -> requireNonNull(axes.get(field))).toList();
    List<String> columns = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      String name = Sql.name(fields.get(i));
      String values =
          used.get(i).labels().values().stream()
              .map(label -> Sql.literal(label.value()))
              .collect(Collectors.joining(", "));
      columns.add(
          used.get(i).lumped()
              ? "CASE WHEN %1$s IN (%2$s) THEN %1$s END".formatted(name, values)
              : name);
    }
    columns.add(Figures.unit(subject, grain));
    String sql =
        "SELECT %s, %s %s GROUP BY %s"
            .formatted(
                String.join(", ", columns),
                subject.columns(),
                Figures.from(subject, segment, range),
                IntStream.rangeClosed(1, columns.size())
                    .mapToObj(String::valueOf)
                    .collect(Collectors.joining(", ")));
    int most = MAX_CELLS / range.length(grain);
    Map<List<Label>, Series> leaves = new LinkedHashMap<>();
    boolean whole =
        queries.each(
            sql,
            row -> {
              if (leaves.size() <= most) {
                add(row, used, leaves);
              }
            });
    return whole && leaves.size() <= most
        ? Optional.of(new Cube(fields, leaves, used.get(0).lumped()))
        : Optional.empty();
  }

  /** An engine may give a column one type of number, and a CASE over it another. */
  private static String key(@Nullable Object value) {
    return value instanceof BigDecimal number
        ? number.stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }

  private void add(List<@Nullable Object> row, List<Axis> used, Map<List<Label>, Series> leaves) {
    List<Label> labels = new ArrayList<>();
    for (int i = 0; i < used.size(); i++) {
      Label known = row.get(i) == null ? null : used.get(i).labels().get(key(row.get(i)));
      labels.add(known != null ? known : Label.of(row.get(i)));
    }
    Series leaf =
        leaves.computeIfAbsent(labels, unused -> new Series(grain, range, subject.isLevel()));
    int at = Sql.day(row.get(used.size())).map(leaf::index).orElse(-1);
    if (at >= 0 && at < leaf.size()) {
      subject.add(row, used.size() + 1, leaf.amounts, leaf.weights, at);
    }
  }
}
