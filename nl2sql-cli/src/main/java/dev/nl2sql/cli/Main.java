package dev.nl2sql.cli;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Effort;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.analysis.Sensitivity;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.cli.analyze.AnalyzeCommand;
import dev.nl2sql.cli.analyze.DrillDownAnalysis;
import dev.nl2sql.cli.analyze.TimeOptions;
import dev.nl2sql.cli.chat.ChatCommand;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.ExitStatus;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Version;
import dev.nl2sql.cli.eval.EvalCommand;
import dev.nl2sql.cli.eval.EvalSource;
import dev.nl2sql.cli.feedback.ReviewCommand;
import dev.nl2sql.cli.init.InitCommand;
import dev.nl2sql.cli.mcp.McpCommand;
import dev.nl2sql.cli.query.AskCommand;
import dev.nl2sql.cli.query.SqlCommand;
import dev.nl2sql.cli.query.TablesCommand;
import dev.nl2sql.cli.sheet.Conventions;
import dev.nl2sql.eval.ScoringRule;
import dev.nl2sql.feedback.FeedbackException;
import dev.nl2sql.privacy.Privacy;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code nl2sql} command. */
@Command(
    name = "nl2sql",
    description = "Answers questions about a relational database, in English or Chinese.",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class Main {
  /** Starts with a dash but cannot be an option, as SQL that opens with a comment does. */
  private static final Pattern DASHED_TEXT = Pattern.compile("-[^=\\s]*\\s");

  /** The enums that options take, by their names in lower case. */
  private static final List<Class<?>> CHOICES =
      List.of(
          Format.class,
          ScoringRule.class,
          Effort.class,
          Privacy.class,
          EvalSource.Changed.class,
          InitCommand.Draft.class,
          GenerationMode.class,
          Conventions.DecimalMark.class,
          Conventions.DateOrder.class,
          TimeOptions.Step.class,
          TimeSeries.Repeats.class,
          TimeSeries.Gaps.class,
          Sensitivity.class,
          DrillDownAnalysis.Method.class);

  private static final String FOOTER =
      """
      %nEach command has --help. Without --db, they use a sample shop, and most need no model:
        nl2sql ask "Top 5 products by revenue last month"
      Exit status: 0 answered, 1 any other outcome, 2 wrong usage or set-up.""";

  private Main() {}

  /** Runs one command and exits with its status. */
  public static void main(String[] args) {
    // Results have their own way to standard output. What a driver prints must not get among them.
    System.setOut(System.err);
    System.exit(run(Console.system(), args));
  }

  static int run(Console console, String... args) {
    CommandLine commandLine = new CommandLine(new Main());
    commands(console, List.of(args)).forEach(command -> commandLine.addSubcommand(command.get()));
    commandLine
        .setOut(console.out())
        .setErr(console.err())
        .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
        .setExpandAtFiles(false)
        .registerConverter(BigDecimal.class, Main::decimal)
        .setParameterExceptionHandler((e, unused) -> explainUsage(console, e))
        .setExecutionExceptionHandler((e, command, parsed) -> explainFailure(console, e));
    // Set last, so that the commands do not inherit it.
    commandLine.getCommandSpec().usageMessage().footer(FOOTER);
    CHOICES.forEach(choices -> offer(commandLine, choices));
    if (args.length == 0) {
      commandLine.usage(console.err(), Ansi.OFF);
      return ExitStatus.SET_UP;
    }
    int status = commandLine.execute(withDashedTextLast(args));
    if (console.out().checkError()) {
      console.tell("Standard output could not be written, so the result is incomplete.");
      return Math.max(status, ExitStatus.NOT_ANSWERED);
    }
    return status;
  }

  /**
   * The command that is to run, or else all: reading their options is much of the start-up time.
   */
  private static Collection<Supplier<Object>> commands(Console console, List<String> args) {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("ask", () -> new AskCommand(console));
    commands.put("sql", () -> new SqlCommand(console));
    commands.put("tables", () -> new TablesCommand(console));
    commands.put("chat", () -> new ChatCommand(console));
    commands.put("init", () -> new InitCommand(console));
    commands.put("eval", () -> new EvalCommand(console));
    commands.put("analyze", () -> AnalyzeCommand.group(console, args));
    commands.put("feedback", () -> ReviewCommand.feedback(console));
    commands.put("mcp", () -> new McpCommand(console));
    Supplier<Object> named = args.isEmpty() ? null : commands.get(args.get(0));
    return named == null ? commands.values() : List.of(named);
  }

  private static String[] withDashedTextLast(String[] args) {
    List<String> arranged = new ArrayList<>(List.of(args));
    List<String> texts = arranged.stream().filter(a -> DASHED_TEXT.matcher(a).lookingAt()).toList();
    if (!texts.isEmpty() && !arranged.contains("--")) {
      arranged.removeAll(texts);
      arranged.add("--");
      arranged.addAll(texts);
    }
    return arranged.toArray(String[]::new);
  }

  private static BigDecimal decimal(String text) {
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException e) {
      throw new TypeConversionException("'" + text + "' is not a number");
    }
  }

  private static <E> void offer(CommandLine commandLine, Class<E> type) {
    commandLine.registerConverter(type, text -> choose(type.getEnumConstants(), text));
  }

  private static <E> E choose(E[] choices, String text) {
    List<String> names =
        Stream.of(choices)
            .map(choice -> ((Enum<?>) choice).name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .toList();
    int index = names.indexOf(text.toLowerCase(Locale.ROOT));
    if (index < 0) {
      int last = names.size() - 1;
      throw new TypeConversionException(
          "'"
              + text
              + "' is not "
              + String.join(", ", names.subList(0, last))
              + " or "
              + names.get(last));
    }
    return choices[index];
  }

  private static int explainUsage(Console console, ParameterException e) {
    CommandLine command = e.getCommandLine();
    String advice = "see '" + command.getCommandSpec().qualifiedName() + " --help'.";
    if (e instanceof UnmatchedArgumentException unmatched) {
      if (!unmatched.isUnknownOption() && command.getSubcommands().isEmpty()) {
        advice = "put a question or SQL in quotes.";
      } else if (!unmatched.getSuggestions().isEmpty()) {
        advice = "did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
      }
    }
    console.tell(e.getMessage() + "; " + advice);
    return ExitStatus.SET_UP;
  }

  private static int explainFailure(Console console, Exception e) {
    if (e instanceof FeedbackException refused) {
      boolean conflict = refused.kind() == FeedbackException.Kind.CONFLICT;
      console.tell(refused.getMessage() + (conflict ? " Name it with --revision N." : ""));
      return ExitStatus.of(refused);
    }
    boolean expected = e instanceof ConfigurationException;
    console.tell(
        expected
            ? String.valueOf(e.getMessage())
            : "Unexpected failure (set NL2SQL_DEBUG=1 for its stack trace): " + e);
    if (console.environment().containsKey("NL2SQL_DEBUG")) {
      e.printStackTrace(console.err());
      console.err().flush();
    }
    return expected ? ExitStatus.SET_UP : ExitStatus.NOT_ANSWERED;
  }
}
