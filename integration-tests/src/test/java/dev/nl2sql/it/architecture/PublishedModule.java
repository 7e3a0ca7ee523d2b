package dev.nl2sql.it.architecture;

import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A module that a release publishes, as the checkout describes it. */
record PublishedModule(String name) {
  static final Path ROOT = Path.of("..");

  static List<PublishedModule> all() {
    return Pom.in(ROOT).texts("/project/modules/module").stream()
        .map(PublishedModule::new)
        .filter(
            module -> !module.pom().text("/project/properties/maven.deploy.skip").equals("true"))
        .toList();
  }

  Pom pom() {
    return Pom.in(ROOT.resolve(name));
  }

  /** The command line is a program: nothing in it is API. */
  boolean isLibrary() {
    return !name.equals("nl2sql-cli");
  }

  List<Path> sourcesOf(String packageName) {
    Path folder = sourceRoot().resolve(packageName.replace('.', '/'));
    return filesIn(folder).stream().filter(file -> file.getParent().equals(folder)).toList();
  }

  Set<String> packages() {
    return filesIn(sourceRoot()).stream()
        .filter(file -> !file.getFileName().toString().endsWith("-info.java"))
        .map(
            file -> sourceRoot().relativize(file.getParent()).toString().replaceAll("[/\\\\]", "."))
        .collect(toCollection(TreeSet::new));
  }

  Set<String> apiPackages() {
    return packages().stream()
        .filter(packageName -> isLibrary() && !isInternal(packageName))
        .collect(toCollection(TreeSet::new));
  }

  static boolean isInternal(String packageName) {
    return (packageName + ".").contains(".internal.");
  }

  Optional<String> moduleInfo() {
    return Optional.of(sourceRoot().resolve("module-info.java"))
        .filter(Files::exists)
        .map(PublishedModule::read);
  }

  /** The providers that META-INF/services names, by service. */
  Map<String, List<String>> serviceFiles() {
    Map<String, List<String>> services = new TreeMap<>();
    for (Path file : filesIn(ROOT.resolve(name).resolve("src/main/resources/META-INF/services"))) {
      services.put(file.getFileName().toString(), classNamesIn(read(file).replaceAll("#.*", "")));
    }
    return services;
  }

  static List<String> classNamesIn(String text) {
    return Pattern.compile("[\\w.$]+").matcher(text).results().map(name -> name.group()).toList();
  }

  private Path sourceRoot() {
    return ROOT.resolve(name).resolve("src/main/java");
  }

  private static List<Path> filesIn(Path folder) {
    try (Stream<Path> paths = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
