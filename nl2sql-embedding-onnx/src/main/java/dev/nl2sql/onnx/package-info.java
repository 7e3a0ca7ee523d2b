/** Embeddings computed in process, from an ONNX model in a folder or on a model hub. */
package dev.nl2sql.onnx;
