package dev.nl2sql.knowledge;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.files.TextFiles;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds the knowledge in a file or folder tree, and hands each file to its reader. */
final class KnowledgeFolder extends SimpleFileVisitor<Path> {
  private static final int MAX_FILES = 50_000;
  private static final long MAX_MEGABYTES = 128;
  private static final Set<String> STRUCTURED = Set.of("yaml", "yml", "json");
  private static final Set<String> DOCUMENTS = Set.of("md", "markdown");
  private static final Set<String> SHEETS = Set.of("csv", "tsv");
  private static final Set<String> WORKBOOKS = Set.of("xlsx", "xls", "ods");
  // Excel's "Unicode Text" is a sheet; any other text file is a document.
  private static final String TEXT = "txt";
  private static final String KINDS =
      "Knowledge is read from .yaml, .yml, .json, .md, .txt, .csv and .tsv files.";

  private final Path root;
  private final List<Path> files = new ArrayList<>();
  private final List<Path> workbooks = new ArrayList<>();
  private int visited;
  private long bytes;

  private KnowledgeFolder(Path root) {
    this.root = root;
  }

  static Knowledge read(Path path) {
    if (!Files.exists(path)) {
      throw new ConfigurationException(path + ": there is no such file or folder of knowledge.");
    }
    Knowledge.Builder knowledge = Knowledge.builder();
    for (Path file : Files.isDirectory(path) ? new KnowledgeFolder(path).list() : List.of(path)) {
      read(file, knowledge);
    }
    return knowledge.build();
  }

  private static void read(Path file, Knowledge.Builder knowledge) {
    String extension = extension(file);
    if (STRUCTURED.contains(extension)) {
      KnowledgeFile.read(Node.read(file), knowledge);
    } else if (SHEETS.contains(extension)) {
      knowledge.dictionary(DictionarySheet.read(file, TextFiles.read(file)));
    } else if (DOCUMENTS.contains(extension) || extension.equals(TEXT)) {
      String text = TextFiles.read(file);
      if (extension.equals(TEXT) && DictionarySheet.isOne(text)) {
        knowledge.dictionary(DictionarySheet.read(file, text));
      } else {
        knowledge.document(stem(file).isBlank() ? name(file) : stem(file), text);
      }
    } else {
      throw WORKBOOKS.contains(extension)
          ? saveAsCsv(file)
          : new ConfigurationException(file + ": not a kind of file that is read. " + KINDS);
    }
  }

  private static ConfigurationException saveAsCsv(Path workbook) {
    return new ConfigurationException(
        workbook + ": workbooks are not read. Save each sheet as CSV.");
  }

  private List<Path> list() {
    try {
      Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, this);
    } catch (IOException e) {
      throw new ConfigurationException(root + ": the folder cannot be read: " + e, e);
    }
    if (files.isEmpty() && !workbooks.isEmpty()) {
      throw saveAsCsv(workbooks.get(0));
    }
    if (files.isEmpty()) {
      throw new ConfigurationException(root + ": the folder holds no knowledge. " + KINDS);
    }
    // The same order on every platform, so that prompts are the same.
    files.sort(Comparator.comparing(file -> file.toString().replace('\\', '/')));
    return files;
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    return !folder.equals(root) && isLitter(folder)
        ? FileVisitResult.SKIP_SUBTREE
        : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    String extension = extension(file);
    boolean readable =
        STRUCTURED.contains(extension)
            || SHEETS.contains(extension)
            || DOCUMENTS.contains(extension)
            || extension.equals(TEXT);
    if (readable && !isLitter(file)) {
      files.add(file);
      bytes += attributes.size();
    } else if (WORKBOOKS.contains(extension)) {
      workbooks.add(file);
    }
    if (++visited > MAX_FILES || bytes > MAX_MEGABYTES << 20) {
      throw new ConfigurationException(
          "%s: a knowledge folder may hold at most %s files and %s MB."
              .formatted(root, MAX_FILES, MAX_MEGABYTES));
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
    if (failure instanceof FileSystemLoopException || (!file.equals(root) && isLitter(file))) {
      return FileVisitResult.CONTINUE;
    }
    throw failure;
  }

  /** What version control, editors and archivers leave about, and notes for maintainers. */
  private static boolean isLitter(Path path) {
    String name = name(path).toLowerCase(Locale.ROOT);
    return name.startsWith(".")
        || name.startsWith("~$")
        || name.equals("__macosx")
        || name.endsWith(".schema.json")
        || name.startsWith("readme.");
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }

  private static String extension(Path file) {
    String name = name(file);
    return name.contains(".")
        ? name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)
        : "";
  }

  static String stem(Path file) {
    String name = name(file);
    return name.substring(0, name.lastIndexOf('.'));
  }
}
