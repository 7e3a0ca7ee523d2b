package dev.nl2sql.cli.query;

import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.Session;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Reply;
import dev.nl2sql.cli.option.Ranges;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "tables",
    description = "List the tables that retrieval would offer, best first. Calls no chat model.")
public final class TablesCommand extends TaskCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "QUESTION",
      description = "In English or Chinese; - reads it from standard input.")
  private @Nullable String question;

  @Option(
      names = "--top",
      paramLabel = "K",
      description = "The most tables to list. Default: ${DEFAULT-VALUE}.")
  private int top = 10;

  public TablesCommand(Console console) {
    super(console);
  }

  @Override
  public String field() {
    return "question";
  }

  @Override
  @Nullable String argument() {
    return question;
  }

  @Override
  Consumer<Nl2SqlBuilder> settings(Console console) {
    Ranges.positive("--top", top);
    return builder -> {};
  }

  @Override
  public Reply reply(Session session, String text) {
    if (text.isBlank() || text.length() > Question.MAX_LENGTH) {
      return failure(
          Problem.of(
              ProblemCode.INVALID_QUESTION,
              "The question has "
                  + text.strip().length()
                  + " characters; ask one of 1 to "
                  + Question.MAX_LENGTH
                  + "."));
    }
    return new TablesReply(session.tables(text, top), Optional.empty());
  }

  @Override
  public Reply failure(Problem problem) {
    return new TablesReply(List.of(), Optional.of(problem));
  }
}
