package dev.nl2sql.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Budget;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Stage;
import dev.nl2sql.internal.gateway.Lineup;
import dev.nl2sql.model.LanguageModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The models that a builder was given beside its main one. */
public final class ModelSettings {
  private static final Set<Stage> ASKING =
      Collections.unmodifiableSet(
          EnumSet.of(Stage.INTENT, Stage.LINKING, Stage.GENERATION, Stage.VERIFICATION));
  private static final String MODEL = "NL2SQL_MODEL";
  private static final String STANDBY = "NL2SQL_STANDBY_MODELS";

  private final Map<Stage, List<LanguageModel>> byStage = new EnumMap<>(Stage.class);
  private final List<LanguageModel> standbys = new ArrayList<>();
  private Duration rest = Duration.ofMinutes(1);

  /** Sets the only models that a stage uses. */
  public void set(Stage stage, LanguageModel model, List<LanguageModel> itsStandbys) {
    if (!ASKING.contains(requireNonNull(stage, "stage"))) {
      throw new IllegalArgumentException(stage + " calls no chat model; choose from " + ASKING);
    }
    byStage.put(stage, chain(requireNonNull(model, "model"), itsStandbys));
  }

  /** Adds a standby for the main model. */
  public void addStandby(LanguageModel model) {
    standbys.add(requireNonNull(model, "model"));
  }

  /** Sets how long a model is left alone after an outage. */
  public void rest(Duration rest) {
    if (rest.isNegative()) {
      throw new IllegalArgumentException("standbyRest must not be negative: " + rest);
    }
    this.rest = rest;
  }

  /**
   * Lines the models up. The environment names further ones only if it names the main one too, so
   * that no variable can send an application's prompts past the model that it chose in code.
   *
   * @param discover makes the model that an environment names
   */
  Optional<Lineup> lineup(
      Optional<LanguageModel> given,
      Map<String, String> environment,
      Function<Map<String, String>, Optional<LanguageModel>> discover,
      Budget budget) {
    Optional<LanguageModel> main = given.or(() -> discover.apply(environment));
    if (main.isEmpty()) {
      if (!byStage.isEmpty() || !standbys.isEmpty()) {
        throw new ConfigurationException(
            "There is a standby or a stage's model but no main one; set NL2SQL_MODEL, or give the builder a model.");
      }
      return Optional.empty();
    }
    Named named = new Named(given.isPresent() ? Map.of() : environment, discover, new HashMap<>());
    named.made().put(environment.getOrDefault(MODEL, "").strip(), main.get());
    Map<Stage, List<LanguageModel>> stages = new EnumMap<>(Stage.class);
    for (Stage stage : ASKING) {
      List<LanguageModel> models =
          byStage.containsKey(stage) ? byStage.get(stage) : named.by(MODEL + "_" + stage);
      if (!models.isEmpty()) {
        stages.put(stage, models);
      }
    }
    List<LanguageModel> general =
        chain(main.get(), standbys.isEmpty() ? named.by(STANDBY) : standbys);
    return Optional.of(new Lineup(general, stages, rest, budget));
  }

  private static List<LanguageModel> chain(LanguageModel first, List<LanguageModel> others) {
    return Stream.concat(Stream.of(first), others.stream()).toList();
  }

  /** The models that variables name, each made once. */
  private record Named(
      Map<String, String> environment,
      Function<Map<String, String>, Optional<LanguageModel>> discover,
      Map<String, LanguageModel> made) {

    List<LanguageModel> by(String variable) {
      return Stream.of(environment.getOrDefault(variable, "").split(",", -1))
          .map(String::strip)
          .filter(name -> !name.isEmpty())
          .map(name -> made.computeIfAbsent(name, unused -> make(variable, name)))
          .toList();
    }

    private LanguageModel make(String variable, String name) {
      Map<String, String> changed = new HashMap<>(environment);
      changed.put(MODEL, name);
      return discover
          .apply(changed)
          .orElseThrow(
              () ->
                  new ConfigurationException(
                      variable + " names " + name + ", which no provider is set up to serve."));
    }
  }
}
