package dev.nl2sql.assistant.internal.workflow;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Session;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.assistant.internal.workflow.steps.Forecasters;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.sql.internal.bundled.Bundled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the assistant's builder has been told of workflows. Not thread-safe. */
public final class WorkflowSettings {
  private final List<Supplier<List<Definition>>> sources = new ArrayList<>();
  private final Map<String, Forecaster> byMetric = new LinkedHashMap<>();
  private Optional<Forecaster> otherwise = Optional.empty();
  private boolean builtIn = true;

  public void add(String name, Node declaration) {
    sources.add(() -> List.of(declared(name, declaration)));
  }

  public void add(Path path) {
    sources.add(
        () ->
            files(path).stream()
                .flatMap(file -> DefinitionReader.file(Node.read(file)).stream())
                .toList());
  }

  public void builtIn(boolean offered) {
    builtIn = offered;
  }

  public void forecaster(Forecaster forecaster) {
    otherwise = Optional.of(forecaster);
  }

  public void forecaster(String metric, Forecaster forecaster) {
    byMetric.put(metric, forecaster);
  }

  /** Reads and checks everything. The application's workflows come before the built-in ones. */
  public Workflows build(Session session) {
    Map<String, Definition> all = new LinkedHashMap<>();
    for (Definition workflow : sources.stream().flatMap(source -> source.get().stream()).toList()) {
      Definition earlier = all.put(workflow.name(), workflow);
      if (earlier != null) {
        throw workflow
            .location()
            .error(
                "the workflow '%s' is also declared in %s."
                    .formatted(workflow.name(), earlier.location()));
      }
    }
    if (!all.isEmpty() || !byMetric.isEmpty()) {
      SchemaCheck.run(session, all.values(), byMetric.keySet());
    }
    if (builtIn) {
      builtIns().forEach(workflow -> all.putIfAbsent(workflow.name(), workflow));
    }
    return new Workflows(all, new Forecasters(Map.copyOf(byMetric), otherwise));
  }

  private static Definition declared(String name, Node declaration) {
    try {
      return DefinitionReader.read(name, declaration);
    } catch (ConfigurationException e) {
      throw new ConfigurationException("In the workflow '" + name + "', " + e.getMessage(), e);
    }
  }

  private static List<Definition> builtIns() {
    return DefinitionReader.file(
        Node.yaml(
            Path.of("built-in.yaml"),
            Bundled.text(WorkflowSettings.class.getResourceAsStream("built-in.yaml"))));
  }

  private static List<Path> files(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> entries = Files.list(path)) {
      List<Path> files =
          entries
              .filter(
                  file -> String.valueOf(file.getFileName()).matches("(?i)[^.~].*\\.(ya?ml|json)"))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new ConfigurationException(
            path + " holds no .yaml, .yml or .json file of workflows.");
      }
      return files;
    } catch (IOException e) {
      throw new ConfigurationException(path + " cannot be read: " + e.getMessage(), e);
    }
  }
}
