package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.prompt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.TableRule;
import dev.nl2sql.testing.ScriptedModel;
import dev.nl2sql.view.Clearance;
import dev.nl2sql.view.Lesson;
import dev.nl2sql.view.Lessons;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LiveKnowledgeTest {
  private static final String QUESTION = "What did Ann spend?";
  private static final Example SPEND =
      Example.of(QUESTION, "SELECT SUM(amount) FROM orders WHERE customer_id = 1");
  private static final User ANA = seller("ana", "east");
  private static final User EVE = seller("eve", "east").withAttribute("mail", "eve@example.com");
  private static final User BOB = seller("bob", "west");
  private static final User BOSS = User.named("boss").withRole("boss");
  private static final AccessPolicy POLICY =
      user ->
          Permissions.builder()
              .role(
                  "member",
                  user.roles().contains("boss")
                      ? List.of(TableRule.allow("*"))
                      : List.of(
                          TableRule.allow("orders").withFilter("region = :region").hiding("placed"),
                          TableRule.allow("customers").masking("phone", "'***'")))
              .attributes(user.attributes())
              .build();

  @RegisterExtension final Shop shop = new Shop();
  private final ScriptedModel model = ScriptedModel.replying(COUNT, COUNT);
  private Lessons lessons = Lessons.none();

  private static User seller(String name, String region) {
    return User.named(name).withAttribute("region", region);
  }

  private Nl2SqlBuilder builder() {
    return shop.fast(model).liveKnowledge(user -> lessons);
  }

  private static List<String> servedTo(Nl2Sql nl2sql, String question) {
    return Stream.of(ANA, EVE, BOB, BOSS)
        .filter(user -> !nl2sql.forUser(user).view().lessonsFor(question).isEmpty())
        .map(User::name)
        .toList();
  }

  private void teach(Lesson... taught) {
    lessons = Lessons.of(List.of(taught));
  }

  @Test
  void lessonsReachTheNextQuestionAndNeverTheSystemPrompt() {
    Nl2Sql nl2sql = shop.open(builder());
    nl2sql.ask("What did Bo spend as a whale?");
    teach(
        Lesson.shared(SPEND),
        Lesson.shared(Term.builder("whales").definition("Big buyers.").alwaysOn(true).build()),
        Lesson.shared(Term.builder("minnow").definition("Small buyers.").build()));

    nl2sql.ask("What did Bo spend as a whale?");

    assertThat(prompt(model, 0)).doesNotContain(SPEND.sql());
    assertThat(prompt(model, 1)).contains(SPEND.sql(), "Big buyers.").doesNotContain("Small");
    assertThat(model.requests().get(1).messages().get(0).text())
        .isEqualTo(model.requests().get(0).messages().get(0).text());
  }

  @Test
  void aLessonServesOnlyThoseWhoSeeAllThatItsAuthorSaw() {
    Nl2Sql nl2sql = shop.open(builder().policy(POLICY));
    Clearance east = Clearance.parse(nl2sql.forUser(ANA).view().clearance().toString());

    teach(Lesson.ownedBy(ANA, east, SPEND));
    assertThat(nl2sql.forUser(seller("ana", "west")).view().lessonsFor(QUESTION)).isEmpty();
    assertThat(servedTo(nl2sql, QUESTION)).containsExactly("ana");
    assertThat(nl2sql.forUser(ANA.withTenant(2)).view().lessonsFor(QUESTION)).isEmpty();
    teach(Lesson.writtenUnder(east, SPEND));
    assertThat(servedTo(nl2sql, QUESTION)).containsExactly("ana", "eve", "boss");
    teach(Lesson.writtenUnder(nl2sql.forUser(BOSS).view().clearance(), SPEND));
    assertThat(servedTo(nl2sql, QUESTION)).containsExactly("boss");
    teach(Lesson.shared(SPEND));
    assertThat(servedTo(nl2sql, QUESTION)).containsExactly("ana", "eve", "bob", "boss");
  }

  @Test
  void aSharedLessonIsStillNarrowedLikeOtherKnowledge() {
    Nl2Sql nl2sql = shop.open(builder().policy(POLICY));

    for (Item item :
        List.of(
            Example.of("First sale", "SELECT MIN(placed) FROM orders"),
            Example.of("First sale, by orders.placed", COUNT),
            Example.of("First sale", "SELECT id FROM customers WHERE phone = '555-0101'"),
            Term.builder("first sale").definition("The least orders.placed.").build(),
            Term.builder("first sale").columns("orders.placed").build())) {
      teach(Lesson.shared(item));
      assertThat(servedTo(nl2sql, "First sale?")).as(item.text()).containsExactly("boss");
    }
  }

  @Test
  void aLessonWithASensitiveValueOrAStaleNameIsWithheld() {
    TableNotes notes =
        TableNotes.builder("customers")
            .columns(List.of(ColumnNotes.builder("phone").sensitive(true).build()))
            .build();
    Nl2Sql nl2sql = shop.open(builder().knowledge(Knowledge.builder().table(notes).build()));
    teach(
        Lesson.shared(Example.of("Who called?", "SELECT id FROM customers WHERE phone = '555'")),
        Lesson.shared(Example.of("Who called first?", "SELECT id FROM calls")));

    assertThat(nl2sql.view().lessonsFor("Who called?")).isEmpty();
  }

  @Test
  void aTermBringsTheTablesThatItNamesIntoALargeSchemasPrompt() {
    shop.addFillerTables(300);
    teach(Lesson.shared(Term.builder("水位").definition("It is filler_217.gauge_217.").build()));

    shop.open(builder()).ask("今天的水位是多少");

    assertThat(prompt(model, 0)).contains("CREATE TABLE filler_217");
  }

  @Test
  void theVersionFollowsTheContent() {
    Nl2Sql nl2sql = shop.open(builder());
    Set<String> versions = new HashSet<>(Set.of(nl2sql.view().lessonVersion()));
    for (Lesson lesson :
        List.of(
            Lesson.shared(SPEND),
            Lesson.shared(SPEND),
            Lesson.ownedBy(ANA, nl2sql.view().clearance(), SPEND),
            Lesson.ownedBy(BOB, nl2sql.view().clearance(), SPEND),
            Lesson.shared(Example.of(QUESTION, COUNT)))) {
      teach(lesson);
      versions.add(nl2sql.view().lessonVersion());
    }

    assertThat(versions).hasSize(5).contains("");
  }

  @Test
  void aSourceThatFailsCostsAWarning() {
    Nl2Sql nl2sql =
        shop.open(
            shop.fast(model)
                .liveKnowledge(
                    user -> {
                      throw new IllegalStateException("down");
                    }));

    Answer answer = nl2sql.ask(QUESTION);

    assertThat(Shop.number(answer)).isEqualTo(4);
    assertThat(Shop.warnings(answer)).containsExactly(ProblemCode.RETRIEVAL_DEGRADED);
  }

  @Test
  void theRulesLeaveAQuestionWithALessonToTheModel() {
    Nl2Sql nl2sql = shop.open(builder().generation(GenerationMode.BOTH));
    nl2sql.ask("How many orders?");
    assertThat(model.requests()).isEmpty();
    teach(Lesson.shared(Example.of("how many orders", COUNT + " WHERE status = 'paid'")));

    nl2sql.ask("How many orders?");

    assertThat(prompt(model, 0)).contains("status = 'paid'");
  }
}
