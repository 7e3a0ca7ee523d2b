package dev.nl2sql.view;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.sql.Column;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Something that a dataset's metrics are grouped and filtered by. Immutable. */
public final class FieldOutline {
  /** The kinds of field. Releases may add more. */
  public enum Kind {
    /** A thing with an id, which its name stands for. */
    ENTITY,
    /** A date. */
    TIME,
    /** Something to group by. */
    DIMENSION,
    /** A mark on entities. */
    TAG
  }

  private final String name;
  private final Kind kind;
  private final List<String> aliases;
  private final String description;
  private final Column.Kind type;
  private final Map<String, List<String>> values;
  private final String shownAs;
  private final List<String> grains;

  private FieldOutline(Builder builder) {
    name = builder.name;
    kind = builder.kind;
    aliases = builder.aliases;
    description = builder.description;
    type = builder.type;
    values = builder.values;
    shownAs = builder.shownAs;
    grains = builder.grains;
  }

  /** Starts one, for a semantic layer or a test. All else is empty by default. */
  public static Builder builder(String name, Kind kind) {
    return new Builder(name, kind);
  }

  /** Its name in semantic SQL. */
  public String name() {
    return name;
  }

  /** The section that declares it. */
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

  /** The type of its values; {@code OTHER} if it is computed. */
  public Column.Kind type() {
    return type;
  }

  /** The declared values that the user may know of, each with what people call it. */
  public Map<String, List<String>> values() {
    return values;
  }

  /** The dimension that people know an entity by. */
  public Optional<String> shownAs() {
    return shownAs.isEmpty() ? Optional.empty() : Optional.of(shownAs);
  }

  /** The units of {@code DATE_TRUNC} that a date may be grouped by, finest first. */
  public List<String> grains() {
    return grains;
  }

  private static Map<String, List<String>> copy(Map<String, List<String>> values) {
    Map<String, List<String>> copy = new LinkedHashMap<>();
    values.forEach((value, names) -> copy.put(value, List.copyOf(names)));
    return Collections.unmodifiableMap(copy);
  }

  @Override
  public String toString() {
    return name;
  }

  /** Builds a {@link FieldOutline}. Not thread-safe. */
  public static final class Builder {
    private final String name;
    private final Kind kind;
    private List<String> aliases = List.of();
    private String description = "";
    private Column.Kind type = Column.Kind.OTHER;
    private Map<String, List<String>> values = Map.of();
    private String shownAs = "";
    private List<String> grains = List.of();

    private Builder(String name, Kind kind) {
      this.name = requireNonNull(name, "name");
      this.kind = requireNonNull(kind, "kind");
    }

    /** Sets {@link FieldOutline#aliases()}. */
    public Builder aliases(List<String> aliases) {
      this.aliases = List.copyOf(aliases);
      return this;
    }

    /** Sets {@link FieldOutline#description()}. */
    public Builder description(String description) {
      this.description = requireNonNull(description, "description");
      return this;
    }

    /** Sets {@link FieldOutline#type()}. */
    public Builder type(Column.Kind type) {
      this.type = requireNonNull(type, "type");
      return this;
    }

    /** Sets {@link FieldOutline#values()}. */
    public Builder values(Map<String, List<String>> values) {
      this.values = copy(values);
      return this;
    }

    /** Sets {@link FieldOutline#shownAs()}. */
    public Builder shownAs(String shownAs) {
      this.shownAs = requireNonNull(shownAs, "shownAs");
      return this;
    }

    /** Sets {@link FieldOutline#grains()}. */
    public Builder grains(List<String> grains) {
      this.grains = List.copyOf(grains);
      return this;
    }

    /** Returns the outline. */
    public FieldOutline build() {
      return new FieldOutline(this);
    }
  }
}
