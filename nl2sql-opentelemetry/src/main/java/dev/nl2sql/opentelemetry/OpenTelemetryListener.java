package dev.nl2sql.opentelemetry;

import dev.nl2sql.Answer;
import dev.nl2sql.Attempt;
import dev.nl2sql.Event;
import dev.nl2sql.Listener;
import dev.nl2sql.Problem;
import dev.nl2sql.Question;
import dev.nl2sql.Step;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.sql.TableName;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Reports each call as a tree of spans under the caller's current span, and as metrics, in
 * OpenTelemetry's GenAI conventions. Thread-safe.
 *
 * <pre>{@code
 * Nl2Sql.builder().listener(OpenTelemetryListener.of(openTelemetry))
 * }</pre>
 *
 * <p>While a stage or a model call runs, its span is the current one, so that spans of JDBC and
 * HTTP instrumentation appear within it. For that it must get its events directly, not through a
 * queue.
 */
public final class OpenTelemetryListener implements Listener {
  private static final String SCOPE = "dev.nl2sql";

  private final Tracer tracer;
  private final Instruments instruments;
  private final boolean content;
  private final Map<Step, OpenSpan> open = new ConcurrentHashMap<>();

  private OpenTelemetryListener(Tracer tracer, Instruments instruments, boolean content) {
    this.tracer = tracer;
    this.instruments = instruments;
    this.content = content;
  }

  /** Returns a listener that records no questions, prompts, replies, SQL, rows or user names. */
  public static OpenTelemetryListener of(OpenTelemetry openTelemetry) {
    return new OpenTelemetryListener(
        openTelemetry.getTracer(SCOPE), new Instruments(openTelemetry.getMeter(SCOPE)), false);
  }

  /**
   * Returns a listener that also records, or does not, the user, the question, prompts and replies,
   * SQL and the details of problems. Prompts can hold stored values and rows.
   */
  public OpenTelemetryListener withContent(boolean content) {
    return new OpenTelemetryListener(tracer, instruments, content);
  }

  @Override
  public void onEvent(Event event) {
    if (event instanceof Event.Started call) {
      startCall(call);
    } else if (event instanceof Event.Finished call) {
      end(call, span -> finishCall(span, call.answer()));
    } else if (event instanceof Event.StageStarted stage) {
      String name = Keys.label(stage.stage());
      start(stage, "nl2sql " + name, SpanKind.INTERNAL, Attributes.of(Keys.STAGE, name))
          .setAttribute(Keys.ATTEMPT, (long) stage.attempt());
    } else if (event instanceof Event.StageFinished stage) {
      end(stage, span -> finishStage(span, stage));
    } else if (event instanceof Event.CandidateStarted candidate) {
      Attributes voter = Attributes.of(Keys.VOTER, candidate.voter());
      start(candidate, "nl2sql candidate", SpanKind.INTERNAL, voter);
    } else if (event instanceof Event.CandidateFinished) {
      end(event, span -> {});
    } else if (event instanceof Event.ModelStarted chat) {
      startChat(chat);
    } else if (event instanceof Event.ModelReplied chat) {
      end(chat, span -> finishChat(span, chat));
    } else if (event instanceof Event.ModelFailed chat) {
      end(chat, span -> finishModel(span, chat.duration(), Optional.of(chat.failure())));
    } else if (event instanceof Event.EmbeddingStarted embedding) {
      startModel(embedding, "embeddings", embedding.provider(), embedding.model())
          .setAttribute(Keys.TEXTS, (long) embedding.request().texts().size());
    } else if (event instanceof Event.EmbeddingFinished embedding) {
      end(embedding, span -> finishModel(span, embedding.duration(), embedding.failure()));
    } else if (event instanceof Event.TablesOffered offer) {
      List<String> tables = offer.tables().stream().map(TableName::toString).toList();
      note(offer, "nl2sql.tables_offered", Attributes.of(Keys.TABLES, tables));
    } else if (event instanceof Event.AttemptFinished finished) {
      note(finished, "nl2sql.attempt_finished", attributes(finished.attempt()));
    }
  }

  private void startCall(Event.Started call) {
    String operation = Keys.label(call.operation());
    String workflow = "nl2sql " + operation;
    AttributesBuilder attributes = Attributes.builder().put(Keys.CALL, operation);
    call.question()
        .ifPresent(
            asked ->
                attributes
                    .put(Keys.OPERATION, "invoke_workflow")
                    .put(Keys.WORKFLOW, workflow)
                    .put(Keys.AGENT, workflow));
    String name = call.question().isPresent() ? "invoke_workflow " + workflow : workflow;
    Span span = start(call, name, SpanKind.INTERNAL, attributes.build());
    span.setAttribute(Keys.ANSWER_ID, call.answerId());
    if (recordsContent(span)) {
      if (!call.user().isAnonymous()) {
        span.setAttribute(Keys.USER, call.user().name());
      }
      call.user().tenant().ifPresent(tenant -> span.setAttribute(Keys.TENANT, tenant));
      call.question()
          .map(Question::text)
          .filter(text -> text.length() <= Question.MAX_LENGTH)
          .map(text -> Messages.input(List.of(Message.user(text))))
          .ifPresent(json -> span.setAttribute(Keys.INPUT_MESSAGES, json));
    }
  }

