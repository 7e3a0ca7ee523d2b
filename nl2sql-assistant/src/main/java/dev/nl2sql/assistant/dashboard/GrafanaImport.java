package dev.nl2sql.assistant.dashboard;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.assistant.internal.dashboard.Addresses;
import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.files.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds the dashboards in the files that Grafana's interface, API and tools write. */
final class GrafanaImport {
  private static final int MAX_FILES = 5_000;
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private GrafanaImport() {}

  static List<Dashboard> read(Path path, String grafanaUrl) {
    String base = base(grafanaUrl);
    List<Dashboard> dashboards = new ArrayList<>();
    for (Path file : Files.isDirectory(path) ? filesUnder(path) : List.of(path)) {
      JsonNode root = parse(file);
      JsonNode many = root.path("items").isArray() ? root.path("items") : root;
      for (JsonNode export : many.isArray() ? many : List.of(many)) {
        try {
          dashboards.add(new GrafanaExport(export, base).dashboard());
        } catch (IllegalArgumentException e) {
          throw new ConfigurationException(file + ": " + e.getMessage(), e);
        }
      }
    }
    return List.copyOf(dashboards);
  }

  /** People copy the address from their browser, with whatever page is open. */
  private static String base(String grafanaUrl) {
    try {
      URI url = Addresses.of(grafanaUrl);
      String path = url.getRawPath().replaceFirst("/(d/.*|dashboards(/.*)?|login)?$", "");
      return url.getScheme() + "://" + url.getRawAuthority() + path;
    } catch (IllegalArgumentException e) {
      throw new ConfigurationException("Grafana's address is wrong. " + e.getMessage(), e);
    }
  }

  private static List<Path> filesUnder(Path folder) {
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      files =
          all.filter(file -> isExport(folder.relativize(file)) && Files.isRegularFile(file))
              .limit(MAX_FILES + 1)
              .sorted()
              .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new ConfigurationException(folder + ": it cannot be read: " + e.getMessage(), e);
    }
    if (files.isEmpty() || files.size() > MAX_FILES) {
      throw new ConfigurationException(
          folder
              + (files.isEmpty()
                  ? ": there is no .json file in this folder."
                  : ": there are more than " + MAX_FILES + " .json files in this folder."));
    }
    return files;
  }

  private static boolean isExport(Path relative) {
    for (Path part : relative) {
      if (part.toString().startsWith(".")) {
        return false;
      }
    }
    return relative.toString().toLowerCase(Locale.ROOT).endsWith(".json");
  }

  private static JsonNode parse(Path file) {
    try {
      return JSON.readTree(TextFiles.read(file));
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw Location.of(file, at == null ? 1 : Math.max(1, at.getLineNr()))
          .error(
              "this is not one valid JSON value, as a Grafana export is: "
                  + e.getOriginalMessage().replaceAll("\\s*\\([^(]*\\[Source:.*", ""));
    }
  }
}
