package dev.nl2sql.retrieval;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.util.List;

/** What a {@link ValueSearch} is asked. Immutable. */
public final class ValueRequest {
  private final UserView view;
  private final String question;
  private final List<TableName> tables;

  private ValueRequest(Builder builder) {
    this.view = builder.view;
    this.question = builder.question;
    this.tables = builder.tables;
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

  /** The tables to look in, the most important first. */
  public List<TableName> tables() {
    return tables;
  }

  /** Builds a {@link ValueRequest}. Not thread-safe. */
  public static final class Builder {
    private final UserView view;
    private final String question;
    private List<TableName> tables = List.of();

    private Builder(UserView view, String question) {
      this.view = requireNonNull(view, "view");
      this.question = requireNonNull(question, "question");
    }

    /** Sets the tables to look in. With none, the default, nothing is found. */
    public Builder tables(List<TableName> tables) {
      this.tables = List.copyOf(tables);
      return this;
    }

    /** Returns the request. */
    public ValueRequest build() {
      return new ValueRequest(this);
    }
  }
}
