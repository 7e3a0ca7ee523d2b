package dev.nl2sql.cli.query;

import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Problem;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.cli.answer.AnswerReply;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.ExitStatus;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Progress;
import dev.nl2sql.cli.console.Reply;
import dev.nl2sql.cli.session.Sessions;
import dev.nl2sql.cli.session.SharedOptions;
import dev.nl2sql.cli.text.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that does its task once for its argument, or for each line of a batch. */
abstract class TaskCommand implements Task, Callable<Integer> {
  private static final String STANDARD_INPUT = "-";

  final Console console;

  @Mixin private SharedOptions options = new SharedOptions();

  @Option(
      names = "--batch",
      paramLabel = "FILE",
      description = "Read JSON Lines (- for standard input) and write one JSON line for each.")
  private @Nullable Path batch;

  TaskCommand(Console console) {
    this.console = console;
  }

  abstract @Nullable String argument();

  /** Checks the command's own options, and returns what they add to an instance. */
  abstract Consumer<Nl2SqlBuilder> settings(Console console);

  /** Who the task is done for, given who the shared options name. */
  User user(User asker) {
    return asker;
  }

  /** Whether there is one reply, as opposed to a batch of them. */
  final boolean runsOnce() {
    return batch == null;
  }

  /** Shows more of a lone reply, once it is printed. */
  void illustrate(Answer answer, String text, Session session, Format format) {}

  /** Whether the task is slow enough for its stages to be worth reporting. */
  boolean reportsStages() {
    return false;
  }

  @Override
  public Reply failure(Problem problem) {
    return new AnswerReply(Answer.builder(Answer.Status.FAILED).problem(problem).build(), false);
  }

  @Override
  public final Integer call() throws IOException {
    Progress progress = options.progress(console);
    try (Sessions sessions =
        options.sessions(console, progress, user(options.user()), settings(console))) {
      return batch == null ? runOnce(sessions, progress) : runBatch(batch, sessions, progress);
    }
  }

  private int runOnce(Sessions sessions, Progress progress) throws IOException {
    String text = text();
    Session session = sessions.byDefault();
    Reply reply =
        sessions.closingOnExit(
            () ->
                reportsStages()
                    ? progress.during(() -> reply(session, text))
                    : reply(session, text));
    reply.print(options.format(Format.TABLE), console);
    if (reply instanceof AnswerReply answered) {
      illustrate(answered.answer(), text, session, options.format(Format.TABLE));
    }
    return ExitStatus.of(reply);
  }

  private int runBatch(Path file, Sessions sessions, Progress progress) {
    if (argument() != null) {
      throw new ConfigurationException("Give either the " + noun() + " or --batch, not both.");
    }
    if (options.format(Format.JSON) != Format.JSON) {
      throw new ConfigurationException("--batch always writes JSON Lines; leave out --format.");
    }
    try (InputStream in = open(file)) {
      if (options.namesDatabase()) {
        // A wrong --db is one fault of the set-up, not one of every line.
        sessions.byDefault();
      }
      return new Batch(this, sessions, console, progress).run(new Lines(in));
    } catch (IOException e) {
      throw new ConfigurationException(
          "The batch file " + file + " cannot be read; check its permissions.", e);
    }
  }

  private InputStream open(Path file) throws IOException {
    if (file.toString().equals(STANDARD_INPUT)) {
      return console.in();
    }
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new ConfigurationException(
          "There is no file "
              + file
              + "; give --batch a JSON Lines file, or - for standard input.");
    }
    return Files.newInputStream(file);
  }

  private String text() throws IOException {
    String text = STANDARD_INPUT.equals(argument()) ? readStandardInput() : argument();
    if (text == null || text.isBlank()) {
      throw new ConfigurationException(
          "The "
              + noun()
              + (text == null ? " is missing" : " is blank")
              + "; give it in quotes after the command, or use --batch FILE.");
    }
    return text;
  }

  private String readStandardInput() throws IOException {
    Lines lines = new Lines(console.in());
    StringJoiner text = new StringJoiner("\n");
    for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
      if (!line.fault().isEmpty()) {
        throw new ConfigurationException("Line " + line.number() + " " + line.fault());
      }
      if (text.add(line.text()).length() > Lines.MAX_LENGTH) {
        throw new ConfigurationException("The " + noun() + " is far too long; shorten it.");
      }
    }
    return text.toString();
  }

  private String noun() {
    return field().equals("sql") ? "SQL" : field();
  }
}
