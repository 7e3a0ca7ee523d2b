package dev.nl2sql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher in a checkout of one file, with scripts that stand for Maven and Java. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  @TempDir Path home;
  private Path checkout;

  @BeforeEach
  void checkOut() throws IOException {
    checkout = home.resolve("my checkout");
    Files.createDirectories(checkout.resolve("nl2sql-cli/src/main"));
    Files.createFile(checkout.resolve("pom.xml"));
    Files.createFile(checkout.resolve("nl2sql-cli/pom.xml"));
    Files.copy(Path.of("../nl2sql"), checkout.resolve("nl2sql"));
    Files.createSymbolicLink(home.resolve("link"), Path.of("my checkout/nl2sql"));
    java("17.0.15");
    tool(
        "mvn",
        """
        echo Maven ran
        sleep 0.3
        touch nl2sql-cli/target/nl2sql-cli.jar
        printf %s "$PWD/pom.xml" >nl2sql-cli/target/classpath
        """);
  }

  @Test
  void buildsOnceForTwoThatStartTogetherAndKeepsStandardOutputClean() throws Exception {
    Process first = start();
    Process second = start();
    Cli.Result a = finish(first);
    Cli.Result b = finish(second);

    assertThat(a.err() + b.err()).containsOnlyOnce("Maven ran");
    assertThat(a.out()).isEqualTo(b.out()).isEqualTo("two  words * true true 1\n");
  }

  @Test
  void buildsAgainOnlyAfterASourceChanged() throws Exception {
    finish(start());
    assertThat(finish(start()).err()).isEmpty();

    Path source = Files.createFile(checkout.resolve("nl2sql-cli/src/main/New.java"));
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));

    assertThat(finish(start()).err()).contains("Maven ran");
  }

  @Test
  void runsNothingAfterAFailedBuildAndLeavesNoLock() throws Exception {
    tool("mvn", "exit 1");

    Cli.Result result = finish(start());

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(checkout.resolve("nl2sql-cli/target/launcher").toFile().list())
        .doesNotContain("lock", "stamp");
  }

  @Test
  void asksForANewerJava() throws Exception {
    java("1.8.0_392");

    Cli.Result result = finish(start());

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(1).contains("Java 17 or later");
  }

  private void java(String version) throws IOException {
    tool(
        "java",
        "[[ $1 == -version ]] && echo 'openjdk version \""
            + version
            + "\"' >&2 && exit\n"
            + "echo \"${*: -1} $OPT_OUT_TRACKING $DJL_OFFLINE $ORT_DISABLE_TELEMETRY\"");
  }

  private void tool(String name, String script) throws IOException {
    Path file = Files.createDirectories(home.resolve("bin")).resolve(name);
    Files.writeString(file, "#!/usr/bin/env bash\n" + script + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private Process start() throws IOException {
    ProcessBuilder launcher =
        new ProcessBuilder("bash", "link", "ask", "two  words *").directory(home.toFile());
    launcher.environment().clear();
    launcher.environment().put("PATH", home.resolve("bin") + ":" + System.getenv("PATH"));
    return launcher.start();
  }

  private static Cli.Result finish(Process process) throws IOException, InterruptedException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Cli.Result(process.waitFor(), out, err);
  }
}
