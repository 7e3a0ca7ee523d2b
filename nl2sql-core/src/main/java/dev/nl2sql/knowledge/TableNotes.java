package dev.nl2sql.knowledge;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.text.Periods;
import dev.nl2sql.sql.TableName;
import java.math.BigDecimal;
import java.time.Period;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known about a table and its columns. Immutable. */
public final class TableNotes {
  /** A table's part in a star schema. Releases may add more. */
  public enum Kind {
    /** Events or measurements. */
    FACT,
    /** The things that facts refer to. */
    DIMENSION
  }

  private final TableName table;
  private final String purpose;
  private final List<String> aliases;
  private final String useWhen;
  private final String avoidWhen;
  private final @Nullable Kind kind;
  private final String layer;
  private final String grain;
  private final OptionalDouble cost;
  private final @Nullable Period retention;
  private final List<String> rules;
  private final List<String> requiredFilters;
  private final List<String> requiredConditions;
  private final List<ColumnNotes> columns;
  private final boolean draft;
  private final Location location;

  private TableNotes(Builder builder) {
    this.table = builder.table;
    this.purpose = builder.purpose;
    this.aliases = builder.aliases;
    this.useWhen = builder.useWhen;
    this.avoidWhen = builder.avoidWhen;
    this.kind = builder.kind;
    this.layer = builder.layer;
    this.grain = builder.grain;
    this.cost = builder.cost;
    this.retention = builder.retention;
    this.rules = builder.rules;
    this.requiredFilters = builder.requiredFilters;
    this.requiredConditions = builder.requiredConditions;
    this.columns = builder.columns;
    this.draft = builder.draft;
    this.location = builder.location;
  }

  /** Starts the notes of a table written as "table" or "schema.table". */
  public static Builder builder(String table) {
    return builder(TableName.of(table));
  }

  /** Starts the notes of a table. */
  public static Builder builder(TableName table) {
    return new Builder(table);
  }

  /** The table; the catalog's spelling once bound. */
  public TableName table() {
    return table;
  }

  /** What the table holds. */
  public String purpose() {
    return purpose;
  }

  /** What people call it, in any language. */
  public List<String> aliases() {
    return aliases;
  }

  /** The questions that it suits. */
  public String useWhen() {
    return useWhen;
  }

  /** The questions that it does not suit. */
  public String avoidWhen() {
    return avoidWhen;
  }

  /** Whether it holds facts or describes a dimension. */
  public Optional<Kind> kind() {
    return Optional.ofNullable(kind);
  }

  /** Its layer of the warehouse, such as "detail" or "DWS". */
  public String layer() {
    return layer;
  }

  /** What one row stands for. */
  public String grain() {
    return grain;
  }

  /** What SQL over this table must obey. The model is told; no code checks it. */
  public List<String> rules() {
    return rules;
  }

  /** The columns, such as a partition's date, that every query must filter on. This is checked. */
  public List<String> requiredFilters() {
    return requiredFilters;
  }

  /**
   * The SQL conditions, such as {@code deleted = 0}, that every query must have. This is checked.
   */
  public List<String> requiredConditions() {
    return requiredConditions;
  }

  /** The notes of its columns. */
  public List<ColumnNotes> columns() {
    return columns;
  }

  /** Whether a model wrote this and nobody has reviewed it. */
  public boolean isDraft() {
    return draft;
  }

  /** The notes of the column with exactly this name. */
  public Optional<ColumnNotes> column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  /** The cost of querying it, relative to the other tables. */
  public OptionalDouble cost() {
    return cost;
  }

  /** How far back its rows reach; empty if they are kept for ever. */
  public Optional<Period> retention() {
    return Optional.ofNullable(retention);
  }

  /** These notes, without those of the columns, on one line as a prompt shows them. */
  public String text() {
    return new Description()
        .add(purpose)
        .add("Also called", aliases)
        .add("Kind", kind)
        .add("Layer", layer)
        .add("Grain", grain)
        .add("Use when", useWhen)
        .add("Avoid when", avoidWhen)
        .add(
            "Relative cost",
            cost.isPresent()
                ? BigDecimal.valueOf(cost.getAsDouble()).stripTrailingZeros().toPlainString()
                : "")
        .add("Keeps rows for", retention == null ? "" : Periods.inWords(retention))
        .sentences("Rules to obey", rules)
        .add("Always filter on", requiredFilters)
        .add(
            "Always include the condition",
            requiredConditions.size() == 1
                ? requiredConditions.get(0)
                : requiredConditions.stream()
                    .map(condition -> "(" + condition + ")")
                    .collect(joining(" AND ")))
        .draft(draft)
        .toString();
  }

  Location location() {
    return location;
  }

