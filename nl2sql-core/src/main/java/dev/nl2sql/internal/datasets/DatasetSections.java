package dev.nl2sql.internal.datasets;

import dev.nl2sql.internal.files.Node;
import java.util.List;

/**
 * Knowledge whose files declare datasets. A public method would make the syntax tree of a file part
 * of the API.
 */
public interface DatasetSections {
  /** Each file's {@code datasets} section, unread and unchecked. There is at least one. */
  List<Node> sections();
}
