package dev.nl2sql.opentelemetry;

import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Budget;
import dev.nl2sql.Effort;
import dev.nl2sql.Listener;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Question;
import dev.nl2sql.User;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.testing.ScriptedModel;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class OpenTelemetryListenerTest {
  private static final String QUESTION = "What did MARKER_question spend?";
  private static final String SQL = "SELECT buyer FROM orders WHERE buyer <> 'MARKER_literal'";
  private static final String ASK = "invoke_workflow nl2sql ask";

  @RegisterExtension static final OpenTelemetryExtension otel = OpenTelemetryExtension.create();

  private final Tracer application = otel.getOpenTelemetry().getTracer("application");
  private OpenTelemetryListener listener;
  private String url;

  // The extension discards the instruments that were made before a test began.
  @BeforeEach
  void createListener() {
    listener = OpenTelemetryListener.of(otel.getOpenTelemetry());
  }

  @BeforeEach
  void createDatabase(@TempDir Path folder) throws SQLException {
    url = "jdbc:sqlite:" + folder.resolve("shop.db");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE orders(id INT PRIMARY KEY, buyer TEXT)");
      statement.execute("INSERT INTO orders VALUES (1, 'MARKER_row'), (2, 'MARKER_literal')");
    }
  }

  @Test
  void aThoroughAsyncQuestionIsOneTreeUnderTheCallersSpan() {
    Span request = application.spanBuilder("request").startSpan();
    LanguageModel instrumented =
        named(
            "large",
            call -> {
              application.spanBuilder("POST").startSpan().end();
              return sensible(call);
            });
    try (Nl2Sql nl2sql = builder(instrumented).effort(Effort.THOROUGH).build()) {
      CompletableFuture<Answer> answer;
      try (Scope unused = request.makeCurrent()) {
        answer = nl2sql.askAsync(QUESTION);
        assertThat(Span.current()).isSameAs(request);
      }
      assertThat(answer.join().status()).isEqualTo(Answer.Status.ANSWERED);
    }
    request.end();

    String ask = "request > " + ASK + " > nl2sql ";
    assertThat(paths())
        .allMatch(path -> path.startsWith("request"))
        .contains(
            ask + "retrieval",
            ask + "intent > chat large > POST",
            ask + "linking > chat large > POST",
            ask + "candidate > nl2sql execution",
            ask + "candidate > nl2sql verification > chat large > POST",
            ask + "vote")
        .filteredOn((ask + "candidate > nl2sql generation > chat large > POST")::equals)
        .hasSize(3);
  }

  @Test
  void chatSpansAndMetricsFollowTheConventions() {
    LanguageModel down =
        named(
            "large",
            call -> {
              throw new ModelException(ModelException.Kind.QUOTA, "No credit.");
            });

    Answer answer = builder(down).standbyModel(named("small", this::sensible)).ask(QUESTION);

    assertThat(span("chat large").getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
    assertThat(attributes(span("chat large"))).containsEntry("error.type", "quota");
    assertThat(span("chat small").getKind()).isEqualTo(SpanKind.CLIENT);
    assertThat(attributes(span("chat small")))
        .containsEntry("gen_ai.operation.name", "chat")
        .containsEntry("gen_ai.provider.name", "acme")
        .containsEntry("gen_ai.request.model", "small")
        .containsEntry("gen_ai.usage.input_tokens", 400L)
        .containsEntry("gen_ai.usage.cache_read.input_tokens", 300L)
        .containsEntry("gen_ai.usage.output_tokens", 20L)
        .containsEntry("gen_ai.response.finish_reasons", List.of("stop"));
    assertThat(attributes(span(ASK)))
        .containsEntry("nl2sql.answer.id", answer.id())
        .containsEntry("nl2sql.status", "answered")
        .containsEntry("nl2sql.usage.model_calls", 2L)
        .doesNotContainKey("error.type");
    assertThat(points("gen_ai.client.token.usage"))
        .map(point -> point.getAttributes().get(stringKey("gen_ai.token.type")) + point.getSum())
        .containsExactlyInAnyOrder("input400.0", "output20.0");
    assertThat(points("gen_ai.client.operation.duration"))
        .map(point -> point.getAttributes().get(stringKey("error.type")))
        .containsExactlyInAnyOrder("quota", null);
    assertThat(points("nl2sql.call.duration")).hasSize(1);
    assertThat(points("nl2sql.stage.duration")).hasSize(5);
    assertThat(Span.current().getSpanContext().isValid()).isFalse();
  }

  @Test
  void nothingThatWasAskedOrStoredIsRecordedUnlessThatIsWanted() {
    askWithFaults(listener);
    assertThat(otel.getSpans().toString() + otel.getMetrics())
        .contains("unknown_column", "unavailable")
        .doesNotContainIgnoringCase("MARKER");

    askWithFaults(listener.withContent(true));
    assertThat(otel.getSpans().toString())
        .contains(
            "MARKER_question",
            "MARKER_literal",
            "MARKER_row",
            "MARKER_user",
            "MARKER_error",
            "[{\"role\":\"user\",\"parts\":[{\"type\":\"text\",\"content\":\"" + QUESTION);
    assertThat(otel.getMetrics().toString()).contains("unknown_column").doesNotContain("MARKER");
  }

  @Test
  void aDeadlineIsAnErrorAndARefusalIsNot() {
    try (Nl2Sql nl2sql = builder(this::sensible).executor(never -> {}).build()) {
      Budget brief = Budget.defaults().withDeadline(Duration.ofMillis(20));
      nl2sql.askAsync(Question.of(QUESTION).withBudget(brief)).join();
      nl2sql.run("DELETE FROM orders");
    }

    assertThat(attributes(span(ASK))).containsEntry("error.type", "deadline_exceeded");
    assertThat(span("nl2sql run").getStatus().getStatusCode()).isEqualTo(StatusCode.UNSET);
    assertThat(attributes(span("nl2sql run"))).containsEntry("nl2sql.problem", "not_read_only");
  }

  @Test
  void embeddingsAreSpansWithinRetrieval() {
    EmbeddingModel flat =
        new EmbeddingModel() {
          @Override
          public String name() {
            return "flat";
          }

          @Override
          public List<float[]> embed(EmbeddingRequest request) {
            return List.of(new float[] {1});
          }
        };

    builder(this::sensible)
        .embeddingModel(flat)
        .knowledgeSearch(
            request -> {
              request.embeddingModel().orElseThrow().embed(EmbeddingRequest.ofQuery(QUESTION));
              return List.of();
            })
        .ask(QUESTION);

    assertThat(paths()).contains(ASK + " > nl2sql retrieval > embeddings flat");
    assertThat(attributes(span("embeddings flat")))
        .containsEntry("gen_ai.operation.name", "embeddings");
    assertThat(otel.getSpans().toString()).doesNotContain("MARKER");
  }

  private void askWithFaults(Listener watching) {
    ScriptedModel model =
        ScriptedModel.replying("{\"status\": \"clear\"}", "SELECT MARKER_column FROM orders", SQL)
            .thenFail(new ModelException(ModelException.Kind.UNAVAILABLE, "MARKER_error"));
    try (Nl2Sql nl2sql =
        Nl2Sql.builder()
            .jdbcUrl(url)
            .environment(Map.of())
            .model(model)
            .listener(watching)
            .build()) {
      nl2sql.forUser(User.named("MARKER_user").withTenant("MARKER_tenant")).ask(QUESTION);
    }
  }

  private Nl2SqlBuilder builder(LanguageModel model) {
    return Nl2Sql.builder()
        .jdbcUrl(url)
        .environment(Map.of())
        .effort(Effort.FAST)
        .model(model)
        .listener(listener);
  }

  private ModelReply sensible(ModelRequest request) {
    String text =
        request.purpose().equals("generation")
            ? SQL
            : "{\"status\": \"clear\", \"columns\": [], \"verdict\": \"ok\"}";
    return ModelReply.of(text).withTokens(400, 20).withCachedInputTokens(300);
  }

  private static LanguageModel named(String name, LanguageModel model) {
    return new LanguageModel() {
      @Override
      public ModelReply complete(ModelRequest request) {
        return model.complete(request);
      }

      @Override
      public String name() {
        return name;
      }

      @Override
      public String provider() {
        return "acme";
      }
    };
  }

  private static SpanData span(String name) {
    return otel.getSpans().stream().filter(s -> s.getName().equals(name)).findFirst().orElseThrow();
  }

  private static Map<String, Object> attributes(SpanData span) {
    Map<String, Object> byName = new HashMap<>();
    span.getAttributes().forEach((key, value) -> byName.put(key.getKey(), value));
    return byName;
  }

  private static List<HistogramPointData> points(String metric) {
    return otel.getMetrics().stream()
        .filter(data -> data.getName().equals(metric))
        .flatMap(data -> data.getHistogramData().getPoints().stream())
        .toList();
  }

  private static List<String> paths() {
    return otel.getSpans().stream().map(OpenTelemetryListenerTest::path).toList();
  }

  private static String path(SpanData span) {
    return otel.getSpans().stream()
            .filter(other -> other.getSpanId().equals(span.getParentSpanId()))
            .map(parent -> path(parent) + " > ")
            .collect(joining())
        + span.getName();
  }
}