  Builder toBuilder() {
    Builder copy = new Builder(table);
    copy.purpose = purpose;
    copy.aliases = aliases;
    copy.useWhen = useWhen;
    copy.avoidWhen = avoidWhen;
    copy.kind = kind;
    copy.layer = layer;
    copy.grain = grain;
    copy.cost = cost;
    copy.retention = retention;
    copy.rules = rules;
    copy.requiredFilters = requiredFilters;
    copy.requiredConditions = requiredConditions;
    copy.columns = columns;
    copy.draft = draft;
    return copy.at(location);
  }

  /** Builds the notes of a table. What is not set is empty or false. Not thread-safe. */
  public static final class Builder {
    private TableName table;
    private String purpose = "";
    private List<String> aliases = List.of();
    private String useWhen = "";
    private String avoidWhen = "";
    private @Nullable Kind kind;
    private String layer = "";
    private String grain = "";
    private OptionalDouble cost = OptionalDouble.empty();
    private @Nullable Period retention;
    private List<String> rules = List.of();
    private List<String> requiredFilters = List.of();
    private List<String> requiredConditions = List.of();
    private List<ColumnNotes> columns = List.of();
    private boolean draft;
    private Location location = Location.CODE;

    private Builder(TableName table) {
      this.table = table;
    }

    /** Sets {@link TableNotes#purpose()}. */
    public Builder purpose(String purpose) {
      this.purpose = purpose.strip();
      return this;
    }

    /** Sets {@link TableNotes#aliases()}. */
    public Builder aliases(List<String> aliases) {
      this.aliases = List.copyOf(aliases);
      return this;
    }

    /** Sets {@link TableNotes#aliases()}. */
    public Builder aliases(String... aliases) {
      return aliases(List.of(aliases));
    }

    /** Sets {@link TableNotes#useWhen()}. */
    public Builder useWhen(String useWhen) {
      this.useWhen = useWhen.strip();
      return this;
    }

    /** Sets {@link TableNotes#avoidWhen()}. */
    public Builder avoidWhen(String avoidWhen) {
      this.avoidWhen = avoidWhen.strip();
      return this;
    }

    /** Sets {@link TableNotes#kind()}. */
    public Builder kind(Kind kind) {
      this.kind = kind;
      return this;
    }

    /** Sets {@link TableNotes#layer()}. */
    public Builder layer(String layer) {
      this.layer = layer.strip();
      return this;
    }

    /** Sets {@link TableNotes#grain()}. */
    public Builder grain(String grain) {
      this.grain = grain.strip();
      return this;
    }

    /** Sets {@link TableNotes#rules()}. */
    public Builder rules(List<String> rules) {
      this.rules = List.copyOf(rules);
      return this;
    }

    /** Sets {@link TableNotes#rules()}. */
    public Builder rules(String... rules) {
      return rules(List.of(rules));
    }

    /** Sets {@link TableNotes#requiredFilters()}. */
    public Builder requiredFilters(List<String> columns) {
      this.requiredFilters = List.copyOf(columns);
      return this;
    }

    /** Sets {@link TableNotes#requiredFilters()}. */
    public Builder requiredFilters(String... columns) {
      return requiredFilters(List.of(columns));
    }

    /** Sets {@link TableNotes#requiredConditions()}. */
    public Builder requiredConditions(List<String> conditions) {
      this.requiredConditions = List.copyOf(conditions);
      return this;
    }

    /** Sets {@link TableNotes#requiredConditions()}. */
    public Builder requiredConditions(String... conditions) {
      return requiredConditions(List.of(conditions));
    }

    /** Sets {@link TableNotes#columns()}. */
    public Builder columns(List<ColumnNotes> columns) {
      this.columns = List.copyOf(columns);
      return this;
    }

    /** Sets {@link TableNotes#isDraft()}. */
    public Builder draft(boolean draft) {
      this.draft = draft;
      return this;
    }

    /** Sets {@link TableNotes#cost()}, which must be finite and not negative. */
    public Builder cost(double cost) {
      if (!Double.isFinite(cost) || cost < 0) {
        throw new IllegalArgumentException("cost must be zero or more: " + cost);
      }
      this.cost = OptionalDouble.of(cost);
      return this;
    }

    /** Sets {@link TableNotes#retention()}, which must be positive. */
    public Builder retention(Period retention) {
      if (retention.isZero() || retention.isNegative()) {
        throw new IllegalArgumentException("retention must be positive: " + retention);
      }
      this.retention = retention;
      return this;
    }

    /** Adds the notes of a column. */
    public Builder column(ColumnNotes column) {
      return columns(Stream.concat(columns.stream(), Stream.of(column)).toList());
    }

    Builder table(TableName table) {
      this.table = table;
      return this;
    }

    Builder at(Location location) {
      this.location = location;
      return this;
    }

    /** Returns the immutable value. */
    public TableNotes build() {
      return new TableNotes(this);
    }
  }
}
