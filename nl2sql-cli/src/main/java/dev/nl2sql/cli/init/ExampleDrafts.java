package dev.nl2sql.cli.init;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.sql.CheckResult;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.UserView;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Drafts the missing half of examples: questions for SQL, or SQL for questions. */
final class ExampleDrafts {
  private static final String INSTRUCTIONS =
      """
      Write the question that a business user would ask to get this query's result. Keep its \
      filters, grouping, order and limit, and use everyday words, not SQL or column names.
      Reply with one JSON object: {"question": "<the question>"}
      """;

  private record Pair(String question, String sql) {}

  private final Drafter drafter;
  private final Folder folder;
  private final UserView view;
  private final SchemaText schema;

  /** Asks nothing yet. */
  ExampleDrafts(Drafter drafter, Folder folder) {
    this.drafter = drafter;
    this.folder = folder;
    this.view = drafter.view();
    this.schema = new SchemaText(view.catalog());
  }

  /** Drafts a question for each distinct query that passes the guard. */
  void writeQuestionsFor(Inputs log) {
    Set<String> seen = new HashSet<>();
    write(
        "drafts/questions-for-",
        log,
        entry ->
            checked(entry)
                .filter(query -> seen.add(query.fingerprint()))
                .flatMap(query -> question(entry, query)));
  }

  /** Drafts SQL for each question. */
  void writeSqlFor(Inputs questions) {
    write(
        "drafts/sql-for-",
        questions,
        entry ->
            drafter
                .generate("the SQL for " + entry.location(), entry.text())
                .map(sql -> new Pair(entry.text(), sql)));
  }

  private void write(
      String prefix, Inputs inputs, Function<Inputs.Entry, Optional<Pair>> drafting) {
    folder.create(
        prefix + Folder.fileName(inputs.name(), /* caseMatters= */ true),
        () -> {
          Yaml yaml = Yaml.draft(1).key(0, "examples");
          boolean any = false;
          for (Inputs.Entry entry : inputs.entries()) {
            Optional<Pair> drafted = drafting.apply(entry);
            drafted.ifPresent(
                pair ->
                    yaml.line(1, "- question: " + Yaml.scalar(pair.question()))
                        .text(2, "sql", pair.sql())
                        .line(2, "native: true"));
            any |= drafted.isPresent();
          }
          return any ? Optional.of(yaml.toString()) : Optional.empty();
        });
  }

  private Optional<ResolvedQuery> checked(Inputs.Entry entry) {
    CheckResult result = view.check(entry.text());
    result.violations().stream()
        .findFirst()
        .ifPresent(
            violation -> drafter.tell("Skipped " + entry.location().describe(violation.message())));
    return result.query();
  }

  private Optional<Pair> question(Inputs.Entry entry, ResolvedQuery query) {
    String item = "the question for " + entry.location();
    String tables =
        query.tables().stream()
            .flatMap(name -> view.catalog().table(name).stream())
            .map(table -> describe(table, query) + "\n\n")
            .collect(joining());
    Optional<String> question =
        drafter
            .ask(
                item,
                INSTRUCTIONS,
                tables + "Query:\n" + entry.text(),
                new ReplySchema().text("question"))
            .map(reply -> Drafter.text(reply.path("question")));
    if (question.filter(String::isEmpty).isPresent()) {
      drafter.lose(item, "the reply had no question.");
      return Optional.empty();
    }
    return question.map(text -> new Pair(text, entry.text()));
  }

  private String describe(Table table, ResolvedQuery query) {
    return schema.describe(
        table,
        table.columns().stream()
            .filter(column -> query.columns().contains(new ColumnName(table.name(), column.name())))
            .toList());
  }
}
