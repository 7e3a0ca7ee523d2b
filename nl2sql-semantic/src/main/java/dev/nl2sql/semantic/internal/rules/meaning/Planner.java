package dev.nl2sql.semantic.internal.rules.meaning;

import dev.nl2sql.semantic.internal.rules.domain.Domain;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.grammar.Sentence;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import dev.nl2sql.semantic.internal.rules.plan.Unreadable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Turns one parse of a question into the plans that it can mean, if it makes sense at all. */
public final class Planner {
  /** A plan, and how unlikely the parse behind it is. */
  public record Weighed(Plan plan, int cost) {}

  private Planner() {}

  /** Returns the plans of a sentence, likeliest first. */
  public static List<Weighed> plans(Sentence sentence, Domain domain, LocalDate today) {
    Layout layout = new Layout(sentence);
    List<Weighed> plans = new ArrayList<>();
    try {
      new WordOrder(sentence, layout).check();
      int cost = sentence.cost() + new Attachment(sentence, layout, domain).cost();
      for (Frame implied : Implications.of(new Frame(domain, sentence, layout))) {
        for (Frame frame : Timing.of(implied, today)) {
          Plan plan =
              frame.allMeasures().isEmpty()
                  ? new Listings(frame).plan()
                  : new Summaries(frame).plan();
          new Soundness(frame, plan).check();
          plans.add(
              new Weighed(frame.has(Phrase.Share.class) ? Shares.of(frame, plan) : plan, cost));
        }
      }
    } catch (Unreadable e) {
      // If one choice fails, taking another for granted would be a guess.
      return List.of();
    }
    return plans;
  }
}
