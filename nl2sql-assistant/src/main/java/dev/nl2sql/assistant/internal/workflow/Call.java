package dev.nl2sql.assistant.internal.workflow;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.workflow.data.Halt;
import dev.nl2sql.assistant.internal.workflow.data.Queries;
import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.message.Cover;
import dev.nl2sql.assistant.internal.workflow.message.Earlier;
import dev.nl2sql.assistant.internal.workflow.message.Message;
import dev.nl2sql.assistant.internal.workflow.message.Vocabulary;
import dev.nl2sql.assistant.internal.workflow.steps.Focus;
import dev.nl2sql.assistant.internal.workflow.steps.Forecasters;
import dev.nl2sql.assistant.internal.workflow.steps.Run;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Wording;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Settles what one run of a workflow is about, from a message or from parameters, and runs it. */
final class Call {
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");
  private static final int MAX_PARAMETER = 1_000;
  private static final int METRICS_LISTED = 20;

  private final Request request;
  private final Definition workflow;
  private final Vocabulary vocabulary;
  private final Forecasters forecasters;
  private final LocalDate today;
  private final Queries queries;

  Call(Request request, Definition workflow, Vocabulary vocabulary, Forecasters forecasters) {
    this.request = request;
    this.workflow = workflow;
    this.queries = new Queries(request.session());
    this.vocabulary = vocabulary;
    this.forecasters = forecasters;
    this.today = request.now().toLocalDate();
  }

  Reply covering(Message message, Cover.Fit fit, Focus said) {
    try {
      Focus focus = withDefaults(said);
      String standalone =
          fit.needsMetric()
              ? fit.wording() + ": " + String.join(", ", focus.describe().values())
              : request.text();
      return execute(standalone, focus, message, fit.unread(), values(Map.of()));
    } catch (Halt halt) {
      return request.failed(Route.ANALYSIS, halt.problem()).build();
    }
  }

  Reply ordered(Order order) {
    try {
      Map<String, Object> values = values(order.parameters());
      Message message =
          read(
              order.rest(),
              with(
                      withDefaultMetric(Focus.NONE),
                      Map.of("metric", order.parameters().getOrDefault("metric", "")))
                  .subject());
      Focus focus = withDefaults(with(withDefaultMetric(message.focus()), order.parameters()));
      return execute(request.text(), focus, message, message.unread(new BitSet()), values);
    } catch (Halt halt) {
      return request.failed(Route.ANALYSIS, halt.problem()).build();
    }
  }

  /** Words that are not understood may be stored values. The reply lists those that are not. */
  private Reply execute(
      String standalone, Focus said, Message message, BitSet unknown, Map<String, Object> values) {
    Focus focus = said;
    Run run = new Run(request, queries, forecasters, vocabulary.subjects(), focus.period());
    BitSet unread = (BitSet) unknown.clone();
    if (!unread.isEmpty() && focus.subject().isPresent()) {
      focus =
          focus.in(message.lookUp(run.queries(), focus.subject().get(), focus.segment(), unread));
    }
    request.understoodAs(Earlier.withValues(standalone, focus.segment()));
    if (!unread.isEmpty()) {
      run.warnFirst(
          "Nothing in the data matches \"%s\", so this answer leaves that out.",
          "数据中找不到“%s”，以下回答未考虑该条件。", Texts.clip(String.join(", ", message.quote(unread)), 200));
    }
    return new Execution(request, run, vocabulary, focus, values).reply(workflow);
  }

  Reply named(Map<String, String> given) {
    try {
      Map<String, Object> values = values(given);
      Focus said =
          request.text().equals(workflow.name())
              ? Focus.NONE
              : read(request.text(), Optional.empty()).focus();
      Focus focus = withDefaults(with(withDefaultMetric(said), given));
      Run run = new Run(request, queries, forecasters, vocabulary.subjects(), focus.period());
      return new Execution(request, run, vocabulary, focus, values).reply(workflow);
    } catch (Halt halt) {
      return request.failed(Route.ANALYSIS, halt.problem()).build();
    }
  }

