package dev.nl2sql.docs;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;
import org.commonmark.node.FencedCodeBlock;

/** A block of Java code from a page, as a source file whose line numbers are the page's. */
final class Snippet extends SimpleJavaFileObject {
  private static final Pattern DECLARATION =
      Pattern.compile("(?m)^(@[A-Z]|(public|private|final|class|record|interface) )");

  private final String source;
  private final Page page;

  private Snippet(Page page, String className, String source) {
    super(URI.create("page:///" + className + ".java"), Kind.SOURCE);
    this.page = page;
    this.source = source;
  }

  static List<Snippet> in(Page page, List<String> packages) {
    String imports = packages.stream().map(name -> "import " + name + ".*;").collect(joining());
    return page.find(FencedCodeBlock.class).stream()
        .filter(block -> block.getInfo().equals("java"))
        .map(block -> of(page, block, imports))
        .toList();
  }

  private static Snippet of(Page page, FencedCodeBlock block, String imports) {
    int linesBefore = block.getSourceSpans().get(0).getLineIndex() + 1;
    String name = "Snippet_" + page.toString().replaceAll("\\W", "_") + linesBefore;
    String code = block.getLiteral();
    // A block may name imports of its own, which outrank the wildcards.
    String ownImports = code.lines().filter(line -> line.startsWith("import ")).collect(joining());
    String body = "\n".repeat(linesBefore) + code.replaceAll("(?m)^import .*$", "");
    String members =
        DECLARATION.matcher(code).find() ? body : "void snippet() throws Exception {" + body + "}";
    return new Snippet(
        page,
        name,
        "package dev.nl2sql.docs;%s%s abstract class %s extends Surroundings {%s}"
            .formatted(imports, ownImports, name, members));
  }

  Page page() {
    return page;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return source;
  }
}
