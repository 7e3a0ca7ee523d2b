package dev.nl2sql.onnx;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Loads Hugging Face's native tokenizers from DJL's jar. DJL's own entry points are avoided: they
 * report to a telemetry host and may download a library, and an environment variable outranks any
 * opt-out made in code.
 */
final class NativeTokenizers {
  private NativeTokenizers() {}

  static synchronized TokenizersLibrary load() {
    if (!isLoaded()) {
      try {
        unpackAndLoad();
      } catch (IOException | UnsatisfiedLinkError e) {
        throw new ConfigurationException(
            "Cannot load the native tokenizer ("
                + e.getMessage()
                + "); it needs Linux with glibc, macOS on Arm or 64-bit Windows, and a"
                + " java.io.tmpdir that programs may run from.",
            e);
      }
    }
    return TokenizersLibrary.LIB;
  }

  /** Asks the JVM, because the application may have loaded the library through DJL. */
  private static boolean isLoaded() {
    try {
      String smallest = "{\"model\":{\"type\":\"WordLevel\",\"vocab\":{},\"unk_token\":\"\"}}";
      TokenizersLibrary.LIB.deleteTokenizer(
          TokenizersLibrary.LIB.createTokenizerFromString(smallest));
      return true;
    } catch (UnsatisfiedLinkError e) {
      return false;
    }
  }

  private static void unpackAndLoad() throws IOException {
    String osName = System.getProperty("os.name");
    String os = osName.startsWith("Windows") ? "win" : osName.startsWith("Mac") ? "osx" : "linux";
    String platform = os + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
    List<String> names =
        os.equals("win")
            ? List.of(
                "libwinpthread-1.dll", "libgcc_s_seh-1.dll", "libstdc++-6.dll", "tokenizers.dll")
            : List.of(System.mapLibraryName("tokenizers"));
    Path folder = Files.createTempDirectory("nl2sql-tokenizers");
    folder.toFile().deleteOnExit();
    for (String name : names) {
      String resource = "/native/lib/" + platform + "/cpu/" + name;
      Path file = folder.resolve(name);
      file.toFile().deleteOnExit();
      try (InputStream library = TokenizersLibrary.class.getResourceAsStream(resource)) {
        if (library == null) {
          throw new IOException("there is no build for " + platform);
        }
        Files.copy(library, file);
      }
      System.load(file.toAbsolutePath().toString());
    }
  }
}
