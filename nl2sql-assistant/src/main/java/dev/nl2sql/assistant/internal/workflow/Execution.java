package dev.nl2sql.assistant.internal.workflow;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.assistant.Algorithm;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.Source;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.internal.chart.Numbers;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.workflow.data.Halt;
import dev.nl2sql.assistant.internal.workflow.message.Vocabulary;
import dev.nl2sql.assistant.internal.workflow.steps.Algorithms;
import dev.nl2sql.assistant.internal.workflow.steps.Finding;
import dev.nl2sql.assistant.internal.workflow.steps.Focus;
import dev.nl2sql.assistant.internal.workflow.steps.Run;
import dev.nl2sql.assistant.internal.workflow.steps.Speech;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Wording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of a workflow's steps. Not thread-safe. */
final class Execution {
  private final Request request;
  private final Run run;
  private final Vocabulary vocabulary;
  private final Focus asked;
  private final Map<String, Object> parameters;
  private final Map<String, Finding> findings = new HashMap<>();
  private final List<ReplyStep> steps = new ArrayList<>();
  private final List<String> leads = new ArrayList<>();
  private final List<String> evidence = new ArrayList<>();
  private final List<String> closings = new ArrayList<>();
  private final List<Chart> charts = new ArrayList<>();
  private final Set<String> suggestions = new LinkedHashSet<>();
  private final List<Problem> warnings = new ArrayList<>();
  private Focus focus;

  Execution(
      Request request,
      Run run,
      Vocabulary vocabulary,
      Focus asked,
      Map<String, Object> parameters) {
    this.request = request;
    this.run = run;
    this.vocabulary = vocabulary;
    this.asked = asked;
    this.focus = asked;
    this.parameters = parameters;
  }

  Reply reply(Definition workflow) {
    Speech speech = run.speech();
    Reply.Builder reply = Reply.builder(Route.ANALYSIS, Reply.Status.ANSWERED);
    try {
      workflow.steps().forEach(this::perform);
      if (leads.isEmpty() && evidence.isEmpty()) {
        evidence.add(
            speech.of(
                "The workflow %s has run; its steps hold the results.",
                "工作流%s已完成，结果见各步骤。", workflow.name()));
      }
    } catch (Halt halt) {
      // What was found before is still true, but must not pass for the whole answer.
      reply = request.failed(Route.ANALYSIS, halt.problem());
      leads.clear();
      leads.add(request.worded(halt.problem()).message());
      closings.clear();
      suggestions.clear();
    }
    Stream.concat(run.preface().stream(), run.notes().stream())
        .forEach(
            note ->
                warnings.add(
                    Problem.of(ProblemCode.of("analysis_limited"), note).withMessage(note)));
    return reply
        .text(text())
        .steps(steps)
        .charts(charts)
        .warnings(warnings)
        .suggestions(suggestions.stream().limit(4).toList())
        .sources(
            List.of(Source.of("workflow", workflow.name()).withExcerpt(workflow.description())))
        .build();
  }

  /** The answer comes first, and then a line of evidence for each step. */
  private String text() {
    Speech speech = run.speech();
    String bullet = leads.isEmpty() || evidence.size() < 2 ? "" : "- ";
    return Stream.of(
            speech.paragraph(run.preface()),
            speech.paragraph(leads),
            evidence.stream().map(line -> bullet + line).collect(Collectors.joining("\n")),
            speech.paragraph(closings),
            speech.paragraph(List.copyOf(run.notes())))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }

  private void perform(Definition.Step step) {
    long start = System.nanoTime();
    ReplyStep.Builder report = ReplyStep.builder(step.name());
    Definition.Action action = step.action();
    boolean holds =
        !(action instanceof Definition.Branch branch) || branch.condition().holds(this::value);
    try {
      request
          .session()
          .stopped()
          .ifPresent(
              problem -> {
                throw new Halt(problem);
              });
      refocus(step);
      report.arguments(focus.describe());
      Finding finding = new Finding(focus);
      if (action instanceof Definition.Query query) {
        finding = query(query, report);
      } else if (action instanceof Definition.Analyse analysis) {
        finding = analyse(analysis.algorithm());
      } else if (action instanceof Definition.Draw draw) {
        report.arguments(Map.of("step", draw.step()));
        draw(draw).ifPresent(finding::chart);
        finding.chart().ifPresent(charts::add);
      } else if (action instanceof Definition.Branch branch) {
        report.arguments(Map.of("if", branch.condition().text()));
        finding.value("holds", holds);
      }
      findings.put(step.name(), finding);
      focus = finding.focus();
      tell(
          finding,
          step.say()
              .map(say -> holds ? List.of(text(say)) : List.<String>of())
              .orElse(finding.sentences()),
          report);
    } catch (Halt halt) {
      report.problem(request.worded(halt.problem()));
      throw halt;
    } finally {
      ReplyStep done =
          report
              .children(run.queries().drain())
              .duration(Duration.ofNanos(System.nanoTime() - start))
              .build();
      steps.add(done);
      request.report(done);
    }
    if (action instanceof Definition.Branch branch) {
      (holds ? branch.then() : branch.otherwise()).forEach(this::perform);
    }
  }

