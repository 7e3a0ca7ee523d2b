package dev.nl2sql.internal.gateway;

import dev.nl2sql.Budget;
import dev.nl2sql.Stage;
import dev.nl2sql.model.LanguageModel;
import java.time.Duration;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The chat models that may serve each stage, the preferred one first. Thread-safe. */
public final class Lineup {
  private final List<Seat> general;
  private final Map<Stage, List<Seat>> byStage = new EnumMap<>(Stage.class);
  private final Duration fairWait;

  /**
   * Creates the lineup of an instance.
   *
   * @param rest how long a model is left alone after an outage
   * @param usual the instance's budget
   */
  public Lineup(
      List<LanguageModel> general,
      Map<Stage, List<LanguageModel>> byStage,
      Duration rest,
      Budget usual) {
    IdentityHashMap<LanguageModel, Seat> seats = new IdentityHashMap<>();
    Function<LanguageModel, Seat> seat =
        model -> seats.computeIfAbsent(model, unused -> new Seat(model, rest));
    this.general = general.stream().map(seat).distinct().toList();
    byStage.forEach(
        (stage, models) -> this.byStage.put(stage, models.stream().map(seat).distinct().toList()));
    this.fairWait = usual.deadline().dividedBy(4);
  }

  /** One model for everything, with no standby. */
  public static Lineup of(LanguageModel model) {
    return new Lineup(List.of(model), Map.of(), Duration.ZERO, Budget.defaults());
  }

  List<Seat> seatsFor(Optional<Stage> stage) {
    return stage.map(byStage::get).orElse(general);
  }

  /** Whether a model that was given this long and did not answer is to blame, not the asker. */
  boolean isFairWait(Duration wait) {
    return wait.compareTo(fairWait) >= 0;
  }
}
