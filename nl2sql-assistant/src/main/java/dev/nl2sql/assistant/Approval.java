package dev.nl2sql.assistant;

import static java.util.Objects.requireNonNull;

/**
 * A call of a tool that waits for the user's approval. The message "Approve" has exactly this call
 * made, once; any message that is not a plain yes does not. Immutable.
 */
public final class Approval {
  private final String tool;
  private final String description;
  private final String arguments;

  private Approval(String tool, String description, String arguments) {
    this.tool = requireNonNull(tool, "tool");
    this.description = requireNonNull(description, "description");
    this.arguments = requireNonNull(arguments, "arguments");
  }

  /** Returns one to show, as in a test of your own. It grants nothing. */
  public static Approval of(String tool, String description, String arguments) {
    return new Approval(tool, description, arguments);
  }

  /** The tool's name. */
  public String tool() {
    return tool;
  }

  /** The tool's own description, which no model wrote. */
  public String description() {
    return description;
  }

  /** All of the arguments, as a JSON object in which invisible characters are escaped. */
  public String arguments() {
    return arguments;
  }

  /** Leaves out the arguments, so that logging it shows no data. */
  @Override
  public String toString() {
    return "Approval[" + tool + "]";
  }
}
