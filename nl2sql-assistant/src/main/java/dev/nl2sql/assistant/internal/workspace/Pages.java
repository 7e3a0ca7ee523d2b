package dev.nl2sql.assistant.internal.workspace;

import dev.nl2sql.assistant.agent.ToolContext;
import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.internal.text.Texts;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Gives a model a file a few lines at a time, so that a large one stays out of the prompt. */
public final class Pages {
  private static final int MAX_CHARACTERS = 4_000;

  private Pages() {}

  /** Returns the page that starts at the call's {@code line}, or the first. */
  public static String page(String path, byte[] content, ToolContext context) {
    List<String> lines = text(path, content).lines().toList();
    if (lines.isEmpty()) {
      return "(empty file)";
    }
    double first = context.has("line") ? context.number("line").doubleValue() : 1;
    if (first > lines.size()) {
      throw new ToolException(path + " ends at line " + lines.size() + ".");
    }
    int next = (int) Math.max(1, first) - 1;
    StringBuilder page = new StringBuilder(Texts.clipWhole(lines.get(next), MAX_CHARACTERS));
    if (lines.get(next++).length() > MAX_CHARACTERS) {
      page.append("\n[This line is too long to show whole.]");
    }
    while (next < lines.size() && page.length() + lines.get(next).length() < MAX_CHARACTERS) {
      page.append('\n').append(lines.get(next++));
    }
    if (next < lines.size()) {
      page.append("\n[%s lines in all. Go on with line=%s.]".formatted(lines.size(), next + 1));
    }
    return page.toString();
  }

  /** Decodes UTF-8, and refuses anything else, which an edit would spoil. */
  static String text(String path, byte[] content) {
    String text = new String(content, StandardCharsets.UTF_8);
    if (text.indexOf('\0') >= 0 || !Arrays.equals(text.getBytes(StandardCharsets.UTF_8), content)) {
      throw new ToolException(path + " is not UTF-8 text (" + content.length + " bytes).");
    }
    return text;
  }
}
