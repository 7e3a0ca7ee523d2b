package dev.nl2sql.lucene.internal.vectors;

import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.VectorUtil;

/**
 * Vectors to compare a question with. Immutable.
 *
 * <p>Similarities are cosines about the set's mean: models differ widely in how alike they find
 * unrelated texts, and about the mean that is near zero for all of them. A search compares the
 * signs of the coordinates first, and only the closest vectors in full.
 */
public final class VectorSet {
  private static final int SHORTLIST = 256;

  /** The mean of a few vectors says more about them than about the model, so it is shrunk. */
  private static final int MEAN_PRIOR = 8;

  private final List<float[]> vectors;
  private final float[] mean;
  private final float[] lengths;
  private final long[] signs;
  private final int longsEach;

  /** Shares {@code vectors}, which must be of one length and not change. */
  VectorSet(List<float[]> vectors) {
    this.vectors = vectors;
    mean = new float[vectors.isEmpty() ? 0 : vectors.get(0).length];
    for (float[] vector : vectors) {
      for (int d = 0; d < mean.length; d++) {
        mean[d] += vector[d] / (vectors.size() + MEAN_PRIOR);
      }
    }
    longsEach = (mean.length + 63) / 64;
    signs = new long[vectors.size() * longsEach];
    lengths = new float[vectors.size()];
    for (int i = 0; i < vectors.size(); i++) {
      float[] centred = centre(vectors.get(i));
      lengths[i] = length(centred);
      System.arraycopy(signsOf(centred), 0, signs, i * longsEach, longsEach);
    }
  }

  /** Whether {@code vector} can be compared with this set's. */
  public boolean fits(float[] vector) {
    return vector.length == mean.length;
  }

  /** Prepares comparisons with {@code vector}, which must {@link #fits fit}. */
  public Probe probe(float[] vector) {
    return new Probe(centre(vector));
  }

  private float[] centre(float[] vector) {
    float[] centred = new float[mean.length];
    for (int d = 0; d < mean.length; d++) {
      centred[d] = vector[d] - mean[d];
    }
    return centred;
  }

  private long[] signsOf(float[] centred) {
    long[] bits = new long[longsEach];
    for (int d = 0; d < centred.length; d++) {
      bits[d >> 6] |= centred[d] > 0 ? 1L << d : 0;
    }
    return bits;
  }

  private static float length(float[] vector) {
    return (float) Math.max(1e-6, Math.sqrt(VectorUtil.dotProduct(vector, vector)));
  }

  /** One vector's comparisons with the set. */
  public final class Probe {
    private final float[] centred;
    private final float length;
    private final float offset;

    private Probe(float[] centred) {
      this.centred = centred;
      this.length = length(centred);
      this.offset = VectorUtil.dotProduct(centred, mean);
    }

    /** The similarity, from -1 to 1, to the vector at {@code index}. */
    public float similarity(int index) {
      return (VectorUtil.dotProduct(centred, vectors.get(index)) - offset)
          / (length * lengths[index]);
    }

    /** The indexes of the {@code count} most similar vectors, best first; approximate. */
    public int[] nearest(int count) {
      int[] shortlist = shortlist(Math.max(SHORTLIST, count));
      float[] scores = new float[shortlist.length];
      for (int i = 0; i < shortlist.length; i++) {
        scores[i] = 2 + similarity(shortlist[i]);
      }
      return Arrays.stream(Best.of(scores, count)).map(i -> shortlist[i]).toArray();
    }

    private int[] shortlist(int count) {
      long[] bits = signsOf(centred);
      float[] agreement = new float[vectors.size()];
      for (int i = 0; i < agreement.length; i++) {
        int same = 1;
        for (int j = 0; j < longsEach; j++) {
          same += Long.bitCount(~(bits[j] ^ signs[i * longsEach + j]));
        }
        agreement[i] = same;
      }
      return Best.of(agreement, count);
    }
  }
}
