package dev.nl2sql.knowledge;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.datasets.DatasetSections;
import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.files.Resources;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What people know about the business and its database. Names stand as they were written until
 * {@link BoundKnowledge} resolves them against a catalog. Immutable and thread-safe.
 */
public sealed class Knowledge {
  private final String businessOverview;
  private final String warehouseOverview;
  private final List<Term> terms;
  private final List<Passage> passages;
  private final List<TableNotes> tables;
  private final List<Join> joins;
  private final List<Example> examples;
  private final List<TableChoice> tableChoices;
  private final List<Concept> concepts;
  private final List<DataDictionary> dictionaries;

  private Knowledge(Builder builder) {
    businessOverview = String.join("\n\n", builder.businessOverview);
    warehouseOverview = String.join("\n\n", builder.warehouseOverview);
    terms = distinct(builder.terms, "term", Term::isDraft, Term::location);
    passages = List.copyOf(builder.passages.values());
    tables = List.copyOf(builder.tables);
    joins = List.copyOf(builder.joins);
    examples = distinct(builder.examples, "example", Example::isDraft, Example::location);
    tableChoices = List.copyOf(builder.tableChoices);
    concepts = distinct(builder.concepts, "concept", Concept::isDraft, Concept::location);
    dictionaries = List.copyOf(builder.dictionaries);
  }

  /** Returns no knowledge. */
  public static Knowledge empty() {
    return builder().build();
  }

  /**
   * Reads a file, or every such file in a folder tree: knowledge ({@code .yaml}, {@code .yml},
   * {@code .json}), documents ({@code .md}, {@code .markdown}) and data dictionaries ({@code .csv},
   * {@code .tsv}, {@code .txt}). At most 50,000 files, of 16 MB each and 128 MB in all.
   *
   * @throws ConfigurationException with file, line and cause, if anything cannot be read
   */
  public static Knowledge load(Path path) {
    return KnowledgeFolder.read(path);
  }

  /**
   * Reads a file or folder among the application's resources, in a jar or not, as {@link
   * #load(Path)} does: {@code Knowledge.load(App.class.getResource("/knowledge"))}. Nothing is
   * fetched from a network.
   *
   * @throws ConfigurationException also if {@code resource} is null, as when it was not found
   */
  public static Knowledge load(@Nullable URL resource) {
    return Resources.read(resource, "knowledge", KnowledgeFolder::read);
  }

  /** Starts knowledge that is declared in code. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Returns both together, as if they were files of one folder.
   *
   * @throws ConfigurationException if they define a term, concept or example differently
   */
  public Knowledge plus(Knowledge other) {
    return builder().add(this).add(other).build();
  }

  /** What the business does, for every prompt. */
  public String businessOverview() {
    return businessOverview;
  }

  /** How the warehouse is laid out, for every prompt. */
  public String warehouseOverview() {
    return warehouseOverview;
  }

  /** The glossary. */
  public List<Term> terms() {
    return terms;
  }

  /** The chunks of the documents. */
  public List<Passage> passages() {
    return passages;
  }

  /** The notes on tables. Binding merges them, and adds what data dictionaries say. */
  public List<TableNotes> tables() {
    return tables;
  }

  /** The joins that the database does not declare. */
  public List<Join> joins() {
    return joins;
  }

  /** The examples, drafts included. */
  public List<Example> examples() {
    return examples;
  }

  /** The examples of which tables answer a question. */
  public List<TableChoice> tableChoices() {
    return tableChoices;
  }

  /** The graph of concepts. */
  public List<Concept> concepts() {
    return concepts;
  }

  List<DataDictionary> dictionaries() {
    return dictionaries;
  }

