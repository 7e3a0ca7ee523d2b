package dev.nl2sql.privacy;

import java.util.List;

/**
 * Finds sensitive values that no declared column or built-in pattern would, such as names in free
 * text. If it throws, the text is not sent. For you to implement; it must be thread-safe.
 */
@FunctionalInterface
public interface SensitiveValueFinder {
  /** Returns the parts of the request's text that no model may see. */
  List<String> find(SensitiveValueRequest request);
}
