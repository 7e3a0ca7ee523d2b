package dev.nl2sql.assistant.internal.agent;

import dev.nl2sql.Problem;
import dev.nl2sql.assistant.Source;
import dev.nl2sql.assistant.chart.Chart;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What an agent and its sub-agents have spent and done in one request. */
final class Progress {
  final List<PausedState.Entry> log = new ArrayList<>();
  final Set<String> effects = new LinkedHashSet<>();
  final List<Chart> charts = new ArrayList<>();
  final Set<Source> sources = new LinkedHashSet<>();
  final Set<Problem> warnings = new LinkedHashSet<>();

  private int stepsLeft;
  private int lastResult;

  Progress(int steps) {
    this.stepsLeft = steps;
  }

  int stepsLeft() {
    return stepsLeft;
  }

  void spendStep() {
    stepsLeft--;
  }

  String newResultName() {
    return "r" + ++lastResult;
  }

  /** Keeps new results clear of a name from before a pause. */
  void reserve(String name) {
    if (!name.isEmpty()) {
      lastResult = Math.max(lastResult, Integer.parseInt(name.substring(1)));
    }
  }
}
