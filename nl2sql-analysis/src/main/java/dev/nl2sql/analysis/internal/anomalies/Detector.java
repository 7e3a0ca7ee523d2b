package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.Anomaly.Kind;
import dev.nl2sql.analysis.AnomalyReport;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.internal.anomalies.Novelties.News;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Walks through a series once. While an incident lasts its values are kept from the baseline, which
 * goes on as if nothing had happened, until the values return or have lasted long enough to be the
 * new level.
 */
public final class Detector {
  /** In an unruly series, one alarm is often followed by others that must be this much stronger. */
  private static final double AFTERSHOCK = 2;

  /**
   * In an orderly series, news must be this many deviations from its precedent, if it is one step
   * long.
   */
  private static final double NEWS_DEVIATIONS = 2.5;

  private final History history;
  private final Rhythm rhythm;
  private final Baseline baseline;
  private final double[] surprises;
  private final Bars bars;
  private final Findings findings;
  private final Novelties novelties;
  private final Recurrence recurrence;

  /** The known values since the last anomaly. */
  private int calm;

  private int nextRefit;

  /** The first step that no anomaly has claimed. */
  private int unclaimed;

  /** The latest step read. The walk goes back after an incident, but alarms are never backdated. */
  private int latest;

  private Detector(
      TimeSeries series, History history, Rhythm rhythm, Baseline baseline, double strictness) {
    this.history = history;
    this.rhythm = rhythm;
    this.baseline = baseline;
    surprises = new double[series.size()];
    Arrays.fill(surprises, Double.NaN);
    bars = new Bars(surprises, rhythm, strictness);
    findings = new Findings(series, history, bars);
    novelties = new Novelties(history);
    recurrence = new Recurrence(series, history, rhythm, surprises, findings::expected);
  }

  /** Searches against forecasts of one step at a time. */
  public static AnomalyReport search(TimeSeries series, Rhythm rhythm, double strictness) {
    History history = new History(series.values());
    Baseline baseline = new OwnBaseline(history, rhythm);
    return new Detector(series, history, rhythm, baseline, strictness).walk();
  }

  /** Searches against a user's forecasts. */
  public static AnomalyReport search(
      TimeSeries series, Rhythm rhythm, double strictness, Forecaster forecaster) {
    History history = new History(series.values());
    Baseline baseline = new ForecasterBaseline(series, history, forecaster);
    return new Detector(series, history, rhythm, baseline, strictness).walk();
  }

  private AnomalyReport walk() {
    int step = 0;
    for (int known = 0; known < rhythm.learningSteps(); step++) {
      known += history.isKnown(step) ? 1 : 0;
    }
    unclaimed = step;
    calm = rhythm.learningSteps();
    while (step < history.size()) {
      if (step >= nextRefit && !refit(step)) {
        // After a gap longer than the window, what is normal has to be learnt again.
        do {
          step++;
        } while (step < history.size() && !history.isKnown(step - 1));
        unclaimed = step;
        continue;
      }
      expect(step);
      double score = bars.score(unclaimed, step);
      boolean shaken = !bars.isOrderly() && calm < rhythm.learningSteps() / 4;
      if (Math.abs(score) > (shaken ? AFTERSHOCK : 1)) {
        if (!recurrence.explains(onset(step, score < 0 ? -1 : 1), step)) {
          step = follow(step, score);
          continue;
        }
        if (rhythm.stepsPerDay() == 1) {
          // A billing day does not make such a leap ordinary on any other day.
          bars.excuse(step);
        }
        // Or the next step would raise the alarm, as part of a run.
        unclaimed = step + 1;
        step++;
        continue;
      }
      calm += history.isKnown(step) ? 1 : 0;
      // Days and longer steps are too few for every ordinary course to have a precedent.
      if (rhythm.stepsPerDay() > 1 && calm >= rhythm.learningSteps() / 2) {
        reportNews(step);
      }
      step++;
    }
    return findings.report();
  }

  /** Returns whether the window holds enough to learn from. */
  private boolean refit(int step) {
    recurrence.pardonBefore(step);
    int from = rhythm.windowStart(step);
    long known =
        IntStream.range(from, step).filter(i -> !Double.isNaN(history.ordinary(i))).count();
    if (known < rhythm.learningSteps()) {
      return false;
    }
    baseline.refit(step);
    for (int i = from; i < step; i++) {
      surprises[i] = baseline.at(i).surprise(history.value(i));
    }
    bars.calibrate(history, step);
    nextRefit = step + Math.max(4, (step - from) / 10);
    for (int period : rhythm.periods()) {
      nextRefit = step < 2L * period ? (int) Math.min(nextRefit, 2L * period) : nextRefit;
    }
    return true;
  }

