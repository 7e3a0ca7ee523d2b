package dev.nl2sql.internal.datasets;

import dev.nl2sql.internal.files.Node;
import dev.nl2sql.knowledge.Knowledge;
import java.util.List;

/**
 * Knowledge whose files declare datasets. A public method would make the syntax tree of a file part
 * of the API.
 */
public interface DatasetSections {
  /** Each file's {@code datasets} section, unread and unchecked. */
  List<Node> sections();

  /** Returns the sections of any knowledge. */
  static List<Node> of(Knowledge knowledge) {
    return knowledge instanceof DatasetSections declared ? declared.sections() : List.of();
  }
}