  /** A segment's values are looked up among those of the metric, so that comes first. */
  private Focus withDefaultMetric(Focus focus) {
    return focus.subject().isPresent()
        ? focus
        : with(focus, Map.of("metric", workflow.defaults().getOrDefault("metric", "")));
  }

  private Focus withDefaults(Focus focus) {
    Map<String, String> defaults = new HashMap<>(workflow.defaults());
    defaults.keySet().removeAll(focus.describe().keySet());
    return with(focus, defaults);
  }

  private Focus with(Focus base, Map<String, String> given) {
    Focus focus = base;
    String metric = given.getOrDefault("metric", "");
    if (!metric.isBlank()) {
      List<String> known =
          vocabulary.subjects().stream()
              .map(Subject::name)
              .distinct()
              .limit(METRICS_LISTED)
              .toList();
      focus =
          focus.on(
              vocabulary
                  .metric(metric)
                  .orElseThrow(
                      () ->
                          wrong(
                              "There is no metric '%s'. There are: %s.",
                              "没有指标“%s”。现有指标：%s。", metric, String.join(", ", known))));
    }
    String period = given.getOrDefault("period", "");
    if (!period.isBlank()) {
      Focus read = read("in " + period, Optional.empty()).focus();
      Span span =
          read.period()
              .orElseThrow(
                  () ->
                      wrong(
                          "'%s' is not a period such as 'last week' or '2025-03-01 to 2025-03-14'.",
                          "“%s”不是“上周”或“2025-03-01至2025-03-14”这样的时间段。", period));
      focus =
          new Focus(
              focus.subjects(), Optional.of(span), read.base(), focus.segment(), focus.direction());
    }
    String segment = given.getOrDefault("segment", "");
    if (!segment.isBlank()) {
      Message words = read(segment, focus.subject());
      BitSet unread = words.unread(new BitSet());
      Segment found = words.focus().segment();
      if (!unread.isEmpty() && focus.subject().isPresent()) {
        found = words.lookUp(queries, focus.subject().get(), found, unread);
      }
      if (!unread.isEmpty()) {
        throw wrong(
            "No dimension has the value '%s'.",
            "没有哪个维度包含“%s”。", String.join(" ", words.quote(unread)));
      }
      focus = focus.in(found);
    }
    return focus;
  }

  private Message read(String text, Optional<Subject> about) {
    return new Message(text, vocabulary, today, about);
  }

  /** A parameter whose default is a number must be one; any other is text. */
  private Map<String, Object> values(Map<String, String> given) {
    given.forEach(
        (name, value) -> {
          if (!Definition.FOCUS.contains(name) && !workflow.parameters().containsKey(name)) {
            List<String> known =
                Stream.concat(Definition.FOCUS.stream(), workflow.parameters().keySet().stream())
                    .toList();
            throw wrong(
                "There is no parameter '%s'. There are: %s.",
                "没有参数“%s”。现有参数：%s。", name, String.join(", ", known));
          } else if (value.length() > MAX_PARAMETER) {
            throw wrong("'%s' may have %s characters.", "“%s”最多%s个字符。", name, MAX_PARAMETER);
          }
        });
    Map<String, Object> values = new HashMap<>();
    workflow
        .parameters()
        .forEach(
            (name, usual) -> {
              String value =
                  Optional.ofNullable(given.get(name))
                      .or(() -> usual)
                      .orElseThrow(
                          () -> wrong("The parameter '%s' is missing.", "缺少参数“%s”。", name));
              boolean numeric =
                  usual
                      .filter(text -> NUMBER.matcher(text).matches() && !text.matches("0\\d+"))
                      .isPresent();
              if (numeric && !NUMBER.matcher(value.strip()).matches()) {
                throw wrong("'%s' must be a number.", "“%s”必须是数字。", name);
              }
              values.put(name, numeric ? new BigDecimal(value.strip()) : value);
            });
    return values;
  }

  private Halt wrong(String english, String chinese, Object... parts) {
    Wording wording =
        new Wording(english, chinese)
            .with(
                Stream.of(parts)
                    .map(part -> Texts.clip(Texts.oneLine(part.toString()), 400))
                    .toArray());
    return new Halt(
        Problem.of(ProblemCode.INVALID_QUESTION, wording.english())
            .withMessage(wording.in(request.language())));
  }
}
