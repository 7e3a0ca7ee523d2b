package dev.nl2sql.openai;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Reads the body of an embeddings response. */
final class EmbeddingReplyReader {
  private EmbeddingReplyReader() {}

  /** Returns the vectors in the order of the input, or nothing unless each text has a sound one. */
  static Optional<List<float[]>> read(JsonNode body, int expected) {
    JsonNode data = body.path("data");
    if (!data.isArray() || data.size() != expected) {
      return Optional.empty();
    }
    float[][] vectors = new float[expected][];
    for (int position = 0; position < expected; position++) {
      int index = data.get(position).path("index").asInt(position);
      float[] vector = vector(data.get(position).path("embedding"));
      if (index < 0 || index >= expected || vectors[index] != null || !isSound(vector)) {
        return Optional.empty();
      }
      vectors[index] = vector;
    }
    return Optional.of(List.of(vectors));
  }

  private static float[] vector(JsonNode embedding) {
    if (embedding.isTextual()) {
      return decode(embedding.textValue());
    }
    float[] vector = new float[embedding.size()];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = embedding.path(i).isNumber() ? embedding.path(i).floatValue() : Float.NaN;
    }
    return vector;
  }

  private static float[] decode(String base64) {
    try {
      byte[] bytes = Base64.getDecoder().decode(base64);
      float[] vector = new float[bytes.length / Float.BYTES];
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(vector);
      return vector;
    } catch (IllegalArgumentException e) {
      return new float[0];
    }
  }

  private static boolean isSound(float[] vector) {
    for (float value : vector) {
      if (!Float.isFinite(value)) {
        return false;
      }
    }
    return vector.length > 0;
  }
}
