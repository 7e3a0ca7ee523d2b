import org.jspecify.annotations.NullMarked;

/** What the model clients share: transport, retries, streams, and keeping keys secret. */
@NullMarked
@SuppressWarnings("module") // The modules that are let in are built later.
module dev.nl2sql.http {
  requires com.fasterxml.jackson.databind;
  requires dev.nl2sql.core;
  requires java.logging;
  requires okhttp3;
  requires okio;
  requires org.slf4j;

  exports dev.nl2sql.http.internal to
      dev.nl2sql.anthropic,
      dev.nl2sql.openai;
}
