package dev.nl2sql.cli.chat;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.AssistantBuilder;
import dev.nl2sql.assistant.agent.BashOptions;
import dev.nl2sql.cli.answer.ChartOptions;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Progress;
import dev.nl2sql.cli.feedback.FeedbackOptions;
import dev.nl2sql.cli.session.ModelOptions;
import dev.nl2sql.cli.session.Sessions;
import dev.nl2sql.cli.session.SharedOptions;
import dev.nl2sql.cli.text.Printable;
import dev.nl2sql.feedback.FeedbackLoop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "chat",
    description = "Talk about the data: queries, analyses, dashboards and definitions.")
public final class ChatCommand implements Callable<Integer> {
  private final Console console;

  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private FeedbackOptions feedback = new FeedbackOptions();
  @Mixin private ChartOptions chart = new ChartOptions();
  @Mixin private DashboardOptions dashboards = new DashboardOptions();

  @Option(
      names = "--routing-examples",
      paramLabel = "FILE",
      description = "Messages of your own, listed under their routes.")
  private @Nullable Path routingExamples;

  @Option(
      names = "--workflows",
      paramLabel = "PATH",
      description = "A file of workflows, or a folder of such files. Repeatable.")
  private List<Path> workflows = new ArrayList<>();

  @Option(
      names = "--skills",
      paramLabel = "DIR",
      description = "A skill for the agent, or a folder of skills. Repeatable.")
  private List<Path> skills = new ArrayList<>();

  @Option(
      names = "--bash",
      description = "Let the agent run scripts in a sandbox. Needs Linux and bubblewrap.")
  private boolean bash;

  @Mixin private SharedOptions options = new SharedOptions();

  public ChatCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    Format format = options.format(Format.TABLE);
    chart.check(true, true);
    Progress progress = options.progress(console);
    Optional<FeedbackLoop> loop =
        feedback.isGiven() ? Optional.of(feedback.loop(console).build()) : Optional.empty();
    Consumer<Nl2SqlBuilder> settings =
        model.settings(console).andThen(builder -> loop.ifPresent(builder::liveKnowledge));
    User user = feedback.user(options.user(), console);
    try (Sessions sessions = options.sessions(console, progress, user, settings)) {
      Session session = sessions.byDefault();
      Assistant assistant = assistant(sessions.defaultInstance()).forUser(user);
      boolean typed = console.isTerminal(Console.Stream.IN);
      if (typed) {
        console.tell("Ask about the data in English or Chinese. /help lists the commands.");
        assistant
            .suggestions(Locale.getDefault())
            .forEach(start -> console.tell("  " + Printable.line(start)));
      }
      try (ChatInput input =
          typed ? new TypedInput(console.environment()) : ChatInput.piped(console.in())) {
        ChatOutput output = new ChatOutput(format, chart, session, console);
        return new Chat(
                assistant,
                new ChatFeedback(loop, session),
                model::question,
                input,
                output,
                progress)
            .run();
      }
    }
  }

  private Assistant assistant(Nl2Sql nl2sql) {
    AssistantBuilder builder = Assistant.builder(nl2sql).modelRouting(model.allowsModel());
    Optional.ofNullable(routingExamples).ifPresent(builder::routingExamples);
    builder.dashboards(dashboards.read(options.usesSample(), console));
    workflows.forEach(builder::workflows);
    skills.forEach(builder::skills);
    if (bash) {
      builder.bash(BashOptions.defaults());
    }
    return builder.build();
  }
}
