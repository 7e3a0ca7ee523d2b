package dev.nl2sql.feedback;

import java.nio.file.Path;

/**
 * A process that saves entries until it is killed, and prints the id of each that was acknowledged.
 */
final class Writer {
  private Writer() {}

  public static void main(String[] args) {
    FeedbackStore store = FeedbackStore.inFile(Path.of(args[0]));
    long first = Long.parseLong(args[1]);
    // The bound ends an orphan whose test was itself killed.
    for (long number = first; number < first + 20_000; number++) {
      FeedbackEntry entry = Entries.entry(number, 1, "长".repeat(1_500));
      if (store.save(entry)) {
        System.out.println(entry.id());
      }
    }
  }
}
