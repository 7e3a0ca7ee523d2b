package dev.nl2sql.assistant.agent;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.QueryResult;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an {@link AgentTool} found or did; a failure is a {@link ToolException}. Immutable. */
public final class ToolResult {
  private final String text;

  private final @Nullable QueryResult table;

  private ToolResult(String text, @Nullable QueryResult table) {
    this.text = requireNonNull(text, "text");

    this.table = table;
  }

  /**
   * Returns a result. The first 8,000 characters go to the model, masked only by pattern and by the
   * application's finders, so keep it short and give rows to {@link #withTable}.
   */
  public static ToolResult of(String text) {
    return new ToolResult(text, null);
  }

  /** Returns this result with rows, which the user sees and later steps can use. */
  public ToolResult withTable(QueryResult table) {
    return new ToolResult(text, requireNonNull(table, "table"));
  }

  /** What the model is told. */
  public String text() {
    return text;
  }

  /** The rows, if there are any. */
  public Optional<QueryResult> table() {
    return Optional.ofNullable(table);
  }

  /** Leaves out the text, so that logging a result shows no data. */
  @Override
  public String toString() {
    return "ToolResult[" + text.length() + " characters]";
  }
}
