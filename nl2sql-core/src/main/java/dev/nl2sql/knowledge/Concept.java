package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Location;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.TableName;
import java.util.List;
import java.util.stream.Stream;

/** A node of the graph of business concepts, with the columns that hold it. Immutable. */
public final class Concept implements Item {
  /**
   * An edge of the graph. Immutable.
   *
   * @param name how the two are related, such as "places"
   * @param target the other concept's name
   */
  public record Relation(String name, String target) {}

  private final String name;
  private final List<String> aliases;
  private final String description;
  private final List<TableName> tables;
  private final List<ColumnName> columns;
  private final List<Relation> relations;
  private final boolean draft;
  private final Location location;

  private Concept(Builder builder) {
    this.name = builder.name;
    this.aliases = builder.aliases;
    this.description = builder.description;
    this.tables = builder.tables;
    this.columns = builder.columns;
    this.relations = builder.relations;
    this.draft = builder.draft;
    this.location = builder.location;
  }

  /** Starts a concept, whose name must not be blank. */
  public static Builder builder(String name) {
    return new Builder(Names.required(name, "A concept's name"));
  }

  /** The name, unique among concepts whatever its letter case. */
  public String name() {
    return name;
  }

  /** Other names, in any language. */
  public List<String> aliases() {
    return aliases;
  }

  /** What it is. */
  public String description() {
    return description;
  }

  @Override
  public List<TableName> tables() {
    return tables;
  }

  @Override
  public List<ColumnName> columns() {
    return columns;
  }

  /** The edges to other concepts. */
  public List<Relation> relations() {
    return relations;
  }

  /** Whether a model wrote this and nobody has reviewed it. */
  public boolean isDraft() {
    return draft;
  }

  @Override
  public String id() {
    return idOf(name);
  }

  static String idOf(String name) {
    return "concept:" + Names.fold(name);
  }

  @Override
  public Kind kind() {
    return Kind.CONCEPT;
  }

  @Override
  public String title() {
    return name;
  }

  @Override
  public String text() {
    return new Description()
        .subject(name, aliases)
        .add(description)
        .add("Columns", Names.written(columns))
        .add("Tables", Names.written(tables, columns))
        .add(
            "Relations",
            relations.stream().map(relation -> relation.name() + " " + relation.target()).toList())
        .draft(draft)
        .toString();
  }

  Location location() {
    return location;
  }

  Builder toBuilder() {
    Builder copy = new Builder(name);
    copy.aliases = aliases;
    copy.description = description;
    copy.tables = tables;
    copy.columns = columns;
    copy.relations = relations;
    copy.draft = draft;
    return copy.at(location);
  }

  /** Builds a concept. What is not set is empty or false. Not thread-safe. */
  public static final class Builder {
    private final String name;
    private List<String> aliases = List.of();
    private String description = "";
    private List<TableName> tables = List.of();
    private List<ColumnName> columns = List.of();
    private List<Relation> relations = List.of();
    private boolean draft;
    private Location location = Location.CODE;

    private Builder(String name) {
      this.name = name;
    }

    /** Sets {@link Concept#aliases()}. */
    public Builder aliases(List<String> aliases) {
      this.aliases = List.copyOf(aliases);
      return this;
    }

    /** Sets {@link Concept#aliases()}. */
    public Builder aliases(String... aliases) {
      return aliases(List.of(aliases));
    }

    /** Sets {@link Concept#description()}. */
    public Builder description(String description) {
      this.description = description.strip();
      return this;
    }

    /** Sets {@link Concept#tables()}. */
    public Builder tables(List<TableName> tables) {
      this.tables = List.copyOf(tables);
      return this;
    }

    /** Sets {@link Concept#tables()}, each written as "table" or "schema.table". */
    public Builder tables(String... tables) {
      return tables(Names.tables(List.of(tables)));
    }

    /** Sets {@link Concept#columns()}. */
    public Builder columns(List<ColumnName> columns) {
      this.columns = List.copyOf(columns);
      return this;
    }

    /** Sets {@link Concept#columns()}, each written as "table.column". */
    public Builder columns(String... columns) {
      return columns(Names.columns(List.of(columns)));
    }

    /** Sets {@link Concept#relations()}. */
    public Builder relations(List<Relation> relations) {
      this.relations = List.copyOf(relations);
      return this;
    }

    /** Sets {@link Concept#isDraft()}. */
    public Builder draft(boolean draft) {
      this.draft = draft;
      return this;
    }

    /** Adds an edge to the concept called {@code target}. */
    public Builder relation(String name, String target) {
      return relations(
          Stream.concat(relations.stream(), Stream.of(new Relation(name, target))).toList());
    }

    Builder at(Location location) {
      this.location = location;
      return this;
    }

    /** Returns the immutable value. */
    public Concept build() {
      return new Concept(this);
    }
  }
}
