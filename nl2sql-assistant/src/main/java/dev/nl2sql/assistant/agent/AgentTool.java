package dev.nl2sql.assistant.agent;

/**
 * Something that the agent can do. One instance serves all users and requests at once, so it must
 * be thread-safe.
 *
 * <p>A model writes the arguments, and stored text can sway a model: check them as you would a web
 * form's, and read data through {@link ToolContext#session()}, where the user's permissions hold.
 */
public interface AgentTool {
  /** What the model calls it by: 1 to 64 ASCII letters, digits, hyphens and underscores. */
  String name();

  /** What it does and when to use it. It is in every prompt, so a sentence or two is best. */
  String description();

  /** The JSON Schema of its arguments, which are an object. By default it takes none. */
  default String parameters() {
    return "{\"type\":\"object\",\"properties\":{}}";
  }

  /** Whether the agent pauses for the user's approval before each call; false by default. */
  default boolean needsApproval() {
    return false;
  }

  /**
   * Whether a call changes nothing outside the workspace, so that it is safe to run again when a
   * paused request resumes; false by default.
   */
  default boolean isReadOnly() {
    return false;
  }

  /**
   * Does the work, on the request's thread.
   *
   * @throws ToolException with a message for the model, which may then try other arguments
   */
  ToolResult call(ToolContext context);
}
