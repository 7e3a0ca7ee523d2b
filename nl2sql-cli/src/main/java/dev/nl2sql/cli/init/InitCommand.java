package dev.nl2sql.cli.init;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Problem;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.ExitStatus;
import dev.nl2sql.cli.console.Progress;
import dev.nl2sql.cli.session.DatabaseOption;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Table;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code nl2sql init}. */
@Command(
    name = "init",
    description = "Write a starting folder of knowledge. Never overwrites a file.",
    footer = {"", "Example: nl2sql init knowledge --db shop.db"})
public final class InitCommand implements Callable<Integer> {
  public enum Draft {
    DESCRIPTIONS,
    CONCEPTS
  }

  private final Console console;

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "Where to write. Default: knowledge.")
  private Path path = Path.of("knowledge");

  @Mixin private DatabaseOption database = new DatabaseOption();

  @Option(
      names = "--tables",
      split = ",",
      paramLabel = "PATTERN",
      description = "Only these tables; * stands for any text. Default: all.")
  private List<String> patterns = List.of();

  @Option(
      names = "--draft",
      split = ",",
      paramLabel = "WHAT",
      description = "Have the model draft descriptions, concepts or both.")
  private Set<Draft> drafts = EnumSet.noneOf(Draft.class);

  @Option(
      names = "--sql-log",
      paramLabel = "FILE",
      description = "Have the model draft a question for each query in this file.")
  private @Nullable Path sqlLog;

  @Option(
      names = "--questions",
      paramLabel = "FILE",
      description = "Have the model draft SQL for each line of this file.")
  private @Nullable Path questions;

  @Option(
      names = "--language",
      paramLabel = "NAME",
      description = "The language of drafts. Default: English.")
  private String language = "English";

  @Option(
      names = "--show-prompts",
      description = "Write each prompt and model reply to standard error.")
  private boolean showPrompts;

  public InitCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Optional<Inputs> log = Optional.ofNullable(sqlLog).map(Inputs::statements);
    Optional<Inputs> asked = Optional.ofNullable(questions).map(Inputs::lines);
    Folder folder = new Folder(path);
    Knowledge known = folder.knowledge();
    Progress progress = new Progress(console, showPrompts);
    Nl2SqlBuilder builder =
        Nl2Sql.builder()
            .jdbcUrl(database.url(console))
            .environment(console.environment())
            .clock(console.clock())
            .effort(Effort.FAST)
            .listener(progress);
    // Only writing SQL needs stored values and what the folder already says.
    try (Nl2Sql nl2sql =
        builder
            .sampleValues(asked.isPresent())
            .knowledge(asked.isPresent() ? known : Knowledge.empty())
            .build()) {
      if ((!drafts.isEmpty() || log.isPresent() || asked.isPresent()) && nl2sql.model().isEmpty()) {
        throw new ConfigurationException(
            "Drafting needs a model; set NL2SQL_MODEL and your provider's key.");
      }
      Catalog catalog = nl2sql.view().catalog();
      List<Table> tables = chosen(catalog);
      new StartingFiles(folder, catalog).write(tables, known);
      Drafter drafter =
          new Drafter(
              nl2sql,
              language,
              message -> {
                progress.erase();
                console.tell(message);
              });
      if (drafts.contains(Draft.DESCRIPTIONS)) {
        new DescriptionDrafts(drafter, folder).write(tables);
      }
      if (drafts.contains(Draft.CONCEPTS)) {
        new ConceptDrafts(drafter, folder).write(tables);
      }
      log.ifPresent(new ExampleDrafts(drafter, folder)::writeQuestionsFor);
      asked.ifPresent(new ExampleDrafts(drafter, folder)::writeSqlFor);
      progress.erase();
      console.tell(folder.summary());
      Optional<Problem> failure = drafter.failure();
      failure.ifPresent(problem -> console.tell("Drafting stopped: " + problem.detail()));
      return failure
          .map(ExitStatus::of)
          .orElse(drafter.lostAny() ? ExitStatus.NOT_ANSWERED : ExitStatus.OK);
    }
  }

  private List<Table> chosen(Catalog catalog) {
    for (String pattern : patterns) {
      if (catalog.tables().stream().noneMatch(table -> matches(pattern, table))) {
        throw new ConfigurationException("--tables: no table matches '" + pattern + "'.");
      }
    }
    return catalog.tables().stream()
        .filter(
            table ->
                patterns.isEmpty()
                    || patterns.stream().anyMatch(pattern -> matches(pattern, table)))
        .toList();
  }

  private static boolean matches(String pattern, Table table) {
    Pattern regex =
        Pattern.compile(
            Pattern.quote(pattern.strip()).replace("*", "\\E.*\\Q"), Pattern.CASE_INSENSITIVE);
    return regex.matcher(table.name().name()).matches()
        || regex.matcher(table.name().toString()).matches();
  }
}
