package dev.nl2sql.lucene.internal.tables;

/**
 * What speaks for a table. Each signal runs from about 0 to 1, and the score is their weighted sum.
 * The weights of the signals that need no knowledge were fitted on half of the public benchmarks
 * and rounded.
 */
enum Signal {
  /** BM25F over all its fields, relative to the best table's. */
  BM25(1.5f),
  /** The same with each word's best field alone, and names that are said in full preferred. */
  FIELDS(0.5f),
  /** How fully the question says its name. */
  NAMED(1),
  /** Its share of each word among the tables of its area. */
  SHARE(1.6f),
  /** What it adds when its area's tables are picked one by one to cover the question. */
  COVER(0.6f),
  /** Wide tables answer more questions. */
  WIDTH(0.6f),
  /** So do those that others refer to. */
  REFERRED(0.4f),
  /** It is a copy of another candidate, and nothing in the question asks for the copy. */
  COPY(-3),

  /** How much of the question it explains together with its best neighbour. */
  PAIR(1.6f),
  /** How much together with all its neighbours. */
  NEIGHBOURHOOD(0.8f),
  /** How well its best neighbour matches. */
  NEIGHBOUR(1.3f),
  /** How well its second best does: it may be the bridge between the two. */
  BRIDGE(0.2f),
  /** It lies on the shortest way between two tables that cover the question. */
  PATH(0.8f),

  /** How likely its area is to be the question's, by the words that the area explains. */
  AREA(4),
  /** Less in a large area, which explains words by chance and has more tables to choose from. */
  SMALL_AREA(4),
  /** Its area is the best. Between look-alike areas, all of one is more use than half of each. */
  LEADING_AREA(1),

  /** The similarity of its vector to the question's. */
  MEANING(4),
  /** The same for its best neighbour. */
  NEIGHBOUR_MEANING(1),
  /** The same for the best table of its area. */
  AREA_MEANING(5),

  /** It answered a similar question; enough to outweigh a match of words. */
  PRECEDENT(14),
  /** Its notes advise against it. */
  AVOIDED(-3);

  final float weight;

  Signal(float weight) {
    this.weight = weight;
  }
}
