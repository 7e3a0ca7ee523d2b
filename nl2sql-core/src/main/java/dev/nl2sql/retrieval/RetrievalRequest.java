package dev.nl2sql.retrieval;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.view.UserView;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link SchemaRetriever} is asked. Immutable. */
public final class RetrievalRequest {
  private final UserView view;
  private final String question;
  private final List<String> hints;
  private final int maxTables;
  private final LocalDate today;
  private final Locale language;
  private final @Nullable LocalDate earliestDate;
  private final @Nullable EmbeddingModel embeddingModel;

  private RetrievalRequest(Builder builder) {
    this.view = builder.view;
    this.question = builder.question;
    this.hints = builder.hints;
    this.maxTables = builder.maxTables;
    this.today = builder.today;
    this.language = builder.language;
    this.earliestDate = builder.earliestDate;
    this.embeddingModel = builder.embeddingModel;
  }

  /** Starts with the defaults. */
  public static Builder builder(UserView view, String question) {
    return new Builder(view, question);
  }

  /** What the asking user may see. */
  public UserView view() {
    return view;
  }

  /** The question, in the user's words. */
  public String question() {
    return question;
  }

  /** Further words to search by, which count for less than the question's own. */
  public List<String> hints() {
    return hints;
  }

  /** The most tables to return. */
  public int maxTables() {
    return maxTables;
  }

  /** The language in which to give the reason for each table. */
  public Locale language() {
    return language;
  }

  /** The day from which "last month" and a table's retention are counted. */
  public LocalDate today() {
    return today;
  }

  /**
   * The first day that the question is about; if empty, the retriever reads it from the question.
   */
  public Optional<LocalDate> earliestDate() {
    return Optional.ofNullable(earliestDate);
  }

  /** The model to embed the question with; without one, the index uses its own, if it has one. */
  public Optional<EmbeddingModel> embeddingModel() {
    return Optional.ofNullable(embeddingModel);
  }

  /** Builds a {@link RetrievalRequest}. Not thread-safe. */
  public static final class Builder {
    private final UserView view;
    private final String question;
    private List<String> hints = List.of();
    private int maxTables = 10;
    private LocalDate today = LocalDate.now(ZoneId.systemDefault());
    private Locale language = Locale.ENGLISH;
    private @Nullable LocalDate earliestDate;
    private @Nullable EmbeddingModel embeddingModel;

    private Builder(UserView view, String question) {
      this.view = requireNonNull(view, "view");
      this.question = requireNonNull(question, "question");
    }

    /** Sets terms drawn from the question, or the problems of the last attempt; none by default. */
    public Builder hints(List<String> hints) {
      this.hints = List.copyOf(hints);
      return this;
    }

    /**
     * Sets the most tables to return, 10 by default.
     *
     * @throws IllegalArgumentException if {@code maxTables} is not positive
     */
    public Builder maxTables(int maxTables) {
      if (maxTables < 1) {
        throw new IllegalArgumentException("maxTables must be positive: " + maxTables);
      }
      this.maxTables = maxTables;
      return this;
    }

    /** Sets the asker's language, by default English. */
    public Builder language(Locale language) {
      this.language = requireNonNull(language, "language");
      return this;
    }

    /** Sets the asker's date, by default the system's. */
    public Builder today(LocalDate today) {
      this.today = requireNonNull(today, "today");
      return this;
    }

    /** Sets the first day that the question is about. */
    public Builder earliestDate(LocalDate earliestDate) {
      this.earliestDate = requireNonNull(earliestDate, "earliestDate");
      return this;
    }

    /** Sets the model for this question. It must share the vector space of the index's model. */
    public Builder embeddingModel(EmbeddingModel embeddingModel) {
      this.embeddingModel = requireNonNull(embeddingModel, "embeddingModel");
      return this;
    }

    /** Returns the request. */
    public RetrievalRequest build() {
      return new RetrievalRequest(this);
    }
  }
}
