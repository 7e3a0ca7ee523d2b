package dev.nl2sql.lucene.internal.vectors;

import org.apache.lucene.util.LongHeap;

/** Picks the highest of many scores without sorting them all. */
public final class Best {
  private Best() {}

  /** The indexes of at most {@code count} positive scores, highest first; earlier wins a tie. */
  public static int[] of(float[] scores, int count) {
    LongHeap heap = new LongHeap(Math.max(1, Math.min(count, scores.length)));
    float floor = 0;
    for (int i = 0; i < scores.length; i++) {
      if (scores[i] > floor) {
        // The bits of positive floats sort as the floats do.
        heap.insertWithOverflow(
            (long) Float.floatToIntBits(scores[i]) << 32 | (Integer.MAX_VALUE - i));
        if (heap.size() == count) {
          floor = Float.intBitsToFloat((int) (heap.top() >> 32));
        }
      }
    }
    int[] best = new int[heap.size()];
    for (int i = best.length - 1; i >= 0; i--) {
      best[i] = Integer.MAX_VALUE - (int) heap.pop();
    }
    return best;
  }
}
