import org.jspecify.annotations.NullMarked;

/** Embeddings computed in process, from an ONNX model. */
@NullMarked
module dev.nl2sql.onnx {
  requires transitive dev.nl2sql.core;
  requires ai.djl.tokenizers;
  requires com.fasterxml.jackson.databind;
  requires com.microsoft.onnxruntime;
  requires okhttp3;
  requires org.slf4j;

  exports dev.nl2sql.onnx;

  provides dev.nl2sql.model.EmbeddingModelProvider with
      dev.nl2sql.onnx.internal.OnnxEmbeddingModelProvider;
}
