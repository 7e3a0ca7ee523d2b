package dev.nl2sql.cli;

import dev.nl2sql.Session;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "chat", description = "Ask questions that follow on from each other.")
final class ChatCommand implements Callable<Integer> {
  private final Console console;

  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private SharedOptions options = new SharedOptions();

  ChatCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    Format format = options.format(Format.TABLE);
    Progress progress = options.progress(console);
    try (Sessions sessions = options.sessions(console, progress, model.settings(console))) {
      Session session = sessions.byDefault();
      boolean typed = console.isTerminal(Console.Stream.IN);
      if (typed) {
        console.tell("Ask about the data in English or Chinese. /help lists the commands.");
      }
      try (ChatInput input =
          typed ? new TypedInput(console.environment()) : ChatInput.piped(console.in())) {
        return new Chat(session, model::question, input, format, console, progress).run();
      }
    }
  }
}
