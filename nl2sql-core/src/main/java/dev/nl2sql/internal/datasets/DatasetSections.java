package dev.nl2sql.internal.datasets;

import dev.nl2sql.internal.files.Node;
import dev.nl2sql.knowledge.Knowledge;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;

/**
 * Hands the semantic layer its part of the knowledge files. Java cannot show a method to one module
 * alone, and a public one would make the syntax tree of a file part of the API.
 */
public final class DatasetSections {
  private static final VarHandle SECTIONS = sections();

  private DatasetSections() {}

  /** Returns each file's {@code datasets} section, unread and unchecked. */
  @SuppressWarnings("unchecked")
  public static List<Node> of(Knowledge knowledge) {
    return (List<Node>) SECTIONS.get(knowledge);
  }

  private static VarHandle sections() {
    try {
      return MethodHandles.privateLookupIn(Knowledge.class, MethodHandles.lookup())
          .findVarHandle(Knowledge.class, "datasets", List.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Knowledge has lost its datasets", e);
    }
  }
}
