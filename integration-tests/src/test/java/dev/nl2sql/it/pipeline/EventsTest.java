package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Event;
import dev.nl2sql.Listener;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.Stage;
import dev.nl2sql.Step;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelException.Kind;
import dev.nl2sql.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EventsTest {
  private static final Question QUESTION = Question.of("How many orders?");

  @RegisterExtension final Shop shop = new Shop();
  private final List<Event> events = new CopyOnWriteArrayList<>();
  private final Map<Event, Thread> threads = new ConcurrentHashMap<>();

  @Test
  void parallelCandidatesFormATreeOfPairedSteps() {
    CyclicBarrier together = new CyclicBarrier(3);
    LanguageModel model =
        request -> {
          if (request.purpose().equals("generation")) {
            assertThatCode(() -> together.await(20, TimeUnit.SECONDS)).doesNotThrowAnyException();
          }
          return Models.sensible(request);
        };

    Answer answer =
        shop.open(watched().model(model).effort(Effort.THOROUGH)).askAsync(QUESTION).join();

    assertThat(threads.get(events.get(0))).isSameAs(Thread.currentThread());
    assertThat(events).allMatch(event -> event.answerId().equals(answer.id()));
    assertThat(paths())
        .contains(
            "ASK/INTENT/chat",
            "ASK/LINKING/chat",
            "ASK/model, direct/GENERATION/chat",
            "ASK/model, plan first/GENERATION/chat",
            "ASK/model, decomposed/GENERATION/chat",
            "ASK/VOTE");
  }

  @Test
  void embeddingsAreReportedForTheIndexAndWithinRetrieval() {
    shop.addFillerTables(20);
    EmbeddingModel flat =
        new EmbeddingModel() {
          @Override
          public String name() {
            return "flat";
          }

          @Override
          public List<float[]> embed(EmbeddingRequest request) {
            return request.texts().stream().map(text -> new float[] {1, text.length()}).toList();
          }
        };

    shop.open(watched().model(Models::sensible).embeddingModel(flat).schemaTokenBudget(200))
        .ask(QUESTION);

    assertThat(paths()).contains("/embeddings", "ASK/RETRIEVAL/embeddings");
  }

  @Test
  void aStageReportsTheFaultThatItFound() {
    shop.open(
            watched()
                .effort(Effort.FAST)
                .model(ScriptedModel.replying("SELECT nothing FROM orders", COUNT)))
        .ask(QUESTION);

    assertThat(all(Event.StageFinished.class))
        .filteredOn(stage -> stage.stage() == Stage.VALIDATION)
        .extracting(stage -> stage.problem().map(Problem::code))
        .containsExactly(Optional.of(ProblemCode.UNKNOWN_COLUMN), Optional.empty());
  }

  @Test
  void stepsEndEvenWhenTheCallThrows() {
    Nl2Sql nl2sql =
        shop.open(
            watched()
                .model(ScriptedModel.replying())
                .executor(
                    work -> {
                      throw new RejectedExecutionException();
                    }));

    assertThatThrownBy(() -> nl2sql.ask(QUESTION)).isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> nl2sql.askAsync(QUESTION))
        .isInstanceOf(RejectedExecutionException.class);
    nl2sql.run(COUNT);

    assertThat(paths())
        .containsExactly(
            "ASK",
            "ASK/RETRIEVAL",
            "ASK/GENERATION",
            "ASK/INTENT",
            "ASK/INTENT/chat",
            "ASK",
            "RUN",
            "RUN/VALIDATION",
            "RUN/EXECUTION");
  }

  @Test
  void textIsStreamedOnlyToThoseWhoWantItAndStartsAnewWithAStandby() {
    LanguageModel breaking =
        request -> {
          request.textReceiver().orElseThrow().accept("SEL");
          request.textReceiver().orElseThrow().accept("ECT 1");
          throw new ModelException(Kind.UNAVAILABLE, "The stream broke.");
        };
    Map<Step, String> texts = new LinkedHashMap<>();
    Listener reader =
        Listener.withText(
            event -> {
              if (event instanceof Event.ModelText text) {
                texts.merge(text.step(), text.text(), String::concat);
                throw new IllegalStateException("The browser has gone.");
              }
            });

    Answer answer =
        shop.open(watched().effort(Effort.FAST).model(breaking).standbyModel(Models::sensible))
            .ask(QUESTION.withListener(reader));

    assertThat(number(answer)).isEqualTo(4);
    assertThat(texts.values()).containsExactly("SELECT 1", COUNT);
    assertThat(all(Event.ModelText.class)).isEmpty();
  }

  @Test
  void noStreamIsAskedForThatNobodyReads() {
    ScriptedModel model = ScriptedModel.replying(COUNT);

    shop.open(watched().effort(Effort.FAST).model(model)).ask(QUESTION);

    assertThat(model.requests().get(0).textReceiver()).isEmpty();
  }

  private Nl2SqlBuilder watched() {
    return shop.builder()
        .listener(
            event -> {
              threads.put(event, Thread.currentThread());
              events.add(event);
            });
  }

  private <E> List<E> all(Class<E> type) {
    return events.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** Names each step by its ancestors, and checks that it ends once, and before they do. */
  private List<String> paths() {
    List<String> paths = new ArrayList<>();
    Map<Step, String> open = new HashMap<>();
    for (Event event : events) {
      Optional<String> name = opens(event);
      if (name.isPresent()) {
        String above = event.step().parent().map(up -> open.getOrDefault(up, "") + "/").orElse("");
        assertThat(open.put(event.step(), above + name.get())).isNull();
        paths.add(above + name.get());
      } else if (event instanceof Event.TablesOffered || event instanceof Event.AttemptFinished) {
        assertThat(open).containsKey(event.step());
      } else {
        assertThat(open.remove(event.step())).isNotNull();
        assertThat(open.keySet())
            .noneMatch(step -> step.parent().equals(Optional.of(event.step())));
      }
    }
    assertThat(open).isEmpty();
    return paths;
  }

  private static Optional<String> opens(Event event) {
    if (event instanceof Event.Started call) {
      return Optional.of(call.operation().name());
    } else if (event instanceof Event.StageStarted stage) {
      return Optional.of(stage.stage().name());
    } else if (event instanceof Event.CandidateStarted candidate) {
      return Optional.of(candidate.voter());
    } else if (event instanceof Event.EmbeddingStarted) {
      return Optional.of("embeddings");
    }
    return event instanceof Event.ModelStarted ? Optional.of("chat") : Optional.empty();
  }
}
