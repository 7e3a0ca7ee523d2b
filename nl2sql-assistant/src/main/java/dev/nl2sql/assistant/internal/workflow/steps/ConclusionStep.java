package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.scan.Comparison;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the answer before the evidence, and what to do next after it. */
final class ConclusionStep {
  private ConclusionStep() {}

  static Finding run(Run run, Focus focus) {
    Story story = run.story();
    Frame frame = story.asked != null ? story.asked : run.frame(focus);
    Speech speech = run.speech();
    Subject subject = frame.subject();
    Expectation expectation = run.expect(frame);
    story.totalIsUnusual |= expectation.isUnusual();
    double change = Math.signum(expectation.actual() - BaselineStep.previous(run, frame));
    String topic = speech.topic(subject, frame.segment());

    List<String> lead = new ArrayList<>();
    if (focus.direction() != 0 && change * focus.direction() <= 0) {
      lead.add(
          focus.direction() < 0
              ? speech.of(
                  "There was no drop in %s%s.",
                  "%s并没有下降%s。", topic, change > 0 ? speech.of(", but a rise", "，而是上升了") : "")
              : speech.of(
                  "There was no rise in %s%s.",
                  "%s并没有上升%s。", topic, change < 0 ? speech.of(", but a drop", "，而是下降了") : ""));
    }
    Finding finding = new Finding(focus).value("found", story.isUnusual());
    if (story.isUnusual()) {
      lead.add(verdict(run, frame, topic, change));
      finding.close(advice(run, frame));
    } else if (expectation.whole().isEmpty()) {
      lead.add(speech.of("There is too little history to name a cause.", "历史数据太少，无法判断原因。"));
    } else if (Math.abs(expectation.score()) < Expectation.SUSPECT) {
      lead.add(
          speech.of(
              "Nothing unusual happened: %s stayed within the normal ups and downs.",
              "没有发生异常：%s的变化属于正常波动。", topic));
    } else {
      lead.add(
          speech.of(
              "Nothing unusual happened, as far as the data shows: %s came out on the %s side, but chance does that now and then.",
              "从数据看没有发生异常：%s略%s，但随机波动偶尔也会如此。",
              topic,
              expectation.score() < 0 ? speech.of("low", "偏低") : speech.of("high", "偏高")));
    }
    if (!story.isUnusual() && expectation.whole().isPresent() && !frame.canBeJudged()) {
      run.note("The history is short, so only a large change would show.", "历史数据较短，只有较大的变化才能被发现。");
    }
    if (story.driver != null) {
      finding.suggest(
          Questions.why(speech, story.driver.subject(), frame.segment(), frame.period()));
    }
    return finding
        .lead(speech.paragraph(lead))
        .suggest(Questions.forecast(speech, subject, frame.segment()))
        .suggest(Questions.related(speech, subject))
        .table(List.of("finding", "value"), findings(story));
  }

  private static String verdict(Run run, Frame frame, String topic, double change) {
    Speech speech = run.speech();
    Story story = run.story();
    double sign = story.sign(run, frame);
    String how = how(speech, story, frame.subject());
    String level = sign < 0 ? speech.of("low", "偏低") : speech.of("high", "偏高");
    if (story.culprits().isEmpty()) {
      return speech.sentence(
          "%1$s came out unusually %2$s%3$s%4$s.",
          "%1$s%3$s明显%2$s%4$s。",
          topic,
          level,
          story.searched.isEmpty() ? "" : speech.of(" across the board", "整体"),
          how.isEmpty() ? "" : speech.of(": %s", "：%s", how));
    }
    String where =
        String.join(
            speech.of(", and from ", "，以及"),
            story.culprits().stream()
                .map(segment -> speech.segment(frame.subject(), segment))
                .toList());
    String detail = how.isEmpty() ? "" : speech.of(", where %s", "：%s", how);
    if (sign == change) {
      double gap = run.expect(frame).whole().map(Comparison::gap).orElse(Double.NaN);
      double explained =
          story.causes.stream()
                  .filter(cause -> cause.sign() == sign)
                  .mapToDouble(Story.Cause::effect)
                  .sum()
              / gap;
      return speech.of(
          "The %1$s in %2$s comes %3$sfrom %4$s%5$s.",
          "%2$s%1$s的%3$s原因在于%4$s%5$s。",
          sign < 0 ? speech.of("drop", "下降") : speech.of("rise", "上升"),
          topic,
          explained > 0 && explained < 0.5 ? speech.of("partly ", "部分") : "",
          where,
          detail);
    }
    return speech.sentence(
        "%1$s came out unusually %2$s for %3$s%4$s.",
        "%3$s的%1$s明显%2$s%4$s。",
        topic,
        level,
        speech.segment(frame.subject(), story.culprits().get(0)),
        detail);
  }

