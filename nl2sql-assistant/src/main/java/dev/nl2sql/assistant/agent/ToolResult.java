package dev.nl2sql.assistant.agent;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.QueryResult;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an {@link AgentTool} found or did. Immutable. */
public final class ToolResult {
  private final String text;
  private final boolean error;
  private final @Nullable QueryResult table;

  private ToolResult(String text, boolean error, @Nullable QueryResult table) {
    this.text = requireNonNull(text, "text");
    this.error = error;
    this.table = table;
  }

  /**
   * Returns a success. The text goes to the model, masked only by pattern and by the application's
   * finders, so keep it short and give rows to {@link #withTable}.
   */
  public static ToolResult of(String text) {
    return new ToolResult(text, false, null);
  }

  /** Returns a failure, whose text tells the model what went wrong. */
  public static ToolResult error(String text) {
    return new ToolResult(text, true, null);
  }

  /** Returns this result with rows, which the user sees and later steps can use. */
  public ToolResult withTable(QueryResult table) {
    return new ToolResult(text, error, requireNonNull(table, "table"));
  }

  /** What the model is told. */
  public String text() {
    return text;
  }

  /** Whether the call failed. */
  public boolean isError() {
    return error;
  }

  /** The rows, if there are any. */
  public Optional<QueryResult> table() {
    return Optional.ofNullable(table);
  }

  /** Leaves out the text, so that logging a result shows no data. */
  @Override
  public String toString() {
    return (error ? "error" : "result") + " of " + text.length() + " characters";
  }
}
