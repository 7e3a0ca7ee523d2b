package dev.nl2sql.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles every block of Java code in the manual, against the exported packages alone. */
class SnippetsTest {
  private static final Pattern EXPORTED = Pattern.compile("exports ([\\w.]+);");
  private static final List<String> OTHER_PACKAGES =
      List.of(
          "java.nio.file",
          "java.sql",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "dev.nl2sql.examples");

  @TempDir Path classes;

  @Test
  void everySnippetCompiles() throws IOException {
    assertThat(errors(Page.all())).isEmpty();
  }

  @Test
  void aMistakeIsReportedAtItsLine() throws IOException {
    Page page =
        Page.of(
            Page.ROOT.resolve("draft.md"),
            """
            Ask:

            ```java
            Answer answer = nl2sql.ask(question);
            answer.nothing();
            ```
            """);

    assertThat(errors(List.of(page)))
        .singleElement()
        .asString()
        .startsWith("draft.md:5: cannot find symbol");
  }

  private List<String> errors(List<Page> pages) throws IOException {
    List<String> packages = packages();
    List<Snippet> snippets =
        pages.stream().flatMap(page -> Snippet.in(page, packages).stream()).toList();
    assertThat(snippets).isNotEmpty();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    ToolProvider.getSystemJavaCompiler()
        .getTask(null, null, found, List.of("-proc:none", "-d", classes.toString()), null, snippets)
        .call();
    return found.getDiagnostics().stream()
        .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
        .map(
            error ->
                "%s:%d: %s"
                    .formatted(
                        error.getSource() instanceof Snippet snippet
                            ? snippet.page()
                            : error.getSource(),
                        error.getLineNumber(),
                        error.getMessage(Locale.ROOT)))
        .toList();
  }

  private static List<String> packages() throws IOException {
    List<String> packages = new ArrayList<>(OTHER_PACKAGES);
    try (Stream<Path> modules = Files.list(Page.ROOT)) {
      for (Path module : modules.toList()) {
        Path descriptor = module.resolve("src/main/java/module-info.java");
        if (Files.exists(descriptor)) {
          EXPORTED
              .matcher(Files.readString(descriptor))
              .results()
              .forEach(match -> packages.add(match.group(1)));
        }
      }
    }
    return packages;
  }
}
