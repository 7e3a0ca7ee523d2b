package dev.nl2sql.model;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One turn of an exchange with a chat model. Immutable. */
public final class Message {
  /** Who speaks. Releases may add more. */
  public enum Role {
    /** The application. */
    SYSTEM,
    /** Whoever asks. */
    USER,
    /** The model. */
    ASSISTANT,
    /** A tool that the model had run. */
    TOOL
  }

  private final Role role;
  private final String text;
  private final String toolCallId;
  private final List<ToolCall> toolCalls;
  private final Map<String, String> providerData;

  private Message(
      Role role,
      String text,
      String toolCallId,
      List<ToolCall> toolCalls,
      Map<String, String> providerData) {
    this.role = role;
    this.text = requireNonNull(text, "text");
    this.toolCallId = requireNonNull(toolCallId, "callId");
    this.toolCalls = List.copyOf(toolCalls);
    this.providerData = Collections.unmodifiableMap(new LinkedHashMap<>(providerData));
  }

  /** The application's instructions. */
  public static Message system(String text) {
    return new Message(Role.SYSTEM, text, "", List.of(), Map.of());
  }

  /** What the model is asked. */
  public static Message user(String text) {
    return new Message(Role.USER, text, "", List.of(), Map.of());
  }

  /** What the model said. */
  public static Message assistant(String text) {
    return new Message(Role.ASSISTANT, text, "", List.of(), Map.of());
  }

  /** What the tool call with this {@link ToolCall#id() id} returned. */
  public static Message toolResult(String callId, String text) {
    return new Message(Role.TOOL, text, callId, List.of(), Map.of());
  }

  /** Replaces the text and keeps the rest. */
  public Message withText(String text) {
    return new Message(role, text, toolCallId, toolCalls, providerData);
  }

  /**
   * Sets the tools that the model asked to have run.
   *
   * @throws IllegalStateException if this is not an assistant's message
   */
  public Message withToolCalls(List<ToolCall> toolCalls) {
    if (role != Role.ASSISTANT && !toolCalls.isEmpty()) {
      throw new IllegalStateException("Only an assistant's message can call tools, not " + role);
    }
    return new Message(role, text, toolCallId, toolCalls, providerData);
  }

  /** Sets what a provider wants back, unchanged, when this message is sent to it again. */
  public Message withProviderData(Map<String, String> providerData) {
    return new Message(role, text, toolCallId, toolCalls, providerData);
  }

  /** Who speaks. */
  public Role role() {
    return role;
  }

  /** What is said. May be empty, as when the model only calls tools. */
  public String text() {
    return text;
  }

  /** The call that a tool result answers; empty for other roles. */
  public String toolCallId() {
    return toolCallId;
  }

  /** The tools that the model asked to have run. */
  public List<ToolCall> toolCalls() {
    return toolCalls;
  }

  /** Meaningful only to the model client that set it. Keep it with the message. */
  public Map<String, String> providerData() {
    return providerData;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Message that
        && role == that.role
        && text.equals(that.text)
        && toolCallId.equals(that.toolCallId)
        && toolCalls.equals(that.toolCalls)
        && providerData.equals(that.providerData);
  }

  @Override
  public int hashCode() {
    return Objects.hash(role, text, toolCallId, toolCalls, providerData);
  }

  @Override
  public String toString() {
    return role + ": " + text + (toolCalls.isEmpty() ? "" : " " + toolCalls);
  }
}
