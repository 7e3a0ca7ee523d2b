package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Location;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.TableName;
import java.util.List;

/** A glossary entry: what a word means in this business. Immutable. */
public final class Term implements Item {

  private final String name;
  private final List<String> synonyms;
  private final String definition;
  private final boolean alwaysOn;
  private final List<TableName> tables;
  private final List<ColumnName> columns;
  private final boolean draft;
  private final Location location;

  private Term(Builder builder) {
    this.name = builder.name;
    this.synonyms = builder.synonyms;
    this.definition = builder.definition;
    this.alwaysOn = builder.alwaysOn;
    this.tables = builder.tables;
    this.columns = builder.columns;
    this.draft = builder.draft;
    this.location = builder.location;
  }

  /** Starts a term, whose name must not be blank. */
  public static Builder builder(String name) {
    return new Builder(Names.required(name, "A term's name"));
  }

  /** The word or phrase. */
  public String name() {
    return name;
  }

  /** Other words for it, in any language. */
  public List<String> synonyms() {
    return synonyms;
  }

  /** What it means. */
  public String definition() {
    return definition;
  }

  /** Whether it goes into every prompt, and not only when a search finds it. */
  public boolean isAlwaysOn() {
    return alwaysOn;
  }

  @Override
  public List<TableName> tables() {
    return tables;
  }

  @Override
  public List<ColumnName> columns() {
    return columns;
  }

  /** Whether a model wrote this and nobody has reviewed it. */
  public boolean isDraft() {
    return draft;
  }

  @Override
  public String id() {
    return "term:" + Names.fold(name);
  }

  @Override
  public Kind kind() {
    return Kind.TERM;
  }

  @Override
  public String title() {
    return name;
  }

  @Override
  public String text() {
    return new Description()
        .subject(name, synonyms)
        .add(definition)
        .add("Columns", Names.written(columns))
        .add("Tables", Names.written(tables, columns))
        .draft(draft)
        .toString();
  }

  Location location() {
    return location;
  }

  Builder toBuilder() {
    Builder copy = new Builder(name);
    copy.synonyms = synonyms;
    copy.definition = definition;
    copy.alwaysOn = alwaysOn;
    copy.tables = tables;
    copy.columns = columns;
    copy.draft = draft;
    return copy.at(location);
  }

  /** Builds a term. What is not set is empty or false. Not thread-safe. */
  public static final class Builder {
    private final String name;
    private List<String> synonyms = List.of();
    private String definition = "";
    private boolean alwaysOn;
    private List<TableName> tables = List.of();
    private List<ColumnName> columns = List.of();
    private boolean draft;
    private Location location = Location.CODE;

    private Builder(String name) {
      this.name = name;
    }

    /** Sets {@link Term#synonyms()}. */
    public Builder synonyms(List<String> synonyms) {
      this.synonyms = List.copyOf(synonyms);
      return this;
    }

    /** Sets {@link Term#synonyms()}. */
    public Builder synonyms(String... synonyms) {
      return synonyms(List.of(synonyms));
    }

    /** Sets {@link Term#definition()}. */
    public Builder definition(String definition) {
      this.definition = definition.strip();
      return this;
    }

    /** Sets {@link Term#isAlwaysOn()}. */
    public Builder alwaysOn(boolean alwaysOn) {
      this.alwaysOn = alwaysOn;
      return this;
    }

    /** Sets {@link Term#tables()}. */
    public Builder tables(List<TableName> tables) {
      this.tables = List.copyOf(tables);
      return this;
    }

    /** Sets {@link Term#tables()}, each written as "table" or "schema.table". */
    public Builder tables(String... tables) {
      return tables(Names.tables(List.of(tables)));
    }

    /** Sets {@link Term#columns()}. */
    public Builder columns(List<ColumnName> columns) {
      this.columns = List.copyOf(columns);
      return this;
    }

    /** Sets {@link Term#columns()}, each written as "table.column". */
    public Builder columns(String... columns) {
      return columns(Names.columns(List.of(columns)));
    }

    /** Sets {@link Term#isDraft()}. */
    public Builder draft(boolean draft) {
      this.draft = draft;
      return this;
    }

    Builder at(Location location) {
      this.location = location;
      return this;
    }

    /** Returns the immutable value. */
    public Term build() {
      return new Term(this);
    }
  }
}
