package dev.nl2sql.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A model's {@code tokenizer.json}. Thread-safe, but must not be closed while in use. */
final class Tokenizer implements AutoCloseable {
  /** Longer than any token, so that cutting a huge text first loses nothing that would be read. */
  private static final int CHARACTERS_PER_TOKEN = 64;

  private final TokenizersLibrary library = NativeTokenizers.load();
  private final long handle;
  private final int maxCharacters;

  Tokenizer(Path file, int maxTokens) {
    try {
      this.handle =
          library.createTokenizerFromString(Files.readString(file).replaceFirst("^\uFEFF", ""));
    } catch (IOException | RuntimeException e) {
      throw new ConfigurationException(
          file + " is not a usable tokenizer (" + e.getMessage() + "); fetch it again.", e);
    }
    this.maxCharacters = maxTokens * CHARACTERS_PER_TOKEN;
    library.disablePadding(handle);
    library.setTruncation(handle, maxTokens, "LONGEST_FIRST", 0);
  }

  /** Returns the token ids, special ones included. */
  long[] encode(String text) {
    String start = text.substring(0, Math.min(text.length(), maxCharacters));
    // The native side cannot read half a surrogate pair; the round trip replaces it.
    long encoding = library.encode(handle, new String(start.getBytes(UTF_8), UTF_8), true);
    try {
      return library.getTokenIds(encoding);
    } finally {
      library.deleteEncoding(encoding);
    }
  }

  @Override
  public void close() {
    library.deleteTokenizer(handle);
  }
}
