package dev.nl2sql.cli.query;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Session;
import dev.nl2sql.cli.answer.AnswerReply;
import dev.nl2sql.cli.answer.ChartOptions;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Reply;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Run your own SQL through the guard and the policy.")
public final class SqlCommand extends TaskCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "SQL",
      description = "One SELECT; - reads it from standard input.")
  private @Nullable String sql;

  @Option(names = "--check", description = "Run the static checks alone: no dry run, no execution.")
  private boolean check;

  @Mixin private ChartOptions chart = new ChartOptions();

  public SqlCommand(Console console) {
    super(console);
  }

  @Override
  public String field() {
    return "sql";
  }

  @Override
  @Nullable String argument() {
    return sql;
  }

  @Override
  Consumer<Nl2SqlBuilder> settings(Console console) {
    chart.check(runsOnce() && !check, false);
    // No model is needed, so none is set up, and a faulty setting for one does no harm.
    return builder -> builder.environment(Map.of());
  }

  @Override
  void illustrate(Answer answer, String text, Session session, Format format) {
    chart.show(answer, "", session, format, console);
  }

  @Override
  public Reply reply(Session session, String text) {
    return new AnswerReply(check ? session.check(text) : session.run(text), false);
  }
}