  private void refocus(Definition.Step step) {
    if (step.reset().contains("period")) {
      focus =
          new Focus(
              focus.subjects(), asked.period(), asked.base(), focus.segment(), focus.direction());
    }
    if (step.reset().contains("segment")) {
      focus = focus.in(asked.segment());
    }
    step.metric()
        .map(
            name ->
                vocabulary
                    .metric(name.text())
                    .orElseThrow(
                        () ->
                            run.halt(
                                "This analysis needs data that is not available.", "该分析所需的数据不可用。")))
        .ifPresent(subject -> focus = focus.on(subject));
  }

  private Finding analyse(Algorithm algorithm) {
    try {
      return Algorithms.run(algorithm, run, focus);
    } catch (AnalysisException e) {
      throw new Halt(
          Problem.of(ProblemCode.UNANSWERABLE, String.valueOf(e.getMessage()))
              .withMessage(
                  run.speech().of("The data does not allow this analysis.", "现有数据无法支持该分析。")));
    }
  }

  private void tell(Finding finding, List<String> said, ReplyStep.Builder report) {
    finding.lead().ifPresent(leads::add);
    finding.closing().ifPresent(closings::add);
    if (!said.isEmpty()) {
      evidence.add(run.speech().paragraph(said));
    }
    suggestions.addAll(finding.suggestions());
    Map<String, Number> figures = new LinkedHashMap<>();
    finding
        .values()
        .forEach(
            (name, value) -> {
              if (value instanceof Boolean flag) {
                figures.put(name, flag ? 1 : 0);
              } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
                figures.put(name, number);
              }
            });
    report
        .figures(figures)
        .summary(
            run.speech()
                .paragraph(
                    Stream.of(finding.lead().stream(), said.stream(), finding.closing().stream())
                        .flatMap(each -> each)
                        .toList()));
    finding.table().ifPresent(report::table);
    finding.chart().ifPresent(report::chart);
  }

  private Finding query(Definition.Query query, ReplyStep.Builder report) {
    String sql =
        QueryText.of(query.sql(), run, focus, request.session().view().dialect(), this::value);
    report.sql(sql);
    Answer answer = request.session().run(sql);
    if (answer.result().filter(result -> !result.isTruncated()).isPresent()) {
      warnings.addAll(answer.warnings());
    }
    return QueryFindings.of(query, answer, run, focus);
  }

  private Optional<Chart> draw(Definition.Draw draw) {
    Finding source = requireNonNull(findings.get(draw.step()));
    return source
        .chart()
        .or(
            () ->
                source
                    .table()
                    .filter(table -> source.values().containsKey("rows") || draw.type().isPresent())
                    .map(table -> Chart.of(table).withLanguage(request.language())))
        .map(
            chart ->
                draw.type().filter(chart.alternatives()::contains).map(chart::as).orElse(chart))
        .map(chart -> draw.title().map(this::text).map(chart::withTitle).orElse(chart));
  }

  private Optional<Object> value(String name) {
    String[] parts = name.split("\\.", 2);
    return parts.length == 1
        ? Optional.ofNullable(parameters.get(name))
        : Optional.ofNullable(findings.get(parts[0]))
            .map(finding -> finding.values().get(parts[1].toLowerCase(Locale.ROOT)));
  }

  private String text(Definition.Words words) {
    boolean chinese = Wording.isChinese(request.language());
    return (chinese ? words.chinese() : words.english()).fill(name -> shown(name).orElse("–"));
  }

  private Optional<String> shown(String name) {
    Speech speech = run.speech();
    return switch (name) {
      case "metric" -> focus.subject().map(speech::name);
      case "period" -> focus.period().map(speech::span);
      case "period.start" -> focus.period().map(span -> span.first().toString());
      case "period.end" -> focus.period().map(span -> span.last().toString());
      case "segment" ->
          Optional.of(
              focus.segment().isAll()
                  ? speech.of("all", "全部")
                  : focus
                      .subject()
                      .map(subject -> speech.segment(subject, focus.segment()))
                      .orElse(focus.segment().toString()));
      default ->
          value(name)
              .map(
                  value ->
                      value instanceof Number number && Double.isFinite(number.doubleValue())
                          ? Numbers.text(number)
                          : Texts.clip(Texts.oneLine(value.toString()), 200));
    };
  }
}
