package dev.nl2sql.lucene.internal.graph;

import java.util.stream.IntStream;

/** Which of some numbered things are connected (union-find). Not thread-safe. */
final class Components {
  private final int[] parents;

  Components(int size) {
    parents = IntStream.range(0, size).toArray();
  }

  void connect(int a, int b) {
    parents[of(a)] = of(b);
  }

  /** The member that stands for all those connected to {@code member}. */
  int of(int member) {
    int at = member;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }
}
