package dev.nl2sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.internal.datasets.DatasetSections;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Concept;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Join;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableChoice;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.RequiredFilter;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.TableRule;
import dev.nl2sql.view.Clearance;
import dev.nl2sql.view.UserView;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Period;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What applications have stored must stay readable, so a sample may gain fields and lose none. */
class StoredFormatsTest {
  private static final Path V1 = Path.of("src/test/resources/formats/v1");
  private static final User ANA =
      User.named("ana").withRole("sales").withTenant(7).withAttribute("region", "east");

  @TempDir Path folder;

  @Test
  void theKnowledgeFileMeansWhatTheBuildersSay() {
    Knowledge read = Knowledge.load(V1.resolve("knowledge.yaml"));

    assertThat(read)
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*location", "sections")
        .isEqualTo(knowledgeInCode());
    assertThat(((DatasetSections) read).sections())
        .flatExtracting(section -> section.entries().keySet())
        .containsExactly("sales");
  }

  private static Knowledge knowledgeInCode() {
    ColumnNotes status =
        ColumnNotes.builder("status")
            .meaning("Where the order stands.")
            .aliases("state")
            .role(ColumnNotes.Role.DIMENSION)
            .value("P", "paid")
            .value("X", "void")
            .valueNotes("Set by the warehouse.")
            .sameAs("returns.status")
            .notToBeConfusedWith("customers.status")
            .sensitive(true)
            .build();
    return Knowledge.builder()
        .businessOverview("We sell tea.")
        .warehouseOverview("Money is in euros.")
        .term(
            Term.builder("GMV")
                .definition("The value of orders before refunds.")
                .synonyms("turnover", "成交额")
                .alwaysOn(true)
                .tables("customers")
                .columns("orders.amount")
                .draft(true)
                .build())
        .term(Term.builder("churn").definition("No order for 90 days.").build())
        .table(
            TableNotes.builder("orders")
                .purpose("Every order.")
                .aliases("sales")
                .useWhen("Single orders matter.")
                .avoidWhen("Totals by year; Forecasts")
                .kind(TableNotes.Kind.FACT)
                .layer("detail")
                .grain("one order")
                .cost(2.5)
                .retention(Period.ofMonths(13))
                .rules("Leave out tests.")
                .requiredFilters("placed")
                .requiredConditions("status <> 'X'")
                .draft(true)
                .column(status)
                .build())
        .join(
            Join.of(
                List.of("orders.customer_id", "orders.region"),
                List.of("customers.id", "customers.region")))
        .example(Example.of("How many orders?", "SELECT count(*) FROM orders").asNative().asDraft())
        .tableChoice(TableChoice.of("What came back?", "returns", "orders"))
        .concept(
            Concept.builder("Customer")
                .description("Someone who buys.")
                .aliases("客户")
                .tables("customers")
                .columns("customers.id")
                .relation("places", "Order")
                .draft(true)
                .build())
        .concept(Concept.builder("Order").description("What is bought at one time.").build())
        .build();
  }

  @Test
  void thePolicyFileMeansWhatTheBuildersSay() {
    AccessPolicy policy = AccessPolicy.load(V1.resolve("policy.yaml"));

    assertThat(policy.permissionsFor(ANA.withRole("audit")))
        .isEqualTo(
            Permissions.builder()
                .require(
                    RequiredFilter.on(List.of("*"), "tenant_id = :tenant")
                        .except(List.of("products")))
                .role(
                    "sales",
                    List.of(
                        TableRule.allow("orders").withFilter("region = :region"),
                        TableRule.allow("customers").hiding("notes").masking("phone", "'***'"),
                        TableRule.allow("products")))
                .role("audit", List.of(TableRule.allow("log_*")))
                .attributes(ANA.attributes())
                .build());
  }

  @ParameterizedTest
  @CsvSource({
    "knowledge.yaml, knowledge/knowledge.schema.json",
    "policy.yaml, access/policy.schema.json"
  })
  void aSampleUsesEveryKeyOfItsSchema(String sample, String resource) throws IOException {
    JsonNode schema =
        Json.mapper()
            .readTree(Files.readString(Path.of("src/main/resources/dev/nl2sql", resource)));
    Set<String> unused = new HashSet<>();
    schema.get("properties").fieldNames().forEachRemaining(key -> unused.add("#/" + key));
    for (Map.Entry<String, JsonNode> part : schema.get("definitions").properties()) {
      part.getValue()
          .get("properties")
          .fieldNames()
          .forEachRemaining(key -> unused.add("#/definitions/" + part.getKey() + "/" + key));
    }
    assertThat(unused).hasSizeGreaterThan(10);

    strikeOut(unused, Node.read(V1.resolve(sample)), schema, "#", schema);

    assertThat(unused).isEmpty();
  }

  private static void strikeOut(
      Set<String> unused, Node node, JsonNode part, String place, JsonNode schema) {
    if (part.has("$ref")) {
      String target = part.get("$ref").asText();
      strikeOut(unused, node, schema.at(target.substring(1)), target, schema);
    } else if (node.isList()) {
      node.items().forEach(item -> strikeOut(unused, item, part.path("items"), "", schema));
    } else if (node.isMapping()) {
      for (Map.Entry<String, Node> entry : node.entries().entrySet()) {
        unused.remove(place + "/" + entry.getKey());
        JsonNode inner =
            part.has("properties")
                ? part.get("properties").path(entry.getKey())
                : part.path("additionalProperties");
        strikeOut(unused, entry.getValue(), inner, "", schema);
      }
    }
  }

