package dev.nl2sql.assistant;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Problem;
import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.chart.Chart;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One step of the work behind a reply, with what it was given and what it found. Immutable. */
public final class ReplyStep {
  private final String name;
  private final Map<String, String> arguments;
  private final String summary;
  private final @Nullable String sql;
  private final @Nullable QueryResult table;
  private final @Nullable Chart chart;
  private final Map<String, Number> figures;
  private final @Nullable Problem problem;
  private final Duration duration;
  private final List<ReplyStep> children;

  private ReplyStep(Builder builder) {
    name = builder.name;
    arguments = builder.arguments;
    summary = builder.summary;
    sql = builder.sql;
    table = builder.table;
    chart = builder.chart;
    figures = builder.figures;
    problem = builder.problem;
    duration = builder.duration;
    children = builder.children;
  }

  /** Starts a step. */
  public static Builder builder(String name) {
    return new Builder(name);
  }

  /** Starts a copy. */
  public Builder toBuilder() {
    Builder copy = new Builder(name);
    copy.arguments = arguments;
    copy.summary = summary;
    copy.sql = sql;
    copy.table = table;
    copy.chart = chart;
    copy.figures = figures;
    copy.problem = problem;
    copy.duration = duration;
    copy.children = children;
    return copy;
  }

  /** The name of the workflow's step or of the agent's tool. */
  public String name() {
    return name;
  }

  /** What it was given, in order. */
  public Map<String, String> arguments() {
    return arguments;
  }

  /** What it found, in the asker's language; or empty. */
  public String summary() {
    return summary;
  }

  /** The SQL that it ran, before permissions. */
  public Optional<String> sql() {
    return Optional.ofNullable(sql);
  }

  /** The rows that it read or computed. */
  public Optional<QueryResult> table() {
    return Optional.ofNullable(table);
  }

  /** The chart that it drew. */
  public Optional<Chart> chart() {
    return Optional.ofNullable(chart);
  }

  /** The numbers that it found, by name and in order. */
  public Map<String, Number> figures() {
    return figures;
  }

  /** Why it failed. */
  public Optional<Problem> problem() {
    return Optional.ofNullable(problem);
  }

  /** How long it took. */
  public Duration duration() {
    return duration;
  }

  /** The steps within it, such as those of a workflow that the agent called. */
  public List<ReplyStep> children() {
    return children;
  }

  /** Returns one line of JSON, as it stands in {@link Reply#toJson()}. */
  public String toJson() {
    return ReplyJson.step(this).toString();
  }

  /** Leaves out what was found, so that logging a step shows no data. */
  @Override
  public String toString() {
    return "ReplyStep[" + name + (problem == null ? "" : ", " + problem.code()) + "]";
  }

  /** Builds a {@link ReplyStep}. Not thread-safe. */
  public static final class Builder {
    private final String name;
    private Map<String, String> arguments = Map.of();
    private String summary = "";
    private @Nullable String sql;
    private @Nullable QueryResult table;
    private @Nullable Chart chart;
    private Map<String, Number> figures = Map.of();
    private @Nullable Problem problem;
    private Duration duration = Duration.ZERO;
    private List<ReplyStep> children = List.of();

    private Builder(String name) {
      this.name = requireNonNull(name, "name");
    }

    /** Sets {@link ReplyStep#arguments()}. */
    public Builder arguments(Map<String, String> arguments) {
      this.arguments = Collections.unmodifiableMap(new LinkedHashMap<>(arguments));
      return this;
    }

    /** Sets {@link ReplyStep#summary()}. */
    public Builder summary(String summary) {
      this.summary = requireNonNull(summary, "summary");
      return this;
    }

    /** Sets {@link ReplyStep#sql()}. */
    public Builder sql(String sql) {
      this.sql = requireNonNull(sql, "sql");
      return this;
    }

    /** Sets {@link ReplyStep#table()}. */
    public Builder table(QueryResult table) {
      this.table = requireNonNull(table, "table");
      return this;
    }

    /** Sets {@link ReplyStep#chart()}. */
    public Builder chart(Chart chart) {
      this.chart = requireNonNull(chart, "chart");
      return this;
    }

    /** Sets {@link ReplyStep#figures()}. */
    public Builder figures(Map<String, ? extends Number> figures) {
      this.figures = Collections.unmodifiableMap(new LinkedHashMap<>(figures));
      return this;
    }

    /** Sets {@link ReplyStep#problem()}. */
    public Builder problem(Problem problem) {
      this.problem = requireNonNull(problem, "problem");
      return this;
    }

    /** Sets {@link ReplyStep#duration()}. */
    public Builder duration(Duration duration) {
      this.duration = requireNonNull(duration, "duration");
      return this;
    }

    /** Sets {@link ReplyStep#children()}. */
    public Builder children(List<ReplyStep> children) {
      this.children = List.copyOf(children);
      return this;
    }

    /** Returns the step. */
    public ReplyStep build() {
      return new ReplyStep(this);
    }
  }
}
