package dev.nl2sql.cli.mcp;

import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.ExitStatus;
import dev.nl2sql.cli.console.Version;
import dev.nl2sql.cli.session.ModelOptions;
import dev.nl2sql.cli.session.SessionOptions;
import dev.nl2sql.cli.session.Sessions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "mcp",
    description = "Give an agent guarded access, as an MCP server on standard input and output.",
    footer = {
      "",
      "It needs no model; with one, the tool 'ask' answers more. --privacy holds for the agent too.",
      "Example: nl2sql mcp --db shop.db --policy policy.yaml --role sales --attr region=east"
    })
public final class McpCommand implements Callable<Integer> {
  private final Console console;

  @Mixin private SessionOptions options = new SessionOptions();
  @Mixin private ModelOptions model = new ModelOptions();

  public McpCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    try (Sessions sessions =
        options.sessions(console, options.progress(console), model.settings(console))) {
      Server server =
          new Server(sessions.byDefault(), model.question(""), options.privacy(), Version.number());
      if (console.isTerminal(Console.Stream.IN)) {
        console.tell("Waiting for an MCP client, which should start this command. Ctrl-D ends it.");
      }
      return sessions.closingOnExit(
          () -> {
            server.serve(console.in(), console::printJson);
            return ExitStatus.OK;
          });
    }
  }
}
