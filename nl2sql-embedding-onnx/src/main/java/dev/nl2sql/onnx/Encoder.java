package dev.nl2sql.onnx;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.nl2sql.ConfigurationException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Runs an ONNX graph from token ids to unit vectors. Thread-safe, but not while being closed. */
final class Encoder implements AutoCloseable {
  private static final String IDS = "input_ids";
  private static final String MASK = "attention_mask";
  private static final String TYPES = "token_type_ids";

  private final OrtEnvironment runtime = OrtEnvironment.getEnvironment();
  private final OrtSession session;
  private final String output;
  private final Pooling pooling;

  Encoder(Path graph, Pooling pooling, int threads) throws OrtException {
    runtime.setTelemetry(false);
    try (var options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(threads);
      // Idle threads must not burn the application's processors.
      options.addConfigEntry("session.intra_op.allow_spinning", "0");
      this.session = runtime.createSession(graph.toString(), options);
    }
    Set<String> inputs = session.getInputNames();
    Set<String> outputs = session.getOutputNames();
    if (!inputs.containsAll(Set.of(IDS, MASK)) || !Set.of(IDS, MASK, TYPES).containsAll(inputs)) {
      session.close();
      throw new ConfigurationException(
          "%s takes %s, not %s and %s; use a text embedding model."
              .formatted(graph, inputs, IDS, MASK));
    }
    this.pooling = pooling;
    this.output =
        Stream.of("sentence_embedding", "last_hidden_state", "token_embeddings")
            .filter(outputs::contains)
            .findFirst()
            .orElse(outputs.iterator().next());
  }

  List<float[]> encode(List<long[]> texts) throws OrtException {
    int width = Math.max(1, texts.stream().mapToInt(ids -> ids.length).max().orElseThrow());
    long[][] ids = new long[texts.size()][];
    long[][] mask = new long[texts.size()][width];
    for (int row = 0; row < ids.length; row++) {
      ids[row] = Arrays.copyOf(texts.get(row), width);
      Arrays.fill(mask[row], 0, Math.max(1, texts.get(row).length), 1);
    }
    Map<String, long[][]> values = Map.of(IDS, ids, MASK, mask, TYPES, new long[ids.length][width]);
    Map<String, OnnxTensor> inputs = new HashMap<>();
    try {
      for (String name : session.getInputNames()) {
        inputs.put(name, OnnxTensor.createTensor(runtime, values.get(name)));
      }
      try (OrtSession.Result result = session.run(inputs, Set.of(output))) {
        return vectors((OnnxTensor) result.get(0), texts);
      }
    } finally {
      inputs.values().forEach(OnnxTensor::close);
    }
  }

  private List<float[]> vectors(OnnxTensor tensor, List<long[]> texts) throws OrtException {
    long[] shape = tensor.getInfo().getShape();
    FloatBuffer states = tensor.getFloatBuffer();
    if (states == null || shape.length < 2 || shape.length > 3) {
      throw new OrtException("its output " + output + " does not hold vectors");
    }
    int dimensions = (int) shape[shape.length - 1];
    // A graph that pools by itself gives one vector a text, not one a token.
    int width = shape.length == 2 ? 1 : (int) shape[1];
    List<float[]> vectors = new ArrayList<>();
    for (int row = 0; row < texts.size(); row++) {
      int tokens = Math.max(1, Math.min(width, texts.get(row).length));
      int first = pooling == Pooling.LAST ? tokens - 1 : 0;
      int end = pooling == Pooling.CLS ? 1 : tokens;
      float[] sum = new float[dimensions];
      for (int token = first; token < end; token++) {
        int offset = (row * width + token) * dimensions;
        for (int i = 0; i < dimensions; i++) {
          sum[i] += states.get(offset + i);
        }
      }
      normalize(sum);
      vectors.add(sum);
    }
    return vectors;
  }

  private static void normalize(float[] vector) {
    double squares = 0;
    for (float value : vector) {
      squares += (double) value * value;
    }
    float length = (float) Math.max(Math.sqrt(squares), 1e-12);
    for (int i = 0; i < vector.length; i++) {
      vector[i] /= length;
    }
  }

  @Override
  public void close() throws OrtException {
    session.close();
  }
}