  private void finishCall(OpenSpan call, Answer answer) {
    Span span = call.span();
    call.dimension(Keys.STATUS, Keys.label(answer.status()));
    call.dimension(Keys.FROM_CACHE, answer.isFromCache());
    answer.problem().ifPresent(problem -> call.dimension(Keys.PROBLEM, problem.code().name()));
    // A refusal is the library doing its job.
    if (answer.status() == Answer.Status.FAILED) {
      answer.problem().ifPresent(problem -> fail(call, problem));
    }
    span.setAttribute(Keys.WARNINGS, codes(answer.warnings()));
    // Under the conventions' names, back ends would add these to the calls' own counts.
    span.setAttribute(Keys.MODEL_CALLS, (long) answer.usage().modelCalls());
    span.setAttribute(Keys.ALL_INPUT_TOKENS, answer.usage().inputTokens());
    span.setAttribute(Keys.ALL_OUTPUT_TOKENS, answer.usage().outputTokens());
    answer.result().ifPresent(result -> span.setAttribute(Keys.ROWS, (long) result.rows().size()));
    if (recordsContent(span)) {
      answer.sql().ifPresent(sql -> span.setAttribute(Keys.QUERY_TEXT, sql));
    }
    call.time(instruments.calls, answer.duration());
  }

  private void finishStage(OpenSpan span, Event.StageFinished stage) {
    stage.problem().ifPresent(problem -> fail(span, problem));
    span.time(instruments.stages, stage.duration());
  }

  private void startChat(Event.ModelStarted chat) {
    Span span = startModel(chat, "chat", chat.provider(), chat.model());
    ModelRequest request = chat.request();
    span.setAttribute(Keys.PURPOSE, request.purpose());
    span.setAttribute(Keys.OUTPUT_TYPE, request.wantsJson() ? "json" : "text");
    request.maxOutputTokens().ifPresent(cap -> span.setAttribute(Keys.MAX_TOKENS, (long) cap));
    if (recordsContent(span)) {
      span.setAttribute(Keys.INPUT_MESSAGES, Messages.input(request.messages()));
    }
  }

  private void finishChat(OpenSpan chat, Event.ModelReplied called) {
    ModelReply reply = called.reply();
    chat.span().setAttribute(Keys.FINISH_REASONS, List.of(Messages.finishReason(reply)));
    chat.count(instruments.tokens, "input", Keys.INPUT_TOKENS, reply.inputTokens());
    chat.count(instruments.tokens, "output", Keys.OUTPUT_TOKENS, reply.outputTokens());
    if (reply.cachedInputTokens() > 0) {
      chat.span().setAttribute(Keys.CACHED_TOKENS, reply.cachedInputTokens());
    }
    if (recordsContent(chat.span())) {
      chat.span().setAttribute(Keys.OUTPUT_MESSAGES, Messages.output(reply));
    }
    finishModel(chat, called.duration(), Optional.empty());
  }

  private Span startModel(Event event, String operation, String provider, String model) {
    AttributesBuilder attributes =
        Attributes.builder()
            .put(Keys.OPERATION, operation)
            .put(Keys.PROVIDER, provider.isEmpty() ? "unknown" : provider);
    if (!model.isEmpty()) {
      attributes.put(Keys.MODEL, model);
    }
    return start(event, (operation + " " + model).strip(), SpanKind.CLIENT, attributes.build());
  }

  private void finishModel(OpenSpan span, Duration duration, Optional<ModelException> failure) {
    failure.ifPresent(
        e -> span.fail(Keys.label(e.kind()), content ? String.valueOf(e.getMessage()) : ""));
    span.time(instruments.modelCalls, duration);
  }

  private Attributes attributes(Attempt attempt) {
    AttributesBuilder attributes =
        Attributes.builder().put(Keys.PROBLEMS, codes(attempt.problems()));
    attempt.sql().filter(sql -> content).ifPresent(sql -> attributes.put(Keys.QUERY_TEXT, sql));
    return attributes.build();
  }

  /** A problem's detail can quote the SQL, a stored value or the question. */
  private void fail(OpenSpan span, Problem problem) {
    span.fail(problem.code().name(), content ? problem.detail() : "");
  }

  private boolean recordsContent(Span span) {
    return content && span.isRecording();
  }

  // The scope is closed by the event that ends the step, which comes on the same thread.
  @SuppressWarnings("MustBeClosedChecker")
  private Span start(Event event, String name, SpanKind kind, Attributes dimensions) {
    Context parent =
        event.step().parent().map(open::get).map(OpenSpan::context).orElseGet(Context::current);
    Span span =
        tracer
            .spanBuilder(name)
            .setParent(parent)
            .setSpanKind(kind)
            .setAllAttributes(dimensions)
            .startSpan();
    Context context = parent.with(span);
    // Only a whole call can end on another thread than it began on.
    Scope scope = event instanceof Event.Started ? Scope.noop() : context.makeCurrent();
    open.put(event.step(), new OpenSpan(context, scope, dimensions));
    return span;
  }

  private void note(Event event, String name, Attributes attributes) {
    OpenSpan during = open.get(event.step());
    if (during != null) {
      during.span().addEvent(name, attributes);
    }
  }

  private void end(Event event, Consumer<OpenSpan> describe) {
    OpenSpan span = open.remove(event.step());
    if (span != null) {
      try {
        describe.accept(span);
      } finally {
        span.end();
      }
    }
  }

  private static List<String> codes(List<Problem> problems) {
    return problems.stream().map(problem -> problem.code().name()).toList();
  }
}
