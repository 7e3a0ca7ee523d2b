package dev.nl2sql.cli.feedback;

import dev.nl2sql.Budget;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.User;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.ExitStatus;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Progress;
import dev.nl2sql.cli.session.Sessions;
import dev.nl2sql.cli.session.SharedOptions;
import dev.nl2sql.feedback.Feedback;
import dev.nl2sql.feedback.FeedbackEntry;
import dev.nl2sql.feedback.FeedbackLoop;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "give",
    description =
        "Rate, comment on or correct the last answer of 'ask', or another; or propose a term.")
final class GiveCommand implements Callable<Integer> {
  private final Console console;

  @Option(names = "--up", description = "The answer was right: learn its SQL.")
  private boolean up;

  @Option(names = "--down", description = "The answer was wrong.")
  private boolean down;

  @Option(
      names = "--correct",
      paramLabel = "SQL",
      description = "The SQL that would have been right.")
  private @Nullable String corrected;

  @Option(names = "--comment", paramLabel = "TEXT", description = "For the reviewers.")
  private @Nullable String comment;

  @Option(
      names = "--promote-low-risk",
      description = "Approve it at once if the model finds no conflict.")
  private boolean promote;

  @Mixin private LessonOptions lesson = new LessonOptions();
  @Mixin private FeedbackOptions store = new FeedbackOptions();
  @Mixin private SharedOptions options = new SharedOptions();

  GiveCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    if (up && down) {
      throw new ConfigurationException("Give either --up or --down, not both.");
    }
    User author = store.user(options.user(), console);
    FeedbackLoop loop = store.loop(console).promoteLowRisk(promote).build();
    Feedback feedback =
        said(
            lesson
                .subject()
                .orElseGet(
                    () -> Feedback.on(new LastAnswer(console, store.store(), author).read())));
    Progress progress = options.progress(console);
    Budget budget = Budget.fromEnvironment(console.environment());
    try (Sessions sessions =
        options.sessions(console, progress, author, builder -> builder.budget(budget))) {
      FeedbackEntry entry = loop.give(sessions.byDefault(), feedback);
      progress.erase();
      EntryText.show(entry, options.format(Format.TABLE), console);
      console.tell(EntryText.outcome(entry));
      return ExitStatus.OK;
    }
  }

  private Feedback said(Feedback subject) {
    Feedback feedback = up ? subject.thumbsUp() : down ? subject.thumbsDown() : subject;
    feedback = corrected == null ? feedback : feedback.withCorrectedSql(corrected);
    return comment == null ? feedback : feedback.withComment(comment);
  }
}
