package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.Budget;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.Stage;
import dev.nl2sql.User;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelException.Kind;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.testing.ScriptedModel;
import dev.nl2sql.validation.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class StandbyTest {
  private static final String QUESTION = "How many orders?";

  @RegisterExtension final Shop shop = new Shop();
  private final List<String> called = new CopyOnWriteArrayList<>();
  private volatile LanguageModel behaviour = Models::sensible;
  private final LanguageModel first = named("first", request -> behaviour.complete(request));
  private final LanguageModel second = named("second", Models::sensible);

  @Test
  void eachStageCallsItsOwnModelEvenFromYourOwnCode() {
    ModelRequest noPurpose = ModelRequest.builder().message(Message.user("Hello")).build();

    shop.builder()
        .model(first)
        .model(Stage.INTENT, named("reader", Models::sensible))
        .model(Stage.VERIFICATION, named("judge", Models::sensible))
        .verifier(
            request -> {
              request.inquiry().model().orElseThrow().complete(noPurpose);
              return Verdict.accept();
            })
        .ask(QUESTION);

    assertThat(called).containsExactly("reader", "first", "judge");
  }

  @Test
  void aStagesModelFallsBackOnlyOnItsOwnStandbys() {
    Answer answer =
        shop.builder()
            .model(first)
            .standbyModel(second)
            .model(
                Stage.VERIFICATION,
                named("private", failing(Kind.UNAVAILABLE)),
                named("private too", failing(Kind.UNAVAILABLE)))
            .ask(QUESTION);

    assertThat(called).containsExactly("first", "first", "private", "private too");
    assertThat(warnings(answer)).containsExactly(ProblemCode.NOT_VERIFIED);
  }

  @Test
  void aQuotaErrorRestsTheModelForEveryone() {
    behaviour = failing(Kind.QUOTA);
    Nl2Sql nl2sql = shop.open(pair());

    assertThat(ask(nl2sql, "ana")).containsExactly("first", "second");
    assertThat(ask(nl2sql, "bo")).containsExactly("second");
  }

  @Test
  void oneAskersOutagesRestItForThatAskerAloneAndThreeAskersForAll() {
    behaviour = failing(Kind.UNAVAILABLE);
    Nl2Sql nl2sql = shop.open(pair());

    assertThat(ask(nl2sql, "ana")).containsExactly("first", "second");
    assertThat(ask(nl2sql, "ana")).containsExactly("second");
    assertThat(ask(nl2sql, "ana")).containsExactly("second");
    assertThat(ask(nl2sql, "bo")).containsExactly("first", "second");
    assertThat(ask(nl2sql, "cy")).containsExactly("first", "second");
    assertThat(ask(nl2sql, "di")).containsExactly("second");
  }

  @Test
  void theModelComesBackAfterItsRest() throws InterruptedException {
    behaviour = failing(Kind.QUOTA);
    Nl2Sql nl2sql = shop.open(pair().standbyRest(Duration.ofMillis(200)));
    ask(nl2sql, "ana");
    behaviour = Models::sensible;

    Thread.sleep(250);

    assertThat(ask(nl2sql, "ana")).containsExactly("first");
    assertThat(ask(nl2sql, "bo")).containsExactly("first");
  }

  @Test
  void aRestingModelIsStillTriedWhenTheOthersFail() {
    behaviour = failing(Kind.QUOTA);
    Nl2Sql nl2sql = shop.open(shop.fast(first).standbyModel(named("second", failing(Kind.QUOTA))));
    assertThat(code(nl2sql.ask(QUESTION))).isEqualTo(ProblemCode.MODEL_UNAVAILABLE);

    behaviour = Models::sensible;

    assertThat(ask(nl2sql, "ana")).containsExactly("first");
  }

  @Test
  void inventedNamesChangeTheModelForThatQuestionOnly() {
    behaviour = ScriptedModel.replying("SELECT a FROM orders", "SELECT 1 FROM sales", COUNT);
    Nl2Sql nl2sql = shop.open(pair());

    assertThat(ask(nl2sql, "ana")).containsExactly("first", "first", "second");
    assertThat(ask(nl2sql, "ana")).containsExactly("first");
  }

  @Test
  void aHangingModelLeavesItsStandbyTimeAndIsNotBlamedForAShortDeadline() {
    Nl2Sql nl2sql = shop.open(pair());
    ask(nl2sql, "ana");
    behaviour = Models::stall;
    Budget brief = Budget.defaults().withDeadline(Duration.ofSeconds(3));

    Answer answer = nl2sql.forUser(User.named("ana")).ask(Question.of(QUESTION).withBudget(brief));

    assertThat(number(answer)).isEqualTo(4);
    assertThat(answer.usage().modelCalls()).isEqualTo(2);
    behaviour = Models::sensible;
    assertThat(ask(nl2sql, "ana")).containsExactly("first");
  }

  @Test
  void theSessionsModelComesBackTooAndNeverRepeatsStreamedText() {
    LanguageModel model = shop.open(pair().standbyRest(Duration.ZERO)).model().orElseThrow();
    List<String> text = new ArrayList<>();
    ModelRequest request =
        ModelRequest.builder().message(Message.user("Hello")).textReceiver(text::add).build();
    behaviour = failing(Kind.QUOTA);
    model.complete(request);
    behaviour =
        broken -> {
          broken.textReceiver().orElseThrow().accept("Hel");
          return failing(Kind.UNAVAILABLE).complete(broken);
        };

    assertThatThrownBy(() -> model.complete(request)).isInstanceOf(ModelException.class);

    assertThat(called).containsExactly("first", "second", "first");
    assertThat(text).containsExactly(OK, "Hel");
  }

  @Test
  void aRefusedRequestIsNotTakenToAnotherModel() {
    behaviour = failing(Kind.REJECTED);

    assertThat(code(pair().ask(QUESTION))).isEqualTo(ProblemCode.MODEL_REJECTED);
    assertThat(called).containsExactly("first");
  }

  @Test
  void mistakesInTheSetupAreNamed() {
    assertThatThrownBy(() -> shop.builder().model(Stage.EXECUTION, first))
        .hasMessageContaining("EXECUTION calls no chat model");
    assertThatThrownBy(() -> shop.builder().standbyModel(second).build())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("no main one");
  }

  private Nl2SqlBuilder pair() {
    return shop.fast(first).standbyModel(second);
  }

  /** Returns the models that were called for a right answer. */
  private List<String> ask(Nl2Sql nl2sql, String user) {
    called.clear();
    assertThat(number(nl2sql.forUser(User.named(user)).ask(QUESTION))).isEqualTo(4);
    return List.copyOf(called);
  }

  private LanguageModel named(String name, LanguageModel model) {
    return request -> {
      called.add(name);
      return model.complete(request);
    };
  }

  private static LanguageModel failing(Kind kind) {
    return request -> {
      throw new ModelException(kind, "No reply.");
    };
  }
}
