package dev.nl2sql.it.architecture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.lang.model.element.Modifier.PROTECTED;
import static javax.lang.model.element.Modifier.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** Doclint checks the comments that are there. This finds the types that have none. */
class JavadocTest {
  @Test
  void everyPublicTypeHasJavadoc() throws IOException {
    List<Path> sources =
        PublishedModule.all().stream()
            .flatMap(module -> module.apiPackages().stream().map(module::sourcesOf))
            .flatMap(List::stream)
            .toList();
    assertThat(sources)
        .contains(PublishedModule.ROOT.resolve("nl2sql-core/src/main/java/dev/nl2sql/Nl2Sql.java"));

    List<String> undocumented = new ArrayList<>();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (var files = compiler.getStandardFileManager(null, null, UTF_8)) {
      var task =
          (JavacTask)
              compiler.getTask(
                  null,
                  files,
                  null,
                  List.of("-proc:none"),
                  null,
                  files.getJavaFileObjectsFromPaths(sources));
      for (CompilationUnitTree unit : task.parse()) {
        collect(Trees.instance(task), new TreePath(unit), unit.getTypeDecls(), undocumented);
      }
    }

    assertThat(undocumented).isEmpty();
  }

  private static void collect(
      Trees trees, TreePath owner, List<? extends Tree> members, List<String> undocumented) {
    for (Tree member : members) {
      if (member instanceof ClassTree type && isVisible(type, owner.getLeaf())) {
        TreePath path = new TreePath(owner, type);
        String comment = trees.getDocComment(path);
        if (comment == null || comment.isBlank()) {
          undocumented.add(
              type.getSimpleName() + " in " + path.getCompilationUnit().getSourceFile().getName());
        }
        collect(trees, path, type.getMembers(), undocumented);
      }
    }
  }

  private static boolean isVisible(ClassTree type, Tree owner) {
    return owner.getKind() == Tree.Kind.INTERFACE
        || !Collections.disjoint(type.getModifiers().getFlags(), Set.of(PUBLIC, PROTECTED));
  }
}
