import org.jspecify.annotations.NullMarked;

/** Chat and embedding models behind an OpenAI-compatible endpoint. */
@NullMarked
module dev.nl2sql.openai {
  requires transitive dev.nl2sql.core;
  requires com.fasterxml.jackson.databind;
  requires dev.nl2sql.http;
  requires okhttp3;

  exports dev.nl2sql.openai;

  provides dev.nl2sql.model.EmbeddingModelProvider with
      dev.nl2sql.openai.internal.OpenAiEmbeddingModelProvider;
  provides dev.nl2sql.model.LanguageModelProvider with
      dev.nl2sql.openai.internal.OpenAiModelProvider;
}
