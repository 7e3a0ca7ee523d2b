package dev.nl2sql.docs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** One Markdown page of the project. */
record Page(Path file, Node document) {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private static final Parser PARSER =
      Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();

  static List<Page> all() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> manual = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(top, manual).filter(Page::isPage).sorted().map(Page::read).toList();
    }
  }

  static boolean isPage(Path file) {
    return file.toString().endsWith(".md");
  }

  static Page read(Path file) {
    try {
      return of(file, Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Page of(Path file, String markdown) {
    return new Page(file, PARSER.parse(markdown));
  }

  <T extends Node> List<T> find(Class<T> type) {
    return within(document).stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** What may follow the "#" of a link to this page, as GitHub derives it from the headings. */
  List<String> anchors() {
    return find(Heading.class).stream()
        .map(
            heading ->
                text(heading)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("(?U)[^\\w -]", "")
                    .replace(' ', '-'))
        .toList();
  }

  @Override
  public String toString() {
    return ROOT.relativize(file).toString();
  }

  private static String text(Node parent) {
    StringBuilder words = new StringBuilder();
    for (Node node : within(parent)) {
      if (node instanceof Text text) {
        words.append(text.getLiteral());
      } else if (node instanceof Code code) {
        words.append(code.getLiteral());
      }
    }
    return words.toString();
  }

  private static List<Node> within(Node parent) {
    List<Node> nodes = new ArrayList<>();
    for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
      nodes.add(child);
      nodes.addAll(within(child));
    }
    return nodes;
  }
}
