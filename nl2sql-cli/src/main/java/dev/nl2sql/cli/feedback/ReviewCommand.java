package dev.nl2sql.cli.feedback;

import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.ExitStatus;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.session.Sessions;
import dev.nl2sql.cli.session.SharedOptions;
import dev.nl2sql.feedback.Audience;
import dev.nl2sql.feedback.FeedbackEntry;
import dev.nl2sql.feedback.FeedbackLoop;
import dev.nl2sql.feedback.Review;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommands of {@code feedback} that a reviewer uses. */
public abstract class ReviewCommand implements Callable<Integer> {
  final Console console;

  @Mixin private FeedbackOptions store = new FeedbackOptions();
  @Mixin private SharedOptions options = new SharedOptions();

  ReviewCommand(Console console) {
    this.console = console;
  }

  public static CommandLine feedback(Console console) {
    return new CommandLine(new Group())
        .addSubcommand(new GiveCommand(console))
        .addSubcommand(new ListEntries(console))
        .addSubcommand(new Show(console))
        .addSubcommand(new Approve(console))
        .addSubcommand(new Edit(console))
        .addSubcommand(new Reject(console))
        .addSubcommand(new EraseCommand(console));
  }

  /** The database is opened only if {@code session} is called. */
  abstract void run(Review review, Supplier<Session> session, Format format);

  final User reviewer() {
    return store.user(options.user(), console);
  }

  final FeedbackLoop loop() {
    return store.loop(console).build();
  }

  @Override
  public final Integer call() {
    store.requireExisting();
    User reviewer = reviewer();
    FeedbackLoop loop = loop();
    try (Sessions sessions =
        options.sessions(console, options.progress(console), reviewer, builder -> {})) {
      // Only a policy gives roles. Without one, the operator may see all that the store holds.
      Review review =
          reviewer.roles().isEmpty() ? loop.reviewAll(reviewer) : loop.review(sessions.byDefault());
      run(review, sessions::byDefault, options.format(Format.TABLE));
      return ExitStatus.OK;
    }
  }

  @Command(name = "feedback", description = "Give feedback on answers, and review it.")
  static final class Group {}

  @Command(name = "list", description = "List the entries that await review.")
  static final class ListEntries extends ReviewCommand {
    @Option(names = "--all", description = "Approved and rejected ones too.")
    private boolean all;

    ListEntries(Console console) {
      super(console);
    }

    @Override
    void run(Review review, Supplier<Session> session, Format format) {
      List<FeedbackEntry> entries = all ? review.entries() : review.pending();
      EntryText.list(entries, format, console);
      if (entries.isEmpty()) {
        console.tell(
            "There are none for this reviewer. Each tenant's are listed apart, with --tenant.");
      }
    }
  }

  @Command(name = "show", description = "Show an entry in full.")
  static final class Show extends ReviewCommand {
    @Parameters(paramLabel = "ID", description = "As 'list' gives it.")
    private String id = "";

    Show(Console console) {
      super(console);
    }

    @Override
    void run(Review review, Supplier<Session> session, Format format) {
      EntryText.show(review.entry(id), format, console);
    }
  }

  abstract static class Decide extends ReviewCommand {
    @Parameters(paramLabel = "ID", description = "As 'list' gives it.")
    String id = "";

    @Option(
        names = "--revision",
        paramLabel = "N",
        description = "The revision that you read, to change an earlier decision. Default: 1.")
    int revision = 1;

    Decide(Console console) {
      super(console);
    }

    abstract FeedbackEntry decide(Review review, Supplier<Session> session);

    @Override
    final void run(Review review, Supplier<Session> session, Format format) {
      FeedbackEntry entry = decide(review, session);
      EntryText.show(entry, format, console);
      console.tell(EntryText.outcome(entry));
    }
  }

  @Command(
      name = "approve",
      description = "Let an entry serve those who may see all that its author could.")
  static class Approve extends Decide {
    @Option(
        names = "--everyone",
        description =
            "Let it serve everyone: you vouch that it holds nothing from restricted rows.")
    private boolean everyone;

    Approve(Console console) {
      super(console);
    }

    final Audience audience() {
      return everyone ? Audience.EVERYONE : Audience.PEERS;
    }

    @Override
    FeedbackEntry decide(Review review, Supplier<Session> session) {
      return review.approve(id, revision, audience());
    }
  }

  @Command(name = "edit", description = "Approve an entry with another question, SQL or term.")
  static final class Edit extends Approve {
    @Mixin private LessonOptions lesson = new LessonOptions();

    Edit(Console console) {
      super(console);
    }

    @Override
    FeedbackEntry decide(Review review, Supplier<Session> session) {
      return review.edit(id, revision, audience(), lesson.edit(review.entry(id)), session.get());
    }
  }

  @Command(name = "reject", description = "Stop an entry from serving anybody.")
  static final class Reject extends Decide {
    @Option(names = "--note", paramLabel = "TEXT", description = "For its author.")
    private String note = "";

    Reject(Console console) {
      super(console);
    }

    @Override
    FeedbackEntry decide(Review review, Supplier<Session> session) {
      return review.reject(id, revision, note);
    }
  }
}
