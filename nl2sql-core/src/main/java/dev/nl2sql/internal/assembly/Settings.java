package dev.nl2sql.internal.assembly;

import dev.nl2sql.Budget;
import dev.nl2sql.Effort;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.Limits;
import dev.nl2sql.database.Database;
import dev.nl2sql.database.DatabaseProvider;
import dev.nl2sql.generation.Prompt;
import dev.nl2sql.internal.cache.SqlCache;
import dev.nl2sql.internal.concurrent.LimitedDatabase;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.privacy.Privacy;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a builder has been told. The assembler copies what it needs, so a builder can be reused. */
public final class Settings {
  public final Plugins plugins = new Plugins();
  public final ModelSettings models = new ModelSettings();
  public final List<Supplier<Knowledge>> knowledge = new ArrayList<>();
  public final List<String> rules = new ArrayList<>();
  public final List<String> functions = new ArrayList<>();
  public final List<VoterChoice> voters = new ArrayList<>();
  public final Map<Prompt, String> templates = new EnumMap<>(Prompt.class);
  public @Nullable Function<DatabaseProvider, Database> connection;
  public @Nullable Path templateFolder;
  public @Nullable Path embeddingCache;
  public SqlCache.@Nullable Size sqlCache;
  public @Nullable Budget budget;
  public @Nullable Executor executor;
  public Map<String, String> environment = System.getenv();
  public GenerationMode generation = GenerationMode.METRICS_FIRST;
  public Effort effort = Effort.BALANCED;
  public Limits limits = Limits.defaults();
  public Clock clock = Clock.system(ZoneId.systemDefault());
  public int schemaTokenBudget = 4_000;
  public int maxClarifications = 2;
  public int maxQueries = LimitedDatabase.NO_LIMIT;
  public int maxQueriesPerTenant = LimitedDatabase.NO_LIMIT;
  public boolean sampleValues = true;
  public Privacy privacy = Privacy.MASKED_VALUES;
  public boolean portableSql;

  boolean showsValues() {
    return sampleValues && privacy != Privacy.SCHEMA_ONLY;
  }
}