  /** What changed beneath the metric, if that says more than the metric does. */
  private static String how(Speech speech, Story story, Subject subject) {
    Story.Driver driver = story.driver;
    if (story.isMix()) {
      Story.Cause mix = story.causes.get(0);
      String of = speech.name(subject.denominator());
      return mix.actual() < mix.expected()
          ? speech.of("the share of %s fell", "其%s占比下降", of)
          : speech.of("the share of %s rose", "其%s占比上升", of);
    } else if (story.leak != null) {
      return leak(speech, story.leak);
    } else if (driver == null
        || (subject.metric().components().isEmpty() && !driver.subject().isLevel())) {
      return "";
    }
    return driver.fell()
        ? speech.of("%s fell", "%s下降", speech.name(driver.subject()))
        : speech.of("%s rose", "%s上升", speech.name(driver.subject()));
  }

  private static String leak(Speech speech, Story.Leak leak) {
    String step = speech.name(leak.step());
    String way = leak.worse() ? speech.of("fewer", "减少") : speech.of("more", "增加");
    return leak.before()
        .map(
            before ->
                speech.of(
                    "%1$s %2$s became %3$s", "从%2$s到%3$s的转化%1$s", way, speech.name(before), step))
        .orElseGet(() -> speech.of("there were %1$s %2$s", "%2$s%1$s", way, step));
  }

  private static String advice(Run run, Frame frame) {
    Speech speech = run.speech();
    Story story = run.story();
    Story.Leak leak = story.leak;
    String where =
        story.culprits().isEmpty() ? "" : speech.segment(frame.subject(), story.culprits().get(0));
    String when = speech.day((story.lasted != null ? story.lasted : frame.period()).first());
    String in = where.isEmpty() ? "" : speech.of(" for %s", "%s中", where);
    String what;
    if (leak != null && leak.before().isPresent()) {
      what =
          speech.of(
              "check what changed around %1$s between %2$s and %3$s%4$s, such as a release, an outage or a price",
              "排查%1$s前后%4$s从%2$s到%3$s的环节有何变动，例如发版、故障或调价",
              when,
              speech.name(leak.before().get()),
              speech.name(leak.step()),
              in);
    } else if (leak != null) {
      what =
          speech.of(
              "check what changed around %1$s in the sources of %2$s%3$s, such as a campaign or the tracking",
              "排查%1$s前后%3$s%2$s的来源有何变动，例如投放或埋点", when, speech.name(leak.step()), in);
    } else if (story.driver != null && !how(speech, story, frame.subject()).isEmpty()) {
      what =
          speech.of(
              "find out what changed %2$s%3$s around %1$s",
              "排查%1$s前后%3$s%2$s变化的原因", when, speech.name(story.driver.subject()), in);
    } else if (!where.isEmpty()) {
      what =
          speech.of(
              "ask whoever looks after %2$s what changed around %1$s, and check that its data is complete",
              "向%2$s的负责人了解%1$s前后有何变动，并确认其数据完整", when, where);
    } else {
      what =
          speech.of(
              "look for something around %s that touched everything, such as a holiday, an outage or a late data load",
              "排查%s前后影响全局的因素，例如节假日、故障或数据延迟", when);
    }
    return speech.of(
        "Next: %s%s.",
        "建议：%s%s。", what, story.ongoing ? speech.of(". It is still going on", "。该变化仍在持续") : "");
  }

  /** The conclusion for a program to read. */
  private static List<List<@Nullable Object>> findings(Story story) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    rows.add(Finding.row("unusual", String.valueOf(story.isUnusual())));
    story.culprits().forEach(segment -> rows.add(Finding.row("segment", segment.toString())));
    if (story.lasted != null) {
      rows.add(Finding.row("period", story.lasted.toString()));
    }
    if (story.driver != null) {
      rows.add(Finding.row("component", story.driver.subject().name()));
    }
    if (story.leak != null) {
      rows.add(Finding.row("funnel_step", story.leak.step().name()));
    }
    return rows;
  }
}
