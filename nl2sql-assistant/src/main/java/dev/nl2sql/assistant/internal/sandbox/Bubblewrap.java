package dev.nl2sql.assistant.internal.sandbox;

import dev.nl2sql.assistant.agent.BashOptions;
import dev.nl2sql.assistant.agent.WorkspaceOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command line that confines a script. */
final class Bubblewrap {
  private static final List<String> SYSTEM_FOLDERS =
      List.of("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64");
  private static final long PAGE = 4_096;

  private Bubblewrap() {}

  static List<String> command(BashOptions options, WorkspaceOptions workspace, Stage stage)
      throws IOException {
    List<String> command = new ArrayList<>();
    if (stage.isOwnedByRoot()) {
      // Root would be exempt from the limit on processes, and would own the host's devices.
      add(command, "/usr/bin/setpriv --clear-groups --no-new-privs");
      add(command, "--reuid " + Stage.NOBODY + " --regid " + Stage.NOBODY);
    }
    command.add(options.bubblewrap().toString());
    add(command, "--unshare-all --unshare-user --disable-userns --cap-drop ALL");
    add(command, "--die-with-parent --new-session --clearenv --hostname sandbox");
    for (String folder : SYSTEM_FOLDERS) {
      Path path = Path.of(folder);
      if (Files.isSymbolicLink(path)) {
        command.addAll(List.of("--symlink", Files.readSymbolicLink(path).toString(), folder));
      } else {
        command.addAll(List.of("--ro-bind-try", folder, folder));
      }
    }
    // Debian reaches awk, and the libraries under NumPy, through these.
    add(command, "--ro-bind-try /etc/alternatives /etc/alternatives");
    add(command, "--ro-bind-try /etc/ld.so.cache /etc/ld.so.cache");
    command.addAll(List.of("--ro-bind", stage.input().toString(), "/input"));
    command.addAll(List.of("--ro-bind", stage.skills().toString(), "/skills"));
    // Each file takes whole pages.
    long size = workspace.maxBytes() + PAGE * workspace.maxFiles();
    add(command, "--size " + size + " --tmpfs /workspace --chdir /workspace");
    add(command, "--proc /proc --dev /dev --remount-ro /dev --remount-ro /");
    add(command, "/bin/bash --norc /input/driver.sh");
    add(command, options.maxMemory() / 1_024 + " " + options.maxProcesses());
    return command;
  }

  private static void add(List<String> command, String words) {
    command.addAll(List.of(words.split(" ", -1)));
  }
}
