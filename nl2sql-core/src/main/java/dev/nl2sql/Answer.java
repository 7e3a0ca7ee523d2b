package dev.nl2sql;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The outcome of a question, with its work shown. Immutable. */
public final class Answer {
  /** How a question ended. The set is closed, so a switch needs no default. */
  public enum Status {
    /** There is a result. */
    ANSWERED,
    /** There is checked SQL, which was not executed. */
    GENERATED,
    /** There is a clarifying question for the asker. */
    NEEDS_CLARIFICATION,
    /** It is not allowed, or this data cannot answer it: the problem's code says which. */
    REFUSED,
    /** Something went wrong: the problem says what. */
    FAILED
  }

  private final String id;
  private final Status status;
  private final Locale language;
  private final @Nullable String sql;
  private final @Nullable String draftSql;
  private final @Nullable QueryType queryType;
  private final @Nullable String executedSql;
  private final @Nullable QueryResult result;
  private final @Nullable Clarification clarification;
  private final @Nullable Problem problem;
  private final List<Problem> warnings;
  private final List<Attempt> attempts;
  private final Reasons reasons;
  private final @Nullable Vote vote;
  private final boolean fromCache;
  private final Usage usage;
  private final Duration duration;
  private final Conversation conversation;

  private Answer(Builder builder) {
    id = builder.id == null ? UUID.randomUUID().toString() : builder.id;
    status = builder.status;
    language = builder.language;
    sql = builder.sql;
    draftSql = builder.draftSql;
    queryType = builder.queryType;
    executedSql = builder.executedSql;
    result = builder.result;
    clarification = builder.clarification;
    problem = builder.problem == null ? null : builder.problem.in(builder.language);
    warnings = builder.warnings.stream().map(warning -> warning.in(builder.language)).toList();
    attempts = builder.attempts;
    reasons = builder.reasons;
    vote = builder.vote;
    fromCache = builder.fromCache;
    usage = builder.usage;
    duration = builder.duration;
    conversation = builder.conversation;
  }

  /** Starts an answer of your own making, as for a test. */
  public static Builder builder(Status status) {
    return new Builder(status);
  }

  /** Identifies this answer in events and logs. */
  public String id() {
    return id;
  }

  /** How the question ended. */
  public Status status() {
    return status;
  }

  /**
   * The SQL before permissions, which can be shown, edited and run again. After a failure, the last
   * that was tried.
   */
  public Optional<String> sql() {
    return Optional.ofNullable(sql);
  }

  /** The SQL as its generator wrote it, if it was then compiled, translated or rewritten. */
  public Optional<String> draftSql() {
    return Optional.ofNullable(draftSql);
  }

  /** The kind of query, if there is one that passed the guard. */
  public Optional<QueryType> queryType() {
    return Optional.ofNullable(queryType);
  }

  /**
   * The SQL that the database ran, with the permissions in it. For audit: do not show it to the
   * user.
   */
  public Optional<String> executedSql() {
    return Optional.ofNullable(executedSql);
  }

  /** The rows, when the question was answered. They are absent after {@code stream}. */
  public Optional<QueryResult> result() {
    return Optional.ofNullable(result);
  }

  /** The question to put to the asker, when one is needed. */
  public Optional<Clarification> clarification() {
    return Optional.ofNullable(clarification);
  }

  /** Why the question was refused or failed. */
  public Optional<Problem> problem() {
    return Optional.ofNullable(problem);
  }

  /** What to know before relying on the answer. */
  public List<Problem> warnings() {
    return warnings;
  }

  /** Every try, in order; after a vote, candidate by candidate. */
  public List<Attempt> attempts() {
    return attempts;
  }

  /** Who wrote the SQL, why these tables, and what was checked. */
  public Reasons reasons() {
    return reasons;
  }

  /**
   * Returns plain text for the asker, in their language: the query in words, why these tables,
   * assumptions and caveats, the vote and the verdict. Its wording may change between releases.
   */
  public String explain() {
    return AnswerText.of(this, language);
  }

  /** Which candidates agreed and which did not, if there was a vote. */
  public Optional<Vote> vote() {
    return Optional.ofNullable(vote);
  }

  /** Whether the SQL came from the {@linkplain Nl2SqlBuilder#sqlCache cache}. Rows never do. */
  public boolean isFromCache() {
    return fromCache;
  }

