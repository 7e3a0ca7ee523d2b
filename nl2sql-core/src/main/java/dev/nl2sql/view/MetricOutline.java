package dev.nl2sql.view;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** A declared metric: what it means, and how it may be taken apart. Immutable. */
public final class MetricOutline {
  /** The kinds of metric. Releases may add more. */
  public enum Kind {
    /** A sum or count, or a sum or difference of those: its days and groups add up to its total. */
    ADDITIVE,
    /** Its first component over its second, perhaps times a constant. Both are additive. */
    RATIO,
    /** A count of distinct values, one of which may count in several days or groups. */
    DISTINCT_COUNT,
    /** Any other, such as an average, a maximum or a product. */
    OTHER
  }

  private final String name;
  private final Kind kind;
  private final List<String> aliases;
  private final String description;
  private final String definition;
  private final List<String> components;
  private final List<String> groupableBy;
  private final List<String> partitionedBy;
  private final List<String> filterableBy;
  private final String timeDimension;
  private final ToDoubleFunction<double[]> formula;

  private MetricOutline(Builder builder) {
    name = builder.name;
    kind = builder.kind;
    aliases = builder.aliases;
    description = builder.description;
    definition = builder.definition;
    components = builder.components;
    groupableBy = builder.groupableBy;
    partitionedBy = builder.partitionedBy;
    filterableBy = builder.filterableBy;
    timeDimension = builder.timeDimension;
    formula = builder.formula;
  }

  /** Starts one, for a semantic layer or a test. All else is empty by default. */
  public static Builder builder(String name, Kind kind) {
    return new Builder(name, kind);
  }

  /** Its name in semantic SQL. */
  public String name() {
    return name;
  }

  /** How its parts make its total. */
  public Kind kind() {
    return kind;
  }

  /** Its other names, in any language. */
  public List<String> aliases() {
    return aliases;
  }

  /** What it means; may be empty. */
  public String description() {
    return description;
  }

  /** Its SQL as declared, with any filter; empty if that names something hidden. */
  public String definition() {
    return definition;
  }

  /** The metrics that it is computed from, if it is computed from metrics alone. */
  public List<String> components() {
    return components;
  }

  /** The names of the fields that it makes sense by. */
  public List<String> groupableBy() {
    return groupableBy;
  }

  /** Those of {@link #groupableBy()} under which each row counts in exactly one group. */
  public List<String> partitionedBy() {
    return partitionedBy;
  }

  /** The names of the fields that may narrow it. */
  public List<String> filterableBy() {
    return filterableBy;
  }

  /** The date that "last month" is about. */
  public Optional<String> timeDimension() {
    return timeDimension.isEmpty() ? Optional.empty() : Optional.of(timeDimension);
  }

  /**
   * Computes it from a value for each of its {@link #components()}, in their order. The result is
   * {@code NaN} where it is undefined, or if the definition is more than arithmetic.
   *
   * @throws IllegalArgumentException if there are more or fewer values than components
   */
  public double valueFrom(double... values) {
    if (values.length != components.size()) {
      throw new IllegalArgumentException(name + " needs a value for each of " + components);
    }
    return formula.applyAsDouble(values.clone());
  }

  @Override
  public String toString() {
    return name;
  }

  /** Builds a {@link MetricOutline}. Not thread-safe. */
  public static final class Builder {
    private final String name;
    private final Kind kind;
    private List<String> aliases = List.of();
    private String description = "";
    private String definition = "";
    private List<String> components = List.of();
    private List<String> groupableBy = List.of();
    private List<String> partitionedBy = List.of();
    private List<String> filterableBy = List.of();
    private String timeDimension = "";
    private ToDoubleFunction<double[]> formula = unused -> Double.NaN;

    private Builder(String name, Kind kind) {
      this.name = requireNonNull(name, "name");
      this.kind = requireNonNull(kind, "kind");
    }

    /** Sets {@link MetricOutline#aliases()}. */
    public Builder aliases(List<String> aliases) {
      this.aliases = List.copyOf(aliases);
      return this;
    }

    /** Sets {@link MetricOutline#description()}. */
    public Builder description(String description) {
      this.description = requireNonNull(description, "description");
      return this;
    }

    /** Sets {@link MetricOutline#definition()}. */
    public Builder definition(String definition) {
      this.definition = requireNonNull(definition, "definition");
      return this;
    }

    /** Sets {@link MetricOutline#components()}. */
    public Builder components(List<String> components) {
      this.components = List.copyOf(components);
      return this;
    }

    /** Sets {@link MetricOutline#groupableBy()}. */
    public Builder groupableBy(List<String> groupableBy) {
      this.groupableBy = List.copyOf(groupableBy);
      return this;
    }

    /** Sets {@link MetricOutline#partitionedBy()}. */
    public Builder partitionedBy(List<String> partitionedBy) {
      this.partitionedBy = List.copyOf(partitionedBy);
      return this;
    }

    /** Sets {@link MetricOutline#filterableBy()}. */
    public Builder filterableBy(List<String> filterableBy) {
      this.filterableBy = List.copyOf(filterableBy);
      return this;
    }

    /** Sets {@link MetricOutline#timeDimension()}. */
    public Builder timeDimension(String timeDimension) {
      this.timeDimension = requireNonNull(timeDimension, "timeDimension");
      return this;
    }

    /** Sets what {@link MetricOutline#valueFrom} computes. */
    public Builder formula(ToDoubleFunction<double[]> formula) {
      this.formula = requireNonNull(formula, "formula");
      return this;
    }

    /** Returns the outline. */
    public MetricOutline build() {
      return new MetricOutline(this);
    }
  }
}
