package dev.nl2sql.intent;

import dev.nl2sql.Clarification;
import dev.nl2sql.Problem;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a question means, or why it cannot be worked on yet. Immutable. */
public final class Intent {
  private final String standalone;
  private final @Nullable Clarification clarification;
  private final @Nullable String refusal;
  private final List<String> metrics;
  private final List<String> dimensions;
  private final List<String> filters;
  private final List<String> searchTerms;
  private final @Nullable LocalDate from;
  private final @Nullable LocalDate to;
  private final @Nullable ZoneId zone;
  private final @Nullable Problem warning;

  private Intent(Builder builder, @Nullable Clarification clarification, @Nullable String refusal) {
    this.standalone = builder.standalone;
    this.clarification = clarification;
    this.refusal = refusal;
    this.metrics = builder.metrics;
    this.dimensions = builder.dimensions;
    this.filters = builder.filters;
    this.searchTerms = builder.searchTerms;
    this.from = builder.from;
    this.to = builder.to;
    this.zone = builder.zone;
    this.warning = builder.warning;
  }

  /** Returns a clear question, in words that need no earlier turn, with nothing extracted. */
  public static Intent of(String standalone) {
    return builder(standalone).build();
  }

  /** Starts a clear question, in words that need no earlier turn. */
  public static Builder builder(String standalone) {
    return new Builder(standalone);
  }

  /** Returns a question that the asker must first make clearer. */
  public static Intent unclear(Clarification clarification) {
    return new Intent(builder(""), clarification, null);
  }

  /** Returns a question that this data cannot answer, with a reason that the asker may read. */
  public static Intent unanswerable(String reason) {
    return new Intent(builder(""), null, reason);
  }

  /** The question in words that need no earlier turn; empty unless it is clear. */
  public String standalone() {
    return standalone;
  }

  /** What to ask back, if the question is unclear. */
  public Optional<Clarification> clarification() {
    return Optional.ofNullable(clarification);
  }

  /** Why this data cannot answer, if it cannot. */
  public Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  /** What is to be measured, in the asker's words. */
  public List<String> metrics() {
    return metrics;
  }

  /** What to break it down by. */
  public List<String> dimensions() {
    return dimensions;
  }

  /** The conditions, other than the period. */
  public List<String> filters() {
    return filters;
  }

  /** Words that the names of the needed tables and columns may contain. */
  public List<String> searchTerms() {
    return searchTerms;
  }

  /** The first day of the period asked about. */
  public Optional<LocalDate> from() {
    return Optional.ofNullable(from);
  }

  /** The last day of the period asked about. */
  public Optional<LocalDate> to() {
    return Optional.ofNullable(to);
  }

  /** The time zone, if the question names one. */
  public Optional<ZoneId> zone() {
    return Optional.ofNullable(zone);
  }

  /** What the answer should say about this analysis. */
  public Optional<Problem> warning() {
    return Optional.ofNullable(warning);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Intent that
        && standalone.equals(that.standalone)
        && Objects.equals(clarification, that.clarification)
        && Objects.equals(refusal, that.refusal)
        && metrics.equals(that.metrics)
        && dimensions.equals(that.dimensions)
        && filters.equals(that.filters)
        && searchTerms.equals(that.searchTerms)
        && Objects.equals(from, that.from)
        && Objects.equals(to, that.to)
        && Objects.equals(zone, that.zone)
        && Objects.equals(warning, that.warning);
  }

  @Override
  public int hashCode() {
    return Objects.hash(
        standalone,
        clarification,
        refusal,
        metrics,
        dimensions,
        filters,
        searchTerms,
        from,
        to,
        zone,
        warning);
  }

  @Override
  public String toString() {
    Object meaning =
        clarification != null
            ? clarification
            : refusal != null ? "unanswerable: " + refusal : standalone;
    return "Intent[" + meaning + "]";
  }

  /** Builds a clear {@link Intent}. Not thread-safe. */
  public static final class Builder {
    private final String standalone;
    private List<String> metrics = List.of();
    private List<String> dimensions = List.of();
    private List<String> filters = List.of();
    private List<String> searchTerms = List.of();
    private @Nullable LocalDate from;
    private @Nullable LocalDate to;
    private @Nullable ZoneId zone;
    private @Nullable Problem warning;

    private Builder(String standalone) {
      this.standalone = standalone;
    }

    /** Sets {@link Intent#metrics()}. */
    public Builder metrics(List<String> metrics) {
      this.metrics = List.copyOf(metrics);
      return this;
    }

    /** Sets {@link Intent#dimensions()}. */
    public Builder dimensions(List<String> dimensions) {
      this.dimensions = List.copyOf(dimensions);
      return this;
    }

    /** Sets {@link Intent#filters()}. */
    public Builder filters(List<String> filters) {
      this.filters = List.copyOf(filters);
      return this;
    }

    /** Sets {@link Intent#searchTerms()}. */
    public Builder searchTerms(List<String> searchTerms) {
      this.searchTerms = List.copyOf(searchTerms);
      return this;
    }

    /** Sets {@link Intent#from()}. */
    public Builder from(LocalDate from) {
      this.from = from;
      return this;
    }

    /** Sets {@link Intent#to()}. */
    public Builder to(LocalDate to) {
      this.to = to;
      return this;
    }

    /** Sets {@link Intent#zone()}. */
    public Builder zone(ZoneId zone) {
      this.zone = zone;
      return this;
    }

    /** Sets {@link Intent#warning()}. */
    public Builder warning(Problem warning) {
      this.warning = warning;
      return this;
    }

    /** Returns the intent. */
    public Intent build() {
      return new Intent(this, null, null);
    }
  }
}
