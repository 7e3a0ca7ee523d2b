package dev.nl2sql.cli.sample;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.assistant.dashboard.Dashboard;
import dev.nl2sql.knowledge.Knowledge;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;

/** The sample shop's datasets, glossary, aliases and dashboards. */
public final class SampleKnowledge {
  private SampleKnowledge() {}

  /**
   * Reads them from a copy in {@code folder}, where users can find it as a model for their own.
   *
   * @throws ConfigurationException if the folder cannot be written
   */
  public static Knowledge in(Path folder) {
    return Knowledge.load(copy("knowledge.yaml", folder));
  }

  /** Reads the shop's dashboards as {@link #in} reads its knowledge. */
  public static List<Dashboard> dashboards(Path folder) {
    return Dashboard.load(copy("dashboards.yaml", folder));
  }

  private static Path copy(String resource, Path folder) {
    Path file = folder.resolve("shop-" + resource);
    try (InputStream in = requireNonNull(SampleKnowledge.class.getResourceAsStream(resource))) {
      byte[] content = in.readAllBytes();
      if (!Files.isRegularFile(file) || !Arrays.equals(Files.readAllBytes(file), content)) {
        Path unfinished =
            Files.write(Files.createTempFile(folder, "shop-knowledge", ".tmp"), content);
        Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw new ConfigurationException(
          "The sample's knowledge cannot be written to "
              + folder
              + "; set XDG_CACHE_HOME to a folder that you can write.",
          e);
    }
    return file;
  }
}
