package dev.nl2sql.eval.internal.questions;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.eval.ScoringRule;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where a question file's databases and other companions lie, and whose rule goes with it. */
public record Layout(Path file) {
  private static final List<String> QUESTION_FILES =
      List.of(
          "questions.jsonl",
          "questions.json",
          "questions.csv",
          "dev.json",
          "mini_dev_sqlite.json",
          "spider2-lite.jsonl");
  private static final List<String> DATABASE_FOLDERS =
      List.of("databases", "database", "dev_databases", "resource/databases/spider2-localdb", ".");

  /** Finds the question file if {@code path} is a folder. */
  public static Layout of(Path path) {
    if (!Files.isDirectory(path)) {
      return new Layout(path);
    }
    return QUESTION_FILES.stream()
        .map(path::resolve)
        .filter(Files::isRegularFile)
        .findFirst()
        .map(Layout::new)
        .orElseThrow(
            () ->
                new ConfigurationException(
                    path
                        + ": the folder holds none of "
                        + String.join(", ", QUESTION_FILES)
                        + "."));
  }

  /** Finds a SQLite file by the database's name, or by its path from the question file. */
  public Optional<Path> database(String name) {
    List<String> folders = new ArrayList<>();
    // Spider's test.json and BIRD's train.json have databases of their own.
    String split = String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
    folders.addAll(List.of(split + "_databases", split + "_database"));
    folders.addAll(DATABASE_FOLDERS);
    try {
      return folders.stream()
          .flatMap(
              folder ->
                  Stream.of(name + ".sqlite", name + "/" + name + ".sqlite", name + ".db", name)
                      .map(folder().resolve(folder)::resolve))
          .filter(Files::isRegularFile)
          .map(Path::normalize)
          .findFirst();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** BIRD's data dictionaries. */
  public Optional<Path> descriptions(String name) {
    return database(name)
        .map(database -> database.resolveSibling("database_description"))
        .filter(Files::isDirectory);
  }

  Path folder() {
    return requireNonNull(file.toAbsolutePath().normalize().getParent());
  }

  /** Goes by the fields that only each benchmark has, then by the folder's name. */
  ScoringRule rule(Line first) {
    Set<String> keys = first.fields().keySet();
    String name = String.valueOf(folder().getFileName()).toLowerCase(Locale.ROOT);
    if (keys.containsAll(Set.of("instanceid", "externalknowledge"))) {
      return ScoringRule.SPIDER2;
    } else if (keys.containsAll(Set.of("dbid", "evidence"))) {
      return ScoringRule.BIRD;
    } else if (keys.containsAll(Set.of("dbid", "query"))) {
      return ScoringRule.SPIDER;
    } else if (name.matches("spider2(\\W.*)?")) {
      return ScoringRule.SPIDER2;
    } else if (name.matches("(spider|sparc)(\\W.*)?")) {
      return ScoringRule.SPIDER;
    }
    return name.matches("bird(\\W.*)?") ? ScoringRule.BIRD : ScoringRule.STANDARD;
  }
}
