package dev.nl2sql.cli;

import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.feedback.FeedbackLoop;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "chat", description = "Ask questions that follow on from each other.")
final class ChatCommand implements Callable<Integer> {
  private final Console console;

  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private FeedbackOptions feedback = new FeedbackOptions();
  @Mixin private SharedOptions options = new SharedOptions();

  ChatCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    Format format = options.format(Format.TABLE);
    Progress progress = options.progress(console);
    Optional<FeedbackLoop> loop =
        feedback.isGiven() ? Optional.of(feedback.loop(console).build()) : Optional.empty();
    Consumer<Nl2SqlBuilder> settings =
        model.settings(console).andThen(builder -> loop.ifPresent(builder::liveKnowledge));
    User user = feedback.user(options.user(), console);
    try (Sessions sessions = options.sessions(console, progress, user, settings)) {
      Session session = sessions.byDefault();
      boolean typed = console.isTerminal(Console.Stream.IN);
      if (typed) {
        console.tell("Ask about the data in English or Chinese. /help lists the commands.");
      }
      try (ChatInput input =
          typed ? new TypedInput(console.environment()) : ChatInput.piped(console.in())) {
        return new Chat(
                session,
                new ChatFeedback(loop, session),
                model::question,
                input,
                format,
                console,
                progress)
            .run();
      }
    }
  }
}