  private void expect(int step) {
    latest = Math.max(latest, step);
    Expectation expectation = baseline.at(step);
    surprises[step] = expectation.surprise(history.value(step));
    findings.expect(step, expectation);
  }

  private void reportNews(int step) {
    News news = novelties.at(step);
    if (news.score() <= 1) {
      return;
    }
    // Where the forecast explains the series, a course that it foresaw, give or take noise, is no
    // news.
    int start = Math.max(unclaimed, step - news.steps() + 1);
    double least = NEWS_DEVIATIONS * findings.deviation(start, step) / Math.cbrt(news.steps());
    boolean foreseen =
        bars.isOrderly()
            && (news.distance() < least || Math.abs(bars.score(unclaimed, step)) < 0.5);
    if (!foreseen) {
      boolean ongoing = step == history.size() - 1;
      findings.add(
          new Alarm(Kind.UNUSUAL_PATTERN, start, step, latest, latest, news.score(), ongoing),
          step);
      unclaimed = step + 1;
      calm = 0;
    }
  }

  /** Follows an alarm to its end, and returns the step at which to go on. */
  private int follow(int alarm, double alarmScore) {
    calm = 0;
    int sign = alarmScore < 0 ? -1 : 1;
    Incident incident = new Incident(onset(alarm, sign), alarm, sign);
    double score = Math.abs(alarmScore);
    boolean zeros = true;
    int raised = latest;
    int lasted = -1;
    int step = incident.start;
    for (; step < history.size() && !incident.isOver(); step++) {
      expect(step);
      if (step > alarm && !zeros && incident.isDwarfedBy(surprises[step])) {
        break;
      }
      history.setAbnormal(step, step, true);
      // A zero where zero is expected, as on a closing day, says nothing either way.
      boolean telling = history.value(step) != 0 || findings.expected(step) > 1e-9;
      incident.observe(step, telling ? surprises[step] : Double.NaN);
      if (lasted < 0 && !Alarm.isBrief(incident.start, incident.end())) {
        lasted = latest;
      }
      if (incident.end() >= step) {
        score = Math.max(score, sign * bars.score(incident.start, step));
        zeros &= !(Math.abs(history.value(step)) > 0);
      }
      if (step >= alarm && incident.length() >= rhythm.learningSteps() && !(zeros && sign < 0)) {
        findings.add(
            new Alarm(Kind.LEVEL_SHIFT, incident.start, step, raised, lasted, score, false), alarm);
        history.setAbnormal(incident.start, step, false);
        history.startLevelAt(
            incident.start,
            IntStream.rangeClosed(incident.start, step).mapToDouble(findings::expected).toArray());
        nextRefit = 0;
        unclaimed = step + 1;
        return unclaimed;
      }
    }
    int end = incident.end();
    Kind kind = sign > 0 ? Kind.SPIKE : allZero(incident.start, end) ? Kind.DROP_TO_ZERO : Kind.DIP;
    boolean ongoing = step == history.size() && !incident.isOver();
    findings.add(new Alarm(kind, incident.start, end, raised, lasted, score, ongoing), alarm);
    if (ongoing) {
      return step;
    }
    history.setAbnormal(end + 1, step - 1, false);
    unclaimed = end + 1;
    bars.update(unclaimed);
    return unclaimed;
  }

  /** The likeliest first step of a change that has shown by this one. */
  private int onset(int step, int sign) {
    int onset = step;
    double best = Double.NEGATIVE_INFINITY;
    double sum = 0;
    int count = 0;
    for (int i = step; i >= Math.max(unclaimed, step - Bars.LONGEST_RUN); i--) {
      if (!Double.isNaN(surprises[i])) {
        sum += sign * surprises[i];
        count++;
        if (sum / Math.sqrt(count) > best) {
          best = sum / Math.sqrt(count);
          onset = i;
        }
      }
    }
    return onset;
  }

  private boolean allZero(int first, int last) {
    return IntStream.rangeClosed(first, last).noneMatch(step -> Math.abs(history.value(step)) > 0);
  }
}