  /** What the model calls cost. */
  public Usage usage() {
    return usage;
  }

  /** How long the whole call took. */
  public Duration duration() {
    return duration;
  }

  /** The exchange up to and with this answer, for {@link Question#after}. */
  public Conversation conversation() {
    return conversation;
  }

  /**
   * Returns one line of JSON, with every digit of each number and without {@link #executedSql()}.
   */
  public String toJson() {
    return AnswerJson.write(this);
  }

  /** Leaves out the rows, so that logging an answer shows no data. */
  @Override
  public String toString() {
    Object about = problem != null ? problem : clarification != null ? clarification : sql;
    return "Answer["
        + status
        + (about == null ? "" : ", " + about)
        + (result == null ? "" : ", " + result)
        + "]";
  }

  /** Builds an {@link Answer}. Each method sets the property of its name. Not thread-safe. */
  public static final class Builder {
    private final Status status;
    private @Nullable String id;
    private Locale language = Locale.ENGLISH;
    private @Nullable String sql;
    private @Nullable String draftSql;
    private @Nullable QueryType queryType;
    private @Nullable String executedSql;
    private @Nullable QueryResult result;
    private @Nullable Clarification clarification;
    private @Nullable Problem problem;
    private List<Problem> warnings = List.of();
    private List<Attempt> attempts = List.of();
    private Reasons reasons = Reasons.none();
    private @Nullable Vote vote;
    private boolean fromCache;
    private Usage usage = Usage.none();
    private Duration duration = Duration.ZERO;
    private Conversation conversation = Conversation.empty();

    private Builder(Status status) {
      this.status = requireNonNull(status, "status");
    }

    /** Sets the id, which is otherwise random. */
    public Builder id(String id) {
      this.id = id;
      return this;
    }

    /** Sets the language of the problems' standard messages, English by default. */
    public Builder language(Locale language) {
      this.language = language;
      return this;
    }

    /** Sets {@link Answer#sql()}. */
    public Builder sql(String sql) {
      this.sql = sql;
      return this;
    }

    /** Sets {@link Answer#draftSql()}. */
    public Builder draftSql(String draftSql) {
      this.draftSql = draftSql;
      return this;
    }

    /** Sets {@link Answer#queryType()}. */
    public Builder queryType(QueryType queryType) {
      this.queryType = queryType;
      return this;
    }

    /** Sets {@link Answer#executedSql()}. */
    public Builder executedSql(String executedSql) {
      this.executedSql = executedSql;
      return this;
    }

    /** Sets {@link Answer#result()}. */
    public Builder result(QueryResult result) {
      this.result = result;
      return this;
    }

    /** Sets {@link Answer#clarification()}. */
    public Builder clarification(Clarification clarification) {
      this.clarification = clarification;
      return this;
    }

    /** Sets {@link Answer#problem()}. */
    public Builder problem(Problem problem) {
      this.problem = problem;
      return this;
    }

    /** Sets {@link Answer#warnings()}. */
    public Builder warnings(List<Problem> warnings) {
      this.warnings = List.copyOf(warnings);
      return this;
    }

    /** Sets {@link Answer#attempts()}. */
    public Builder attempts(List<Attempt> attempts) {
      this.attempts = List.copyOf(attempts);
      return this;
    }

    /** Sets {@link Answer#reasons()}. */
    public Builder reasons(Reasons reasons) {
      this.reasons = reasons;
      return this;
    }

    /** Sets {@link Answer#vote()}. */
    public Builder vote(Vote vote) {
      this.vote = vote;
      return this;
    }

    /** Sets {@link Answer#isFromCache()}. */
    public Builder fromCache(boolean fromCache) {
      this.fromCache = fromCache;
      return this;
    }

    /** Sets {@link Answer#usage()}. */
    public Builder usage(Usage usage) {
      this.usage = usage;
      return this;
    }

    /** Sets {@link Answer#duration()}. */
    public Builder duration(Duration duration) {
      this.duration = duration;
      return this;
    }

    /** Sets {@link Answer#conversation()}. */
    public Builder conversation(Conversation conversation) {
      this.conversation = conversation;
      return this;
    }

    /** Returns the answer. */
    public Answer build() {
      return new Answer(this);
    }
  }
}
