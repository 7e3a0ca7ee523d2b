package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Location;
import dev.nl2sql.sql.ColumnName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known about a column. Immutable. */
public final class ColumnNotes {
  /** What queries use a column for. Releases may add more. */
  public enum Role {
    /** Rows are filtered or grouped by it. */
    DIMENSION,
    /** It is aggregated. */
    METRIC,
    /** It counts or measures failures, so it explains why a metric fell short. */
    ERROR_MEASURE
  }

  private final String name;
  private final String meaning;
  private final List<String> aliases;
  private final @Nullable Role role;
  private final Map<String, String> values;
  private final String valueNotes;
  private final List<ColumnName> sameAs;
  private final List<ColumnName> notToBeConfusedWith;
  private final boolean sensitive;
  private final boolean draft;
  private final Location location;

  private ColumnNotes(Builder builder) {
    this.name = builder.name;
    this.meaning = builder.meaning;
    this.aliases = builder.aliases;
    this.role = builder.role;
    this.values = builder.values;
    this.valueNotes = builder.valueNotes;
    this.sameAs = builder.sameAs;
    this.notToBeConfusedWith = builder.notToBeConfusedWith;
    this.sensitive = builder.sensitive;
    this.draft = builder.draft;
    this.location = builder.location;
  }

  /** Starts the notes of the column with this name. */
  public static Builder builder(String name) {
    return new Builder(name);
  }

  /** The column's name; the catalog's spelling once bound. */
  public String name() {
    return name;
  }

  /** What the column holds. */
  public String meaning() {
    return meaning;
  }

  /** What people call it, in any language. */
  public List<String> aliases() {
    return aliases;
  }

  /** What queries use it for. */
  public Optional<Role> role() {
    return Optional.ofNullable(role);
  }

  /** Prose about the values: units, ranges, codes. Withheld whenever {@link #values()} are. */
  public String valueNotes() {
    return valueNotes;
  }

  /** Columns that mean the same. */
  public List<ColumnName> sameAs() {
    return sameAs;
  }

  /** Columns that only look alike. */
  public List<ColumnName> notToBeConfusedWith() {
    return notToBeConfusedWith;
  }

  /** Whether its stored values must never be sampled. This hides nothing from queries. */
  public boolean isSensitive() {
    return sensitive;
  }

  /** Whether a model wrote this and nobody has reviewed it. */
  public boolean isDraft() {
    return draft;
  }

  /** Known values in the order given, each with its meaning or "". */
  public Map<String, String> values() {
    return values;
  }

  /** All of these notes on one line, as a prompt shows them after the column's name. */
  public String text() {
    List<String> known =
        values.entrySet().stream()
            .map(
                value ->
                    "'"
                        + value.getKey()
                        + "'"
                        + (value.getValue().isEmpty() ? "" : " = " + value.getValue()))
            .toList();
    return new Description()
        .add(meaning)
        .add("Also called", aliases)
        .add("Role", role)
        .add("Values", known)
        .add(valueNotes)
        .add("Same as", Names.written(sameAs))
        .add("Not to be confused with", Names.written(notToBeConfusedWith))
        .draft(draft)
        .toString();
  }

  Location location() {
    return location;
  }

  Builder toBuilder() {
    Builder copy = new Builder(name);
    copy.meaning = meaning;
    copy.aliases = aliases;
    copy.role = role;
    copy.values = values;
    copy.valueNotes = valueNotes;
    copy.sameAs = sameAs;
    copy.notToBeConfusedWith = notToBeConfusedWith;
    copy.sensitive = sensitive;
    copy.draft = draft;
    return copy.at(location);
  }

  /** Builds the notes of a column. What is not set is empty or false. Not thread-safe. */
  public static final class Builder {
    private String name;
    private String meaning = "";
    private List<String> aliases = List.of();
    private @Nullable Role role;
    private Map<String, String> values = Map.of();
    private String valueNotes = "";
    private List<ColumnName> sameAs = List.of();
    private List<ColumnName> notToBeConfusedWith = List.of();
    private boolean sensitive;
    private boolean draft;
    private Location location = Location.CODE;

    private Builder(String name) {
      this.name = name;
    }

    /** Sets {@link ColumnNotes#meaning()}. */
    public Builder meaning(String meaning) {
      this.meaning = meaning.strip();
      return this;
    }

    /** Sets {@link ColumnNotes#aliases()}. */
    public Builder aliases(List<String> aliases) {
      this.aliases = List.copyOf(aliases);
      return this;
    }

    /** Sets {@link ColumnNotes#aliases()}. */
    public Builder aliases(String... aliases) {
      return aliases(List.of(aliases));
    }

    /** Sets {@link ColumnNotes#role()}. */
    public Builder role(Role role) {
      this.role = role;
      return this;
    }

    /** Sets {@link ColumnNotes#valueNotes()}. */
    public Builder valueNotes(String valueNotes) {
      this.valueNotes = valueNotes.strip();
      return this;
    }

    /** Sets {@link ColumnNotes#sameAs()}. */
    public Builder sameAs(List<ColumnName> sameAs) {
      this.sameAs = List.copyOf(sameAs);
      return this;
    }

    /** Sets {@link ColumnNotes#sameAs()}, each written as "table.column". */
    public Builder sameAs(String... sameAs) {
      return sameAs(Names.columns(List.of(sameAs)));
    }

    /** Sets {@link ColumnNotes#notToBeConfusedWith()}. */
    public Builder notToBeConfusedWith(List<ColumnName> notToBeConfusedWith) {
      this.notToBeConfusedWith = List.copyOf(notToBeConfusedWith);
      return this;
    }

    /** Sets {@link ColumnNotes#notToBeConfusedWith()}, each written as "table.column". */
    public Builder notToBeConfusedWith(String... notToBeConfusedWith) {
      return notToBeConfusedWith(Names.columns(List.of(notToBeConfusedWith)));
    }

    /** Sets {@link ColumnNotes#isSensitive()}. */
    public Builder sensitive(boolean sensitive) {
      this.sensitive = sensitive;
      return this;
    }

    /** Sets {@link ColumnNotes#isDraft()}. */
    public Builder draft(boolean draft) {
      this.draft = draft;
      return this;
    }

    /** Sets the known values, each with its meaning or "". */
    public Builder values(Map<String, String> values) {
      this.values =
          values.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(values));
      return this;
    }

    /** Adds a known value, with its meaning or "". */
    public Builder value(String value, String meaning) {
      Map<String, String> more = new LinkedHashMap<>(values);
      more.put(value, meaning);
      return values(more);
    }

    Builder name(String name) {
      this.name = name;
      return this;
    }

    Builder at(Location location) {
      this.location = location;
      return this;
    }

    /** Returns the immutable value. */
    public ColumnNotes build() {
      return new ColumnNotes(this);
    }
  }
}