  @Test
  void aConversationIsReadAndWrittenAsStored() throws IOException {
    Conversation conversation =
        Conversation.empty()
            .plus(
                Turn.of("销售额是多少？")
                    .withClarification(Clarification.of("Which year?", List.of("2024", "2025"))))
            .plus(
                Turn.of("2")
                    .withStandalone("Sales in 2025")
                    .withSql("SELECT sum(amount) FROM orders"));

    assertThat(Conversation.fromJson(sample("conversation.json"))).isEqualTo(conversation);
    assertThat(conversation.toJson()).isEqualTo(sample("conversation.json"));
  }

  /** Were the digests to change, every stored lesson would silently be withheld. */
  @Test
  void theSamePermissionsStillHaveTheStoredClearance() throws IOException {
    Catalog catalog =
        Catalog.of(
            List.of(
                table("orders", "tenant_id", "region"),
                table("customers", "tenant_id", "notes", "phone"),
                table("products", "id")));
    SqlGuard guard =
        SqlGuard.builder(Dialect.sqlite(), catalog)
            .build()
            .restrictedTo(AccessPolicy.load(V1.resolve("policy.yaml")).permissionsFor(ANA));
    Clearance now = UserView.builder(guard).user(ANA).build().clearance();

    assertThat(now).hasToString(sample("clearance.txt"));
    assertThat(Clearance.parse(sample("clearance.txt"))).isEqualTo(now);
  }

  private static Table table(String name, String... columns) {
    Table.Builder table = Table.builder(TableName.of(name));
    List.of(columns).forEach(column -> table.column(column, "TEXT"));
    return table.build();
  }

  @Test
  void anAnswerKeepsEveryFieldOfItsJson() throws IOException {
    QueryResult result =
        QueryResult.of(
            List.of(ResultColumn.of("n", "DECIMAL"), ResultColumn.of("day", "DATE")),
            List.of(
                List.of(new BigDecimal("12345678901234567890.25"), LocalDate.of(2025, 3, 1)),
                Arrays.asList(null, null)));
    Answer answer =
        Answer.builder(Answer.Status.ANSWERED)
            .id("a1")
            .sql("SELECT n FROM orders")
            .draftSql("SELECT n FROM sales")
            .executedSql("SELECT n FROM orders WHERE tenant_id = 7")
            .queryType(QueryType.DETAIL)
            .result(result.withTruncated(true))
            .warnings(
                List.of(Problem.of(ProblemCode.TRUNCATED, "2 rows").withMessage("There is more.")))
            .problem(
                Problem.of(ProblemCode.of("over_quota"), "9 of 8").withMessage("Come back later."))
            .clarification(Clarification.of("Which year?", List.of("2024")))
            .usage(Usage.of(2, 412, 18))
            .fromCache(true)
            .reasons(
                Reasons.none()
                    .withGenerator("model")
                    .withExplanation("Meant.")
                    .withDescription("Done.")
                    .withVerdict("Accepted.")
                    .withCaveats(List.of("Do not add up."))
                    .withTables(Map.of(new TableName("shop", "orders"), "Named."))
                    .withKnowledge(List.of("GMV"))
                    .withChecks(List.of("guard")))
            .vote(Vote.of(List.of(Vote.Ballot.of("direct", Vote.Stance.AGREES, "SELECT 1"))))
            .attempts(
                List.of(
                    Attempt.of(
                        "SELECT", List.of(Problem.of(ProblemCode.SYNTAX_ERROR, "It ends.")))))
            .duration(Duration.ofMillis(1500))
            .build();

    assertThat(Json.mapper().readTree(answer.toJson()))
        .isEqualTo(Json.mapper().readTree(sample("answer.json")));
  }

  @Test
  void aNewerVersionIsRefusedByItsNumberNotByItsNewKeys() throws IOException {
    String newer = "is 2, but this release reads version 1. Upgrade nl2sql.";
    assertThatThrownBy(() -> Knowledge.load(asVersionTwo("knowledge.yaml")))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageEndingWith(newer);
    assertThatThrownBy(() -> AccessPolicy.load(asVersionTwo("policy.yaml")))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageEndingWith(newer);
    assertThatThrownBy(() -> Conversation.fromJson("{\"messages\": [], \"version\": 2}"))
        .hasMessage("This conversation has version 2, which needs a newer release of nl2sql");
    assertThatThrownBy(() -> Clearance.parse("v2:whatever"))
        .hasMessage("This clearance has version 2, which needs a newer release of nl2sql");
  }

  private Path asVersionTwo(String name) throws IOException {
    return Files.writeString(
        folder.resolve(name), sample(name).replace("version: 1", "novelty: true\nversion: 2"));
  }

  private static String sample(String name) throws IOException {
    return Files.readString(V1.resolve(name)).strip();
  }
}
