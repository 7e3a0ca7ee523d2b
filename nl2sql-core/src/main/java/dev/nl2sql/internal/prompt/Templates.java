package dev.nl2sql.internal.prompt;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.generation.Prompt;
import dev.nl2sql.internal.files.TextFiles;
import dev.nl2sql.sql.internal.bundled.Bundled;
import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.loader.MemoryLoader;
import io.pebbletemplates.pebble.template.PebbleTemplate;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The compiled prompt templates. Values are only ever inserted: never evaluated, never escaped. */
public final class Templates {
  private final Map<Prompt, PebbleTemplate> compiled = new EnumMap<>(Prompt.class);

  /**
   * Compiles the overrides and, for the other prompts, the defaults.
   *
   * @throws ConfigurationException if an override is broken or uses a variable that it does not get
   */
  public Templates(Map<Prompt, String> overrides) {
    MemoryLoader loader = new MemoryLoader();
    PebbleEngine engine =
        new PebbleEngine.Builder()
            .loader(loader)
            .autoEscaping(false)
            .strictVariables(true)
            .defaultLocale(Locale.ROOT)
            .build();
    for (Prompt prompt : Prompt.values()) {
      String override = overrides.get(prompt);
      if (override != null && override.isEmpty()) {
        throw new ConfigurationException(
            "The template "
                + prompt.fileName()
                + " is empty; write it, or remove it to get the default.");
      }
      loader.addTemplate(
          prompt.fileName(),
          override == null ? defaultSource(prompt) : override.replace("\r\n", "\n"));
      try {
        compiled.put(prompt, engine.getTemplate(prompt.fileName()));
        if (override != null) {
          TemplateVariables.requireKnown(prompt, override);
          TemplateVariables.samples(prompt).forEach(sample -> render(prompt, sample));
        }
      } catch (RuntimeException e) {
        throw new ConfigurationException(
            "The template " + prompt.fileName() + " cannot be used: " + e.getMessage(), e);
      }
    }
  }

  /**
   * Reads the {@code .peb} files of a folder. One with an unknown name is an error, not ignored.
   */
  public static Map<Prompt, String> readFolder(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new ConfigurationException("There is no template folder at " + folder + ".");
    }
    Map<Prompt, String> sources = new EnumMap<>(Prompt.class);
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        if (name.contains(".peb") && !name.startsWith(".") && !name.endsWith("~")) {
          sources.put(promptOf(name, file), TextFiles.read(file));
        }
      }
    } catch (IOException e) {
      throw new ConfigurationException(
          "The template folder " + folder + " cannot be read: " + e.getMessage(), e);
    }
    if (sources.isEmpty()) {
      throw new ConfigurationException(
          "The folder "
              + folder
              + " holds no template; name each file like "
              + Prompt.SYSTEM.fileName()
              + ".");
    }
    return sources;
  }

  String render(Prompt prompt, Map<String, Object> variables) {
    StringWriter text = new StringWriter();
    try {
      Objects.requireNonNull(compiled.get(prompt)).evaluate(text, variables);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString().strip();
  }

  private static Prompt promptOf(String name, Path file) {
    List<String> names = Arrays.stream(Prompt.values()).map(Prompt::fileName).toList();
    if (!names.contains(name)) {
      throw new ConfigurationException(
          file + " is not the name of a template; they are " + String.join(", ", names) + ".");
    }
    return List.of(Prompt.values()).get(names.indexOf(name));
  }

  private static String defaultSource(Prompt prompt) {
    return Bundled.text(Templates.class.getResourceAsStream(prompt.fileName()));
  }
}
