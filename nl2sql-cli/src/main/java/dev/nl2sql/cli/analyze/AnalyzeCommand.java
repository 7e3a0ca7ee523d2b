package dev.nl2sql.cli.analyze;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Session;
import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.assistant.chart.HtmlPage;
import dev.nl2sql.cli.answer.AnswerReply;
import dev.nl2sql.cli.answer.HtmlOption;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.ExitStatus;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Progress;
import dev.nl2sql.cli.console.Reply;
import dev.nl2sql.cli.session.ModelOptions;
import dev.nl2sql.cli.session.Sessions;
import dev.nl2sql.cli.session.SharedOptions;
import dev.nl2sql.cli.sheet.Conventions;
import dev.nl2sql.cli.sheet.CsvSheet;
import dev.nl2sql.cli.sheet.Sheet;
import dev.nl2sql.cli.text.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Gets the rows for an analysis from a file or a query, and prints what it finds. */
@Command
public final class AnalyzeCommand implements Callable<Integer> {
  private static final int DEFAULT_MAX_ROWS = 100_000;

  @Command(
      name = "analyze",
      description = "Forecast, find anomalies and explain changes, in a CSV file or a query.",
      footer = {"", "Example: nl2sql analyze forecast sales.csv --horizon 14"})
  private static final class Group {}

  private final Console console;

  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A CSV file; - reads standard input.")
  private @Nullable Path file;

  @Mixin private final Analysis analysis;

  @Option(names = "--sql", paramLabel = "SQL", description = "Analyse this query's rows instead.")
  private @Nullable String sql;

  @Option(
      names = "--question",
      paramLabel = "TEXT",
      description = "Analyse the rows that answer this question instead.")
  private @Nullable String question;

  @Mixin private HtmlOption html = new HtmlOption();
  @Mixin private FileOptions fileOptions = new FileOptions();

  @Mixin(name = "query")
  private SharedOptions options = new SharedOptions(DEFAULT_MAX_ROWS);

  @Mixin(name = "model")
  private ModelOptions model = new ModelOptions();

  private AnalyzeCommand(Console console, Analysis analysis) {
    this.console = console;
    this.analysis = analysis;
  }

  /**
   * Returns {@code analyze}, with only the kind of analysis that the arguments name if they name
   * one, since each has many options to read.
   */
  public static CommandLine group(Console console, List<String> args) {
    List<Analysis> named =
        Analysis.all().stream()
            .filter(kind -> Collections.indexOfSubList(args, List.of("analyze", nameOf(kind))) == 0)
            .toList();
    CommandLine group = new CommandLine(new Group());
    if (args.contains("analyze")) {
      (named.isEmpty() ? Analysis.all() : named)
          .forEach(kind -> group.addSubcommand(new AnalyzeCommand(console, kind)));
    }
    return group;
  }

  private static String nameOf(Analysis kind) {
    return Objects.requireNonNull(kind.getClass().getAnnotation(Command.class)).name();
  }

  @Override
  public Integer call() throws IOException {
    if (Stream.of(file, sql, question).filter(Objects::nonNull).count() != 1) {
      throw new ConfigurationException(
          "Give one source of rows: a CSV file (- for standard input), --sql or --question.");
    }
    Conventions conventions = fileOptions.conventions();
    html.check();
    if (file != null) {
      refuseQueryOptions();
      return analyse(
          file.toString().equals("-")
              ? CsvSheet.read(console.in(), conventions)
              : CsvSheet.read(file, conventions),
          null);
    }
    Answer answer = query();
    QueryResult result = answer.result().orElse(null);
    if (result == null) {
      Reply reply = new AnswerReply(answer, question != null);
      reply.print(format(), console);
      return ExitStatus.of(reply);
    }
    if (question != null && format() != Format.JSON) {
      answer.sql().ifPresent(written -> console.tell(written.strip() + "\n"));
    }
    if (result.isTruncated()) {
      return fail(
          "truncated",
          "The result was cut off after %s rows, and a part of it would mislead. Sum it up in the query, or raise --max-rows."
              .formatted(result.rows().size()));
    }
    if (result.rows().isEmpty()) {
      return fail("too_short", "The query gave no rows.");
    }
    Sheet sheet = Sheet.of(result, conventions);
    answer.reasons().caveats().forEach(sheet::note);
    answer.warnings().forEach(warning -> sheet.note(warning.message()));
    return analyse(sheet, answer.sql().orElse(null));
  }

  /** A policy that was given and not applied would pass for one that was. */
  private void refuseQueryOptions() {
    CommandSpec command = Objects.requireNonNull(spec);
    Stream.of("query", "model")
        .map(command.mixins()::get)
        .flatMap(mixin -> Objects.requireNonNull(mixin).options().stream())
        .map(option -> option.longestName())
        .filter(name -> !name.equals("--format"))
        .filter(command.commandLine().getParseResult()::hasMatchedOption)
        .findFirst()
        .ifPresent(
            name -> {
              throw new ConfigurationException(
                  name + " is for --sql and --question; leave it out for a file.");
            });
  }

  private Answer query() {
    String text = Objects.requireNonNullElse(sql, question);
    if (text.isBlank()) {
      throw new ConfigurationException((sql != null ? "--sql" : "--question") + " is blank.");
    }
    Progress progress = options.progress(console);
    try (Sessions sessions =
        options.sessions(
            console,
            progress,
            sql != null ? builder -> builder.environment(Map.of()) : model.settings(console))) {
      Session session = sessions.byDefault();
      return sessions.closingOnExit(
          () ->
              sql != null
                  ? session.run(text)
                  : progress.during(() -> session.ask(model.question(text))));
    }
  }

  private int analyse(Sheet sheet, @Nullable String query) {
    Report report;
    try {
      report = analysis.of(sheet, LocalDateTime.now(console.clock()));
    } catch (AnalysisException e) {
      sheet.notes().forEach(this::tell);
      return fail(e.reason().name().toLowerCase(Locale.ROOT), String.valueOf(e.getMessage()));
    }
    print(report, sheet.notes(), query);
    if (html.isGiven()) {
      HtmlPage.Builder page = report.page().caveats(sheet.notes());
      html.write((query == null ? page : page.sql(query)).build(), console);
    }
    return ExitStatus.OK;
  }

  private void print(Report report, List<String> notes, @Nullable String query) {
    if (format() == Format.JSON) {
      ObjectNode json = JsonNodeFactory.instance.objectNode().put("status", "answered");
      json.put("finding", report.finding()).setAll(report.json());
      notes.forEach(json.putArray("notes")::add);
      console.printJson((query == null ? json : json.put("sql", query)).toString());
    } else {
      if (format() == Format.CSV) {
        Format.CSV.writeRows(report.rows(), console);
        console.tell(Printable.line(report.finding()));
      } else {
        report.write(console.out());
      }
      if (!notes.isEmpty()) {
        console.tell("");
      }
      notes.forEach(this::tell);
    }
  }

  private void tell(String note) {
    console.tell("Note: " + Printable.line(note));
  }

  private int fail(String code, String message) {
    if (format() == Format.JSON) {
      ObjectNode json = JsonNodeFactory.instance.objectNode().put("status", "failed");
      json.putObject("problem").put("code", code).put("message", message).put("detail", message);
      console.printJson(json.toString());
    }
    console.tell(message);
    return ExitStatus.NOT_ANSWERED;
  }

  private Format format() {
    return options.format(Format.TABLE);
  }
}
