package dev.nl2sql.internal.prompt;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Attempt;
import dev.nl2sql.Conversation;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Question;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.generation.Prompt;
import dev.nl2sql.generation.Strategy;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.intent.IntentRequest;
import dev.nl2sql.model.Message;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.stage.Evidence;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.validation.VerificationRequest;
import dev.nl2sql.view.UserView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Applications' templates rely on the variables that the manual lists. */
class TemplateVariablesTest {
  private static final Path PAGE = Path.of("../docs/reference/prompts.md");

  @ParameterizedTest
  @EnumSource(Prompt.class)
  void theManualListsExactlyWhatATemplateMayUse(Prompt prompt) throws IOException {
    Map<String, String> allowed = new TreeMap<>();
    TemplateVariables.samples(prompt).get(0).forEach((name, v) -> allowed.put(name, kindOf(v)));

    assertThat(Files.readString(PAGE)).contains("\n| " + quoted(prompt) + " | ");
    assertThat(documented(prompt)).isEqualTo(allowed);
  }

  /** Rendering is strict, so a variable that a real call does not supply throws. */
  @Test
  void realCallsSupplyEveryDocumentedVariable() throws IOException {
    Map<Prompt, String> sources = new EnumMap<>(Prompt.class);
    for (Prompt prompt : Prompt.values()) {
      StringBuilder source = new StringBuilder("<" + prompt + ">");
      documented(prompt).forEach((name, kind) -> source.append(use(name, kind)));
      sources.put(prompt, source.toString());
    }

    String sent =
        everyMessage(new Prompts(new Templates(sources), "SQLite", List.of(), true, false));

    assertThat(Prompt.values()).allSatisfy(prompt -> assertThat(sent).contains("<" + prompt + ">"));
    assertThat(sent).contains("[history.asked]", "[problems.advice]", "[shapes.sql]");
  }

  private static String use(String name, String kind) {
    if (!kind.startsWith("list of ")) {
      return "{{ " + name + " }}";
    }
    return fields(kind).stream()
        .map(field -> "[%s.%s]{{ one.%s }}".formatted(name, field, field))
        .collect(joining("", "{% for one in " + name + " %}", "{% endfor %}"));
  }

  private static String everyMessage(Prompts prompts) {
    Table orders =
        Table.builder(TableName.of("orders"))
            .column("id", "INT")
            .column("status", "TEXT")
            .column("amount", "DECIMAL")
            .primaryKey(List.of("id"))
            .build();
    UserView view =
        UserView.builder(SqlGuard.builder(Dialect.sqlite(), Catalog.of(List.of(orders))).build())
            .build();
    Question question = Question.of("How many orders?");
    Inquiry first = Inquiry.of(question, view, ZonedDateTime.parse("2025-03-01T10:00Z"));
    Inquiry next =
        first.withQuestion(question.after(Conversation.empty().plus(Conversation.Turn.of("Hi"))));
    Intent intent = Intent.of(question.text());
    Evidence evidence = Evidence.ofWholeSchema(List.of(orders));
    Attempt failed =
        Attempt.of("SELECT", List.of(Problem.of(ProblemCode.SYNTAX_ERROR, "It ends.")));
    VerificationRequest judged =
        VerificationRequest.of(
            first,
            intent,
            evidence,
            view.check("SELECT count(*) FROM orders").query().orElseThrow(),
            QueryResult.of(List.of(ResultColumn.of("n", "INT")), List.of(List.of(4L))));
    LinkingPrompts linking = prompts.linking(first, intent, evidence);

    List<Message> all = new ArrayList<>(prompts.intent(IntentRequest.of(first, evidence)));
    all.addAll(
        prompts.generation(
            GenerationRequest.of(first, intent, evidence, List.of()), Strategy.PLAN_FIRST));
    all.addAll(
        prompts.generation(
            GenerationRequest.of(next, intent, evidence, List.of(failed)), Strategy.DECOMPOSED));
    all.addAll(prompts.verification(judged));
    all.addAll(prompts.review(judged));
    all.addAll(linking.step(LinkingPrompts.Step.TABLES, "", List.of("orders"), List.of()));
    all.add(linking.retry(List.of("ordres")));
    return all.stream().map(Message::text).collect(joining("\n"));
  }

  /** The kind of each variable that the manual gives a template. */
  private static Map<String, String> documented(Prompt prompt) throws IOException {
    Map<String, String> kinds = new TreeMap<>();
    String heading = "";
    for (String line : Files.readAllLines(PAGE)) {
      if (line.startsWith("#")) {
        heading = line;
      } else if (heading.startsWith("### ") && line.startsWith("| `")) {
        String[] cells = line.split("\\s*\\|\\s*", -1);
        boolean applies =
            switch (heading) {
              case "### Every template" -> true;
              case "### Some templates" -> cells[4].contains(quoted(prompt));
              default -> !prompt.name().endsWith("SYSTEM");
            };
        if (applies) {
          String kind = cells[2].startsWith("list of ") ? listOf(fields(cells[2])) : cells[2];
          assertThat(kinds.put(cells[1].replace("`", ""), kind)).isNull();
        }
      }
    }
    return kinds;
  }

  private static String quoted(Prompt prompt) {
    return "`" + prompt.fileName().replace(".peb", "") + "`";
  }

  private static String kindOf(Object value) {
    if (value instanceof List<?> list) {
      return list.get(0) instanceof Map<?, ?> item
          ? listOf(item.keySet().stream().map(String::valueOf).toList())
          : "list";
    }
    return value instanceof Boolean ? "flag" : "text";
  }

  private static String listOf(List<String> fields) {
    return "list of " + String.join(", ", new TreeSet<>(fields));
  }

  private static List<String> fields(String kind) {
    return List.of(kind.substring("list of ".length()).split(", ", -1));
  }
}
