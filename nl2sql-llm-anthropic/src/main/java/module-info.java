import org.jspecify.annotations.NullMarked;

/** Chat models behind Anthropic's Messages API. */
@NullMarked
module dev.nl2sql.anthropic {
  requires transitive dev.nl2sql.core;
  requires com.fasterxml.jackson.databind;
  requires dev.nl2sql.http;
  requires okhttp3;

  exports dev.nl2sql.anthropic;

  provides dev.nl2sql.model.LanguageModelProvider with
      dev.nl2sql.anthropic.internal.AnthropicModelProvider;
}
