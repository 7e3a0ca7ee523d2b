package dev.nl2sql.eval.internal.running;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Stage;
import dev.nl2sql.eval.internal.questions.FileNames;
import dev.nl2sql.eval.internal.questions.Layout;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds the instance that answers a database's questions. */
record Instances(Plan plan, ZonedDateTime now) {
  private static final String NAME = "{db}";
  private static final List<Stage> ASKING =
      List.of(Stage.INTENT, Stage.LINKING, Stage.GENERATION, Stage.VERIFICATION);

  /** Why the database cannot be had, if it cannot. */
  static Optional<String> lack(Plan plan, String database) {
    if (plan.jdbcUrl().isPresent()) {
      return plan.jdbcUrl().get().contains(NAME) && !FileNames.isPlain(database)
          ? Optional.of("The name \"" + database + "\" cannot stand for " + NAME + " in a URL.")
          : Optional.empty();
    }
    return database.isEmpty() || plan.file().layout().database(database).isPresent()
        ? Optional.empty()
        : Optional.of(
            "There is no SQLite file for the database " + database + " beside the questions.");
  }

  Nl2Sql open(String database) {
    Layout layout = plan.file().layout();
    Nl2SqlBuilder builder = Nl2Sql.builder().maxClarifications(0);
    plan.settings().accept(builder);
    plan.jdbcUrl()
        .map(url -> url.replace(NAME, database))
        .or(() -> layout.database(database).map(file -> "jdbc:sqlite:" + file.toUri()))
        .ifPresent(builder::jdbcUrl);
    if (plan.predictions().isPresent()) {
      builder.environment(Map.of());
    } else {
      layout.descriptions(database).ifPresent(builder::knowledge);
    }
    plan.replay()
        .ifPresent(
            replay -> {
              builder.model(replay);
              // A stage's own model, or a standby, would otherwise be called for real.
              ASKING.forEach(stage -> builder.model(stage, replay));
            });
    // Prompts state the time, and could not be replayed if it moved.
    return builder.clock(Clock.fixed(now.toInstant(), now.getZone())).build();
  }
}
