package dev.nl2sql.semantic.internal.declared;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.semantic.internal.reading.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Collects what is wrong with the declarations, so that one run reports it all. */
final class Findings {
  private final List<String> messages = new ArrayList<>();

  /** Returns the result, or records why there is none. */
  <T> Optional<T> attempt(Node node, Supplier<T> reading) {
    try {
      return Optional.of(at(node, reading));
    } catch (ConfigurationException e) {
      messages.add(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  /** Gives any fault a file and line. */
  static <T> T at(Node node, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (Fault fault) {
      throw node.error("cannot be used. " + fault.getMessage());
    }
  }

  List<String> messages() {
    return messages.stream().distinct().toList();
  }
}
