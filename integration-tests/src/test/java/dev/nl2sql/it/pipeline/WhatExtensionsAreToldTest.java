package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Effort;
import dev.nl2sql.Event;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Question;
import dev.nl2sql.Session;
import dev.nl2sql.Stage;
import dev.nl2sql.User;
import dev.nl2sql.Vote;
import dev.nl2sql.generation.Strategy;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.testing.ScriptedModel;
import dev.nl2sql.validation.ValidationRequest;
import dev.nl2sql.validation.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WhatExtensionsAreToldTest {
  private static final User ANA = User.named("ana");
  private static final Question QUESTION = Question.of("How many orders?");

  @RegisterExtension final Shop shop = new Shop();
  private final List<Event> events = new CopyOnWriteArrayList<>();

  @Test
  void aValidatorAndAFinderKnowWhoAsks() {
    List<ValidationRequest> validated = new CopyOnWriteArrayList<>();
    List<User> masked = new CopyOnWriteArrayList<>();
    Session ana =
        shop.open(
                shop.fast(ScriptedModel.replying(COUNT))
                    .validator(
                        request -> {
                          validated.add(request);
                          return Verdict.accept();
                        })
                    .sensitiveValueFinder(
                        request -> {
                          masked.add(request.user());
                          return List.of();
                        }))
            .forUser(ANA);

    ana.ask(QUESTION);
    ana.run(COUNT);

    assertThat(validated)
        .extracting(ValidationRequest::user, request -> request.question().map(Question::text))
        .containsExactly(tuple(ANA, Optional.of(QUESTION.text())), tuple(ANA, Optional.empty()));
    assertThat(masked).containsOnly(ANA);
  }

  @Test
  void aRerankerDecidesWhichKnowledgeTheModelSees() {
    ScriptedModel model = ScriptedModel.replying(COUNT);
    Knowledge knowledge =
        Knowledge.builder()
            .term(Term.builder("whale").definition("Buys a great deal.").build())
            .term(Term.builder("minnow").definition("Buys very little.").build())
            .build();

    shop.fast(model)
        .knowledge(knowledge)
        .reranker(
            (request, hits) ->
                hits.stream()
                    .filter(hit -> request.question().startsWith(hit.item().title()))
                    .toList())
        .ask("minnow or whale: who has more orders?");

    assertThat(Shop.prompt(model, 0)).contains("very little").doesNotContain("a great deal");
  }

  @Test
  void theEventThatEndsAStepSaysWhichItWas() {
    Answer answer =
        shop.open(shop.fast(ScriptedModel.replying("SELECT nothing FROM orders", COUNT)))
            .forUser(ANA)
            .ask(QUESTION.withListener(events::add));

    assertThat(eventsOf(Event.StageFinished.class))
        .filteredOn(event -> event.stage() == Stage.VALIDATION)
        .extracting(Event.StageFinished::attempt, event -> event.problem().isPresent())
        .containsExactly(tuple(1, true), tuple(2, false));
    assertThat(eventsOf(Event.Finished.class))
        .extracting(Event.Finished::operation, Event.Finished::user)
        .containsExactly(tuple(Event.Operation.ASK, ANA));
    assertThat(answer.result().orElseThrow().duration()).isPositive();
  }

  @Test
  void theChosenStrategiesAloneVote() {
    Answer answer =
        shop.builder()
            .model(Models::sensible)
            .effort(Effort.THOROUGH)
            .voter(Strategy.DECOMPOSED)
            .voter(Strategy.DIRECT)
            .listener(events::add)
            .ask(QUESTION.text());

    assertThat(answer.vote().orElseThrow().ballots())
        .extracting(Vote.Ballot::voter)
        .containsExactly("model, decomposed", "model, direct");
    assertThat(eventsOf(Event.CandidateFinished.class))
        .allSatisfy(event -> assertThat(event.duration()).isPositive())
        .extracting(Event.CandidateFinished::voter)
        .containsExactlyInAnyOrder("model, decomposed", "model, direct");
  }

  @Test
  void theDriverGetsTheAccountThatIsGivenBesideTheUrl() {
    String url =
        shop.on(TestEngine.H2)
            .execute("CREATE USER reader PASSWORD 'right'", "GRANT SELECT ON orders TO reader")
            .url();
    Nl2SqlBuilder builder = Nl2Sql.builder().environment(Map.of());

    assertThat(number(shop.open(builder.jdbcUrl(url, "reader", "right")).run(COUNT))).isEqualTo(4);
    assertThatThrownBy(builder.jdbcUrl(url, "reader", "mistyped")::build)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageNotContaining("mistyped");
  }

  private <T extends Event> List<T> eventsOf(Class<T> kind) {
    return events.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
