package dev.nl2sql.onnx;

import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.slf4j.LoggerFactory;

/** Fetches a model from Hugging Face, or a mirror of it, once. */
final class ModelHub {
  private final Map<String, String> environment;

  ModelHub(Map<String, String> environment) {
    this.environment = environment;
  }

  Path defaultCache() {
    Path userCache =
        variable("XDG_CACHE_HOME")
            .map(Path::of)
            .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cache"));
    return variable("NL2SQL_CACHE")
        .map(Path::of)
        .orElse(userCache.resolve("nl2sql"))
        .resolve("onnx");
  }

  /** Returns the model's folder in the cache. If the model is there, the hub is not contacted. */
  Path fetch(String name, List<String> graphs, Path cache) {
    Path folder = cache.resolve(name.replace("/", "--"));
    if (Files.exists(folder.resolve(ModelFolder.TOKENIZER))
        && graphs.stream().map(folder::resolve).anyMatch(Files::exists)) {
      return folder;
    }
    if (variable("HF_HUB_OFFLINE").orElse("").matches("(?i)1|true|yes|on")) {
      throw new ConfigurationException(
          name
              + " is not in "
              + cache
              + " and HF_HUB_OFFLINE is set; unset it once, or name a folder.");
    }
    // OkHttp drops the Authorization header when it follows a redirect to another host.
    OkHttpClient http = new OkHttpClient.Builder().readTimeout(Duration.ofMinutes(2)).build();
    try {
      new Download(http, name, folder).all(graphs);
      return folder;
    } catch (IOException e) {
      throw new ConfigurationException(
          "Cannot download %s from %s to %s (%s); try again, set HF_ENDPOINT to a mirror, or name a folder."
              .formatted(name, endpoint().host(), cache, e.getMessage()),
          e);
    } finally {
      http.connectionPool().evictAll();
    }
  }

  private HttpUrl endpoint() {
    HttpUrl url = HttpUrl.parse(variable("HF_ENDPOINT").orElse("https://huggingface.co"));
    if (url == null) {
      throw new ConfigurationException("HF_ENDPOINT must be an http or https URL.");
    }
    return url;
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).map(String::strip).filter(v -> !v.isEmpty());
  }

  private final class Download {
    private final OkHttpClient http;
    private final String name;
    private final Path folder;

    Download(OkHttpClient http, String name, Path folder) {
      this.http = http;
      this.name = name;
      this.folder = folder;
    }

    /** The graph comes last, so a folder that has one is complete. */
    void all(List<String> graphs) throws IOException {
      LoggerFactory.getLogger(ModelHub.class).info("Downloading {} to {}", name, folder);
      if (!file(ModelFolder.TOKENIZER)) {
        throw notOffered("it has no such model, or the model has no " + ModelFolder.TOKENIZER);
      }
      for (String settings : ModelFolder.SETTINGS) {
        file(settings);
      }
      for (String graph : graphs) {
        if (file(graph)) {
          return;
        }
      }
      throw notOffered("the model has no " + String.join(" or ", graphs));
    }

    /** Returns whether the hub has the file. It appears in the folder whole or not at all. */
    private boolean file(String path) throws IOException {
      try (Response response = http.newCall(request(path)).execute()) {
        if (response.code() == 404) {
          return false;
        }
        if (response.code() == 401 || response.code() == 403) {
          throw notOffered("HTTP " + response.code() + "; a private or gated model needs HF_TOKEN");
        }
        if (response.code() != 200) {
          throw new IOException("HTTP " + response.code() + " for " + path);
        }
        if (response.header("Content-Type", "").startsWith("text/html")) {
          throw new IOException("a web page came instead of " + path);
        }
        Path target = folder.resolve(path);
        Path partial = target.resolveSibling(UUID.randomUUID() + ".part");
        Files.createDirectories(target.getParent());
        try (InputStream body = response.body().byteStream()) {
          Files.copy(body, partial);
          Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
          Files.deleteIfExists(partial);
        }
        return true;
      }
    }

    private Request request(String path) {
      HttpUrl url = endpoint().newBuilder().addPathSegments(name + "/resolve/main/" + path).build();
      var request = new Request.Builder().url(url);
      Optional<String> token = variable("HF_TOKEN");
      if (!token.orElse("").matches("[!-~]*")) {
        throw new ConfigurationException(
            "HF_TOKEN has a stray character inside it; copy it again.");
      }
      token.ifPresent(value -> request.header("Authorization", "Bearer " + value));
      return request.build();
    }

    private ConfigurationException notOffered(String reason) {
      return new ConfigurationException(
          "%s does not offer %s (%s); name a model with ONNX weights, such as Xenova/all-MiniLM-L6-v2."
              .formatted(endpoint().host(), name, reason));
    }
  }
}
