package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.prompt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Conversation;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class TrustTest {
  private static final String POLICY =
      """
      version: 1
      roles:
        sales:
          tables:
            orders: {filter: "region = :region"}
            customers: {filter: "region = :region", hide: [phone]}
      """;
  private static final User EAST =
      User.named("ana").withRole("sales").withAttribute("region", "east");
  private static final User WEST =
      User.named("wes").withRole("sales").withAttribute("region", "west");
  private static final String TOTAL = "SELECT SUM(amount) FROM orders";

  @RegisterExtension final Shop shop = new Shop();
  private AccessPolicy policy;

  @BeforeEach
  void writePolicy(@TempDir Path folder) throws IOException {
    policy = AccessPolicy.load(Files.writeString(folder.resolve("policy.yaml"), POLICY));
  }

  @Test
  void permissionsAreInTheExecutedSqlAndNowhereElse() {
    Answer answer =
        shop.open(shop.fast(ScriptedModel.replying(TOTAL)).policy(policy))
            .forUser(EAST)
            .ask("Total?");

    assertThat(number(answer)).isEqualTo(130);
    assertThat(answer.executedSql().orElseThrow()).contains("'east'");
    assertThat(answer.toJson() + answer.conversation().toJson() + answer)
        .contains(TOTAL)
        .doesNotContain("east");
  }

  @Test
  void promptsHoldNothingHiddenWhoeverAskedBefore() {
    shop.database()
        .execute(
            "CREATE TABLE salaries(who TEXT, pay INT)", "INSERT INTO salaries VALUES ('Zed', 1)");
    Knowledge knowledge =
        Knowledge.builder()
            .example(Example.of("Names of loyal customers?", "SELECT name, phone FROM customers"))
            .build();
    ScriptedModel model =
        ScriptedModel.replying(CLEAR, COUNT, OK, CLEAR, "SELECT * FROM customers", OK);
    Nl2Sql nl2sql = shop.open(shop.builder().model(model).policy(policy).knowledge(knowledge));

    nl2sql.forUser(WEST).ask("Names of loyal customers?");
    nl2sql.forUser(EAST).ask("Names of loyal customers?");

    assertThat(prompt(model, 1)).contains("'Bo'");
    assertThat(prompt(model, 3) + prompt(model, 4) + prompt(model, 5))
        .contains("'Ann'")
        .doesNotContain("'Bo'", "\"Bo\"", "west", "555-", "phone", "salaries", "Zed");
  }

  @Test
  void aSensitiveColumnReachesTheAskerButNotTheModel() {
    Knowledge knowledge =
        Knowledge.builder()
            .table(
                TableNotes.builder("customers")
                    .column(ColumnNotes.builder("name").sensitive(true).build())
                    .build())
            .build();
    ScriptedModel model =
        ScriptedModel.replying(CLEAR, "SELECT upper(name), name, region FROM customers", OK);

    Answer answer = shop.builder().model(model).knowledge(knowledge).ask("List the customers");

    assertThat(answer.result().orElseThrow().rows().get(0)).containsExactly("ANN", "Ann", "east");
    assertThat(prompt(model, 0) + prompt(model, 1) + prompt(model, 2)).doesNotContain("Ann", "ANN");
  }

  @Test
  void anApplicationsValueSearchIsNotTrustedWithFilteredRows() {
    ColumnName name = new ColumnName(TableName.of("customers"), "name");
    ScriptedModel model = ScriptedModel.replying(COUNT);
    Nl2Sql nl2sql =
        shop.open(
            shop.fast(model)
                .policy(policy)
                .valueSearch(
                    request ->
                        List.of(
                            StoredValue.sample(name, "Ann"),
                            StoredValue.sample(name, "Bo"),
                            StoredValue.sample(
                                new ColumnName(name.table(), "phone"), "555-0101"))));

    nl2sql.forUser(EAST).ask("How many recent orders by name?");

    assertThat(prompt(model, 0)).contains("'Ann'").doesNotContain("'Bo'", "555-");
  }

  @Test
  void aHiddenNameAndAMissingOneGiveTheSameProblem() {
    Session east = shop.open(shop.builder().policy(policy)).forUser(EAST);
    Answer hidden = east.run("SELECT phone FROM customers");
    shop.database().execute("ALTER TABLE customers DROP COLUMN phone");

    assertThat(hidden.problem())
        .isPresent()
        .isEqualTo(shop.open(shop.builder()).run("SELECT phone FROM customers").problem());
  }

  @Test
  void whoeverThePolicyCannotPlaceIsRefusedBeforeAnyCall() {
    Nl2Sql nl2sql = shop.open(shop.fast(ScriptedModel.replying()).policy(policy));

    for (Session session :
        List.of(
            nl2sql,
            nl2sql.forUser(User.named("x")),
            nl2sql.forUser(EAST.withRole("boss")),
            nl2sql.forUser(User.named("x").withRole("sales")))) {
      for (Answer answer : List.of(session.ask("What tables are there?"), session.run(COUNT))) {
        assertThat(answer.status()).isEqualTo(Answer.Status.REFUSED);
        assertThat(code(answer)).isEqualTo(ProblemCode.ACCESS_DENIED);
      }
      assertThatThrownBy(session::view).isInstanceOf(PermissionsException.class);
    }
  }

  @Test
  void aPolicyThatThrowsFailsClosed() {
    Answer answer =
        shop.open(
                shop.builder()
                    .policy(
                        user -> {
                          throw new IllegalStateException("directory is down");
                        }))
            .forUser(EAST)
            .run(COUNT);

    assertThat(code(answer)).isEqualTo(ProblemCode.EXTENSION_FAILED);
    assertThat(answer.result()).isEmpty();
  }

  @Test
  void aRuleThatNamesNothingIsReportedAtBuild() {
    shop.database().execute("ALTER TABLE customers RENAME COLUMN phone TO mobile");

    assertThatThrownBy(() -> shop.builder().policy(policy).build())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("phone");
  }

  @Test
  void anotherUsersConversationGrantsNothing() {
    Nl2Sql nl2sql = shop.open(shop.fast(request -> ModelReply.of(TOTAL)).policy(policy));
    Conversation wests = nl2sql.forUser(WEST).ask("Total?").conversation();

    assertThat(number(nl2sql.forUser(EAST).ask(Question.of("Again").after(wests)))).isEqualTo(130);
  }
}