  /** A repeat is dropped and a draft gives way; two reviewed versions are a conflict. */
  private static <T extends Item> List<T> distinct(
      List<T> items, String what, Predicate<T> isDraft, Function<T, Location> location) {
    Map<String, T> byId = new LinkedHashMap<>();
    for (T item : items) {
      T earlier = byId.putIfAbsent(item.id(), item);
      if (earlier == null || isDraft.test(item)) {
        continue;
      }
      if (isDraft.test(earlier)) {
        byId.put(item.id(), item);
      } else if (!earlier.text().equals(item.text())) {
        throw location
            .apply(item)
            .error(
                "the %s '%s' is defined differently in %s. Keep one of the two."
                    .formatted(what, item.title(), location.apply(earlier)));
      } else if (item instanceof Term term && term.isAlwaysOn()) {
        byId.put(item.id(), item);
      }
    }
    return List.copyOf(byId.values());
  }

  private static final class WithDatasets extends Knowledge implements DatasetSections {
    private final List<Node> sections;

    WithDatasets(Builder builder) {
      super(builder);
      sections = List.copyOf(builder.datasets);
    }

    @Override
    public List<Node> sections() {
      return sections;
    }
  }

  /** Collects knowledge: every call adds to what is there. Not thread-safe. */
  public static final class Builder {
    private final Set<String> businessOverview = new LinkedHashSet<>();
    private final Set<String> warehouseOverview = new LinkedHashSet<>();
    private final List<Term> terms = new ArrayList<>();
    private final Map<String, Passage> passages = new LinkedHashMap<>();
    private final List<TableNotes> tables = new ArrayList<>();
    private final List<Join> joins = new ArrayList<>();
    private final List<Example> examples = new ArrayList<>();
    private final List<TableChoice> tableChoices = new ArrayList<>();
    private final List<Concept> concepts = new ArrayList<>();
    private final List<DataDictionary> dictionaries = new ArrayList<>();
    private final List<Node> datasets = new ArrayList<>();

    private Builder() {}

    /** Adds a paragraph on what the business does. */
    public Builder businessOverview(String text) {
      return paragraph(businessOverview, text);
    }

    /** Adds a paragraph on how the warehouse is laid out. */
    public Builder warehouseOverview(String text) {
      return paragraph(warehouseOverview, text);
    }

    private Builder paragraph(Set<String> overview, String text) {
      if (!text.isBlank()) {
        overview.add(text.strip());
      }
      return this;
    }

    /** Adds a glossary term. */
    public Builder term(Term term) {
      terms.add(term);
      return this;
    }

    /** Adds a Markdown document, cut at its headings into passages of at most about 300 tokens. */
    public Builder document(String title, String markdown) {
      MarkdownChunker.chunk(Names.required(title, "A document's title"), markdown)
          .forEach(this::passage);
      return this;
    }

    void passage(Passage passage) {
      passages.put(passage.id(), passage);
    }

    /** Adds notes on a table. Several for one table are merged. */
    public Builder table(TableNotes table) {
      tables.add(table);
      return this;
    }

    /** Adds a join that the database does not declare. */
    public Builder join(Join join) {
      joins.add(join);
      return this;
    }

    /** Adds a question with its SQL. */
    public Builder example(Example example) {
      examples.add(example);
      return this;
    }

    /** Adds an example of which tables answer a question. */
    public Builder tableChoice(TableChoice choice) {
      tableChoices.add(choice);
      return this;
    }

    /** Adds a concept. */
    public Builder concept(Concept concept) {
      concepts.add(concept);
      return this;
    }

    void dictionary(DataDictionary dictionary) {
      dictionaries.add(dictionary);
    }

    void datasets(Node section) {
      datasets.add(section);
    }

    private Builder add(Knowledge other) {
      terms.addAll(other.terms);
      other.passages.forEach(this::passage);
      tables.addAll(other.tables);
      joins.addAll(other.joins);
      examples.addAll(other.examples);
      tableChoices.addAll(other.tableChoices);
      concepts.addAll(other.concepts);
      dictionaries.addAll(other.dictionaries);
      if (other instanceof DatasetSections declared) {
        datasets.addAll(declared.sections());
      }
      return businessOverview(other.businessOverview).warehouseOverview(other.warehouseOverview);
    }

    /**
     * Returns the knowledge.
     *
     * @throws ConfigurationException if a term, concept or example is defined in two ways
     */
    public Knowledge build() {
      return datasets.isEmpty() ? new Knowledge(this) : new WithDatasets(this);
    }
  }
}
