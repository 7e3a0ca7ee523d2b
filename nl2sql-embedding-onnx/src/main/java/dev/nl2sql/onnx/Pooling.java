package dev.nl2sql.onnx;

/**
 * How the vectors of a text's tokens become one. It must match how the model was trained. More may
 * be added.
 */
public enum Pooling {
  /** The mean of all tokens, as for MiniLM and E5. */
  MEAN,
  /** The first token, as for BGE. */
  CLS,
  /** The last token. */
  LAST
}
