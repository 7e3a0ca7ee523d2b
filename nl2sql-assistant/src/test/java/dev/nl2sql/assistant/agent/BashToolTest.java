package dev.nl2sql.assistant.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.nl2sql.Cancellation;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.assistant.Assistant;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BashToolTest {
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

  private static final BashOptions DEFAULTS = BashOptions.defaults();

  private static Bench sandbox(BashOptions options) throws InterruptedException {
    return sandbox(options, WorkspaceOptions.defaults());
  }

  private static Bench sandbox(BashOptions options, WorkspaceOptions workspace)
      throws InterruptedException {
    Bench.assumeSandbox();
    return new Bench(
        nl2sql,
        settings -> {
          settings.bash(options);
          settings.workspace(workspace);
        });
  }

  @Test
  void isOffByDefault() {
    try (Bench bench = new Bench(nl2sql, settings -> {})) {
      assertThat(bench.workbench.tools()).extracting(AgentTool::name).doesNotContain("bash");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void doesNotStartWithoutAWorkingSandbox() {
    for (Path program :
        List.of(folder.resolve("missing"), Path.of("/bin/false"), Path.of("/bin/true"))) {
      assertThatThrownBy(Assistant.builder(nl2sql).bash(DEFAULTS.withBubblewrap(program))::build)
          .isInstanceOf(ConfigurationException.class)
          .hasMessageContaining("bubblewrap 0.8");
    }
  }

  @Test
  void doesNotStartIfTheSandboxCannotSendFilesBack() throws Exception {
    Bench.assumeSandbox();
    // As on a host whose find is not GNU's.
    Path program =
        Files.writeString(
            folder.resolve("bwrap"),
            """
            #!/bin/bash
            for ((i = 1; i <= $#; i++)); do [[ ${!i} == --proc ]] && break; done
            exec %s "${@:1:i-1}" --ro-bind /usr/bin/false /usr/bin/find "${@:i}"
            """
                .formatted(DEFAULTS.bubblewrap()));
    for (Path path : List.of(folder, program)) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
    assertThatThrownBy(Assistant.builder(nl2sql).bash(DEFAULTS.withBubblewrap(program))::build)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("findutils");
  }

  @Test
  void refusesOnceTheSandboxHasStoppedWorking() throws Exception {
    Bench.assumeSandbox();
    Path made = folder.resolve("made");
    Path program = Files.createSymbolicLink(folder.resolve("bwrap"), DEFAULTS.bubblewrap());
    try (Bench bench = sandbox(DEFAULTS.withBubblewrap(program))) {
      Files.delete(program);
      Files.createSymbolicLink(program, Path.of("/bin/true"));

      assertThat(bench.error("bash", "command", "touch " + made)).contains("no working sandbox");
    }
    assertThat(made).doesNotExist();
  }

  @Test
  void worksOnTheWorkspacesFiles() throws InterruptedException {
    try (Bench bench = sandbox(DEFAULTS)) {
      bench.workspace.write("数据/-a b.json", "[1, 2, 3]");
      bench.workspace.write("old", "x");
      bench.workspace.write("kept", "");
      String script =
          """
          rm old; echo scratch > "$(mktemp)"
          python3 - <<'END'
          import json
          total = sum(json.load(open('数据/-a b.json')))
          open('合计.txt', 'w').write(str(total))
          print('合计', total)
          END
          """;
      assertThat(bench.ok("bash", "command", script)).isEqualTo("合计 6\n[Wrote 合计.txt.]");
      assertThat(bench.workspace.files()).containsExactly("kept", "合计.txt", "数据/-a b.json");
      assertThat(bench.workspace.read("合计.txt")).isEqualTo("6");
      assertThat(bench.error("bash", "command", "echo no >&2; cat; exit 3"))
          .isEqualTo("no\n[Exit status 3.]");
    }
  }

  @Test
  void hasNoNetwork() throws Exception {
    try (Bench bench = sandbox(DEFAULTS);
        ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      String connect =
          "echo hello > /dev/tcp/%s/%s"
              .formatted(server.getInetAddress().getHostAddress(), server.getLocalPort());
      assertThat(bench.error("bash", "command", connect)).contains("Connection refused");
      // The same command does reach the server from outside the sandbox.
      assertThat(new ProcessBuilder("/bin/bash", "-c", connect).start().waitFor()).isZero();
    }
  }

  @Test
  void inheritsNoEnvironmentAndIsNotRoot() throws InterruptedException {
    try (Bench bench = sandbox(DEFAULTS)) {
      assertThat(bench.ok("bash", "command", "compgen -e").lines())
          .isSubsetOf(
              "PATH",
              "LANG",
              "HOME",
              "TMPDIR",
              "PWD",
              "SHLVL",
              "_",
              "PYTHONDONTWRITEBYTECODE",
              "PYTHONUNBUFFERED",
              "OMP_NUM_THREADS",
              "OPENBLAS_NUM_THREADS");
      assertThat(bench.ok("bash", "command", "id -u")).isNotEqualTo("0");
    }
  }

  @Test
  void seesNoOtherFilesAndWritesOnlyToTheWorkspace() throws Exception {
    Path outside = Files.writeString(folder.resolve("outside.txt"), "private");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    try (Bench bench = sandbox(DEFAULTS, WorkspaceOptions.defaults().withParent(folder));
        Workspace other = bench.workbench.newWorkspace()) {
      other.write("theirs", "private");
      assertThat(bench.error("bash", "command", "cat theirs " + outside))
          .contains("No such file")
          .doesNotContain("private");
      assertThat(
              bench.ok(
                  "bash",
                  "command",
                  "for d in / /usr /etc /dev /dev/shm /input /skills /workspace; do [ -w $d ] && echo $d; done"))
          .isEqualTo("/workspace");

      assertThat(
              bench.ok(
                  "bash",
                  "command",
                  "ln -s "
                      + outside
                      + " link; ln -s "
                      + folder
                      + " dir; mkfifo pipe; echo a > $'x\\ny'; echo a > plain; chmod 0 plain"))
          .contains("were not kept");
      assertThat(bench.workspace.files()).containsExactly("plain");
      assertThat(bench.error("read", "path", "link")).contains("no file");
      bench.ok("write", "path", "dir/outside.txt", "content", "changed");
    }
    assertThat(outside).hasContent("private");
    assertThat(folder.toFile().list()).containsExactly("outside.txt");
  }

  @Test
  void endsEveryChildAtTheTimeLimit() throws InterruptedException {
    try (Bench bench = sandbox(DEFAULTS.withTimeout(Duration.ofSeconds(2)))) {
      CompletableFuture<String> result =
          CompletableFuture.supplyAsync(
              () ->
                  bench.error(
                      "bash", "command", "echo begun; touch half; (setsid sleep 61 &); sleep 61"));
      List<ProcessHandle> sleepers = awaitSleepers(2);

      assertThat(result.join()).contains("begun", "time limit", "No file was changed");
      assertThat(sleepers).noneMatch(ProcessHandle::isAlive);
      assertThat(bench.workspace.files()).isEmpty();
    }
  }

  @Test
  void endsEveryChildWhenCancelled() throws InterruptedException {
    try (Bench bench = sandbox(DEFAULTS)) {
      Cancellation cancellation = new Cancellation();
      ToolContext context =
          bench
              .context("command", "trap '' TERM; (setsid sleep 61 &); sleep 61")
              .withCancellation(cancellation);
      CompletableFuture<ToolException> result =
          CompletableFuture.supplyAsync(
              () -> assertThrows(ToolException.class, () -> bench.tool("bash").call(context)));
      List<ProcessHandle> sleepers = awaitSleepers(2);
      cancellation.cancel();

      assertThat(result.join()).hasMessageContaining("cancelled");
      assertThat(sleepers).noneMatch(ProcessHandle::isAlive);
    }
  }

  @Test
  void doesNotWaitForWhatAScriptLeftRunning() throws InterruptedException {
    try (Bench bench = sandbox(DEFAULTS)) {
      assertThat(bench.ok("bash", "command", "sleep 61 & echo done")).isEqualTo("done");
    }
  }

  @Test
  void limitsOutput() throws InterruptedException {
    try (Bench bench = sandbox(DEFAULTS.withMaxOutput(200))) {
      assertThat(bench.ok("bash", "command", "seq 10000"))
          .startsWith("1\n2\n")
          .contains("was cut")
          .endsWith("\n10000")
          .hasSizeLessThan(300);
      assertThat(bench.error("bash", "command", "yes"))
          .contains("printed too much")
          .hasSizeLessThan(400);
    }
  }

  @Test
  void limitsMemoryAndProcesses() throws InterruptedException {
    try (Bench bench = sandbox(DEFAULTS.withMaxMemory(64 << 20).withMaxProcesses(8))) {
      assertThat(bench.error("bash", "command", "python3 -c 'bytearray(100 << 20)'"))
          .contains("MemoryError");
      assertThat(
              bench.error(
                  "bash",
                  "command",
                  "for i in 1 2 3; do python3 -c 'import time; a = b\"x\" * (30 << 20); time.sleep(20)' & done; wait"))
          .contains("memory limit");
      assertThat(
              bench.error(
                  "bash",
                  "command",
                  "python3 -c 'import subprocess as s; [s.Popen([\"sleep\", \"20\"]) for _ in range(12)]'"))
          .contains("BlockingIOError", "Exit status 1");
    }
  }

  @Test
  void limitsDiskAndKeepsAllChangesOrNone() throws InterruptedException {
    try (Bench bench =
        sandbox(DEFAULTS, WorkspaceOptions.defaults().withMaxBytes(100_000).withMaxFiles(5))) {
      bench.workspace.write("a", "before");
      assertThat(bench.error("bash", "command", "echo after > a; head -c 1000000 /dev/zero > big"))
          .contains("No space left", "is full");
      assertThat(bench.error("bash", "command", "truncate -s 1G sparse")).contains("is full");
      assertThat(bench.error("bash", "command", "touch f{1..9}")).contains("is full");
      assertThat(bench.error("bash", "command", "touch f{1..2100}; sleep 20"))
          .contains("too many files");
      // The script cannot know what a sub-agent holds.
      bench.workspace.child().writeBytes("theirs", new byte[90_000]);
      assertThat(bench.error("bash", "command", "echo after > a; head -c 20000 /dev/zero > big"))
          .contains("is full");

      assertThat(bench.workspace.files()).containsExactly("a");
      assertThat(bench.workspace.read("a")).isEqualTo("before");
    }
  }

  private static List<ProcessHandle> awaitSleepers(int count) throws InterruptedException {
    for (int tries = 0; tries < 500; tries++) {
      List<ProcessHandle> sleepers =
          ProcessHandle.current()
              .descendants()
              .filter(process -> process.info().commandLine().orElse("").endsWith("sleep 61"))
              .toList();
      if (sleepers.size() == count) {
        return sleepers;
      }
      Thread.sleep(20);
    }
    throw new AssertionError("The script did not start");
  }
}
