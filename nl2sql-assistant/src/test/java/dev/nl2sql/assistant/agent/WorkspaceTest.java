package dev.nl2sql.assistant.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Question;
import dev.nl2sql.User;
import dev.nl2sql.assistant.internal.workspace.StoredWorkspace;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.ToolCall;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
  private static Nl2Sql nl2sql;
  @TempDir Path folder;

  @BeforeAll
  static void open(@TempDir Path data) throws Exception {
    nl2sql = Bench.database(data).build();
  }

  @AfterAll
  static void close() {
    nl2sql.close();
  }

  private WorkspaceOptions options() {
    return WorkspaceOptions.defaults().withParent(folder);
  }

  private Bench bench() {
    return new Bench(nl2sql, settings -> settings.workspace(options()));
  }

  @Test
  void writesEditsAndReads() {
    try (Bench bench = bench()) {
      bench.ok("write", "path", "./笔记//a.md", "content", "华东 fell\nwest fell");
      assertThat(bench.error("edit", "path", "笔记/a.md", "old", "fell", "new", "x"))
          .contains("more than once");
      assertThat(bench.error("edit", "path", "笔记/a.md", "old", "north", "new", "x"))
          .contains("is not in");
      bench.ok("edit", "path", "笔记\\a.md", "old", "west fell", "new", "west rose $1");

      assertThat(bench.ok("read", "path", "笔记/a.md")).isEqualTo("华东 fell\nwest rose $1");
      assertThat(bench.ok("read", "path", ".")).isEqualTo("Files: 笔记/a.md.");
      assertThat(bench.ok("read", "path", "笔记/")).isEqualTo("Files: 笔记/a.md.");
      assertThat(bench.error("read", "path", "b.md")).contains("no file 'b.md'", "笔记/a.md");
      assertThat(bench.error("write", "path", "笔记", "content", "")).contains("is a folder");
      assertThat(bench.error("write", "path", "笔记/a.md/b", "content", "")).contains("is a file");
      assertThat(bench.error("write", "path", "a\nb", "content", "")).contains("cannot be printed");
      assertThat(bench.error("write", "path", "a")).contains("'content' is missing");
    }
  }

  @Test
  void readsALargeFileInPagesAndNoBinaryOne() {
    try (Bench bench = bench()) {
      bench.workspace.write("big", ("x".repeat(99) + "\n").repeat(50) + "last");
      bench.workspace.write("wide", "word ".repeat(5_000));
      bench.workspace.writeBytes("image", new byte[] {-119, 'P', 'N', 'G'});

      assertThat(bench.ok("read", "path", "big"))
          .endsWith("[51 lines in all. Go on with line=41.]");
      assertThat(bench.ok("read", "path", "big", "line", "41")).hasLineCount(11).endsWith("last");
      assertThat(bench.error("read", "path", "big", "line", 52)).contains("ends at line 51");
      assertThat(bench.ok("read", "path", "wide")).hasSizeLessThan(4_100).contains("too long");
      assertThat(bench.error("read", "path", "image")).contains("not UTF-8 text");
    }
  }

  @Test
  void noToolLeavesTheWorkspace() throws IOException {
    Path outside = Files.writeString(folder.resolve("outside.txt"), "private");
    try (Bench bench = bench()) {
      bench.ok("write", "path", "a/b", "content", "");
      for (String path :
          List.of(
              outside.toString(),
              "../outside.txt",
              "a/../../outside.txt",
              "..\\outside.txt",
              "C:\\outside.txt",
              "~/outside.txt")) {
        assertThat(bench.error("read", "path", path)).contains("outside the workspace");
        assertThat(bench.error("write", "path", path, "content", "x"))
            .contains("outside the workspace");
        assertThat(bench.error("edit", "path", path, "old", "private", "new", "x"))
            .contains("outside the workspace");
      }
    }
    assertThat(outside).hasContent("private");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void itsFolderIsPrivateAndALinkPutThereIsNotFollowed() throws IOException {
    Path outside = Files.writeString(folder.resolve("outside.txt"), "private");
    try (Bench bench = bench()) {
      bench.workspace.write("a", "some text");
      Path stored = folder.toFile().listFiles(File::isDirectory)[0].listFiles()[0].toPath();
      assertThat(Files.getPosixFilePermissions(stored.getParent()))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
      Files.delete(stored);
      Files.createSymbolicLink(stored, outside);

      assertThat(bench.error("read", "path", "a")).doesNotContain("private");
      bench.ok("write", "path", "a", "content", "again");
    }
    assertThat(outside).hasContent("private");
  }

  @Test
  void stateStaysJsonAndTablesStayOutOfTheFiles() {
    QueryResult rows = nl2sql.run("SELECT region FROM orders").result().orElseThrow();
    try (Bench bench = bench()) {
      bench.workspace.putState("period", "{\"days\": 7}");
      bench.workspace.putTable("regions", rows);
      bench.ok("edit", "path", "state/period.json", "old", "7", "new", "14");

      assertThat(bench.error("edit", "path", "state/period.json", "old", "}", "new", ""))
          .contains("must hold JSON");
      assertThat(bench.workspace.state("period")).contains("{\"days\": 14}");
      assertThat(bench.workspace.state("other")).isEmpty();
      assertThat(bench.workspace.table("regions")).containsSame(rows);
      assertThat(bench.workspace.files()).containsExactly("state/period.json");
    }
  }

  @Test
  void childrenShareTheLimitsAndNothingElse() {
    try (StoredWorkspace parent = new StoredWorkspace(folder, 10, 2)) {
      parent.write("a", "123456");
      Workspace child = parent.child();
      assertThat(child.files()).isEmpty();
      assertThatThrownBy(() -> child.write("a", "12345")).hasMessageContaining("10 bytes");
      child.write("a", "1234");
      assertThatThrownBy(() -> parent.write("b", "")).hasMessageContaining("2 files");
      assertThatThrownBy(() -> parent.write("a", "1234567")).isInstanceOf(ToolException.class);
      assertThat(parent.read("a")).isEqualTo("123456");

      child.close();
      parent.write("a", "1234567890");
      QueryResult rows = nl2sql.run("SELECT 1").result().orElseThrow();
      assertThatThrownBy(() -> parent.putTable("t", rows)).hasMessageContaining("10 bytes");
    }
  }

  @Test
  void closingLeavesNothing() {
    StoredWorkspace parent = (StoredWorkspace) options().newWorkspace();
    Workspace child = parent.child();
    child.write("a", "text");
    assertThat(folder).isNotEmptyDirectory();

    parent.close();
    parent.close();

    assertThat(folder).isEmptyDirectory();
    assertThatThrownBy(() -> child.write("b", "")).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aPlaceholderIsNotWrittenAsItsValue() throws SQLException {
    LanguageModel copying =
        request -> {
          Matcher placeholder =
              Pattern.compile("PiiEmail\\d+").matcher(request.messages().get(0).text());
          assertThat(placeholder.find()).isTrue();
          String arguments = "{\"path\":\"a\",\"content\":\"x" + placeholder.group() + "\"}";
          return ModelReply.of(
              Message.assistant("").withToolCalls(List.of(new ToolCall("1", "write", arguments))));
        };
    try (Nl2Sql masked = Bench.database(folder).model(copying).build();
        Scope scope = ((Scope.Source) masked.forUser(User.anonymous())).open(Question.of("Note"));
        Bench bench = bench()) {
      ModelRequest request =
          ModelRequest.builder().messages(List.of(Message.user("Note ann@example.com"))).build();
      String arguments =
          scope.model().orElseThrow().complete(request).message().toolCalls().get(0).arguments();
      assertThat(arguments).contains("ann@example.com");

      bench.tool("write").call(ToolContext.of(scope, arguments, bench.workspace));

      assertThat(bench.workspace.read("a")).matches("xPiiEmail\\d+");
    }
  }
}
