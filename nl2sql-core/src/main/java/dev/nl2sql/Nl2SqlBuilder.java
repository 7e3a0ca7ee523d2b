package dev.nl2sql;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.database.Database;
import dev.nl2sql.generation.Prompt;
import dev.nl2sql.generation.SemanticLayer;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.generation.SqlRewriter;
import dev.nl2sql.generation.Strategy;
import dev.nl2sql.intent.IntentAnalyzer;
import dev.nl2sql.internal.assembly.Assembler;
import dev.nl2sql.internal.assembly.Settings;
import dev.nl2sql.internal.assembly.VoterChoice;
import dev.nl2sql.internal.cache.SqlCache;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.privacy.Privacy;
import dev.nl2sql.privacy.SensitiveValueFinder;
import dev.nl2sql.retrieval.KnowledgeSearch;
import dev.nl2sql.retrieval.Reranker;
import dev.nl2sql.retrieval.SchemaRetriever;
import dev.nl2sql.retrieval.ValueSearch;
import dev.nl2sql.retry.RetryPolicy;
import dev.nl2sql.validation.ResultVerifier;
import dev.nl2sql.validation.Validator;
import dev.nl2sql.view.LiveKnowledge;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Executor;
import javax.sql.DataSource;

/**
 * Assembles an {@link Nl2Sql}. What is not set here is found by {@link java.util.ServiceLoader} or
 * has a default. Generators, rewriters, validators and listeners accumulate, yours before those
 * that are found; elsewhere the last call wins. Not thread-safe.
 *
 * <p>A setter refuses a value that can never work at once; {@link #build()} checks the rest. A
 * builder can be used again, and what it has built does not change with it.
 */
public final class Nl2SqlBuilder {
  private final Settings settings = new Settings();

  Nl2SqlBuilder() {}

  /** Connects by URL. For more than occasional questions, prefer a pooled {@link #dataSource}. */
  public Nl2SqlBuilder jdbcUrl(String url) {
    requireNonNull(url, "url");
    settings.connection = provider -> provider.open(url, new Properties());
    return this;
  }

  /** Connects by URL, with an account that should only be able to read. */
  public Nl2SqlBuilder jdbcUrl(String url, String user, String password) {
    requireNonNull(url, "url");
    Properties account = new Properties();
    account.setProperty("user", user);
    account.setProperty("password", password);
    settings.connection = provider -> provider.open(url, account);
    return this;
  }

  /** Borrows a connection for each query, and never holds one during a model call. */
  public Nl2SqlBuilder dataSource(DataSource dataSource) {
    requireNonNull(dataSource, "dataSource");
    settings.connection = provider -> provider.open(dataSource);
    return this;
  }

  /** Uses a database that you have set up, as with {@code JdbcDatabase.builder()}. */
  public Nl2SqlBuilder database(Database database) {
    settings.plugins.set(Database.class, database);
    settings.connection = null;
    return this;
  }

  /**
   * Sets the chat model. By default it is the one that {@code NL2SQL_MODEL} names. Without any, a
   * question that needs one fails as {@code no_model}.
   */
  public Nl2SqlBuilder model(LanguageModel model) {
    settings.plugins.set(LanguageModel.class, model);
    return this;
  }

  /**
   * Gives one stage a model of its own. That stage calls no other than it and {@code standbys}.
   *
   * @throws IllegalArgumentException unless the stage is intent, linking, generation or
   *     verification
   */
  public Nl2SqlBuilder model(Stage stage, LanguageModel model, LanguageModel... standbys) {
    settings.models.set(stage, model, List.of(standbys));
    return this;
  }

  /** Adds a model that takes over when those before it are down or keep inventing names. */
  public Nl2SqlBuilder standbyModel(LanguageModel model) {
    settings.models.addStandby(model);
    return this;
  }

  /**
   * Sets how long a model that has a standby is left alone after an outage, a minute by default.
   *
   * @throws IllegalArgumentException if {@code rest} is negative
   */
  public Nl2SqlBuilder standbyRest(Duration rest) {
    settings.models.rest(rest);
    return this;
  }

  /** Adds search by meaning to retrieval. By default the environment may name a model. */
  public Nl2SqlBuilder embeddingModel(EmbeddingModel embeddingModel) {
    settings.plugins.set(EmbeddingModel.class, embeddingModel);
    return this;
  }

  /** Keeps embeddings in this folder across restarts. By default they are only in memory. */
  public Nl2SqlBuilder embeddingCache(Path embeddingCache) {
    settings.embeddingCache = requireNonNull(embeddingCache, "embeddingCache");
    return this;
  }

  /** Replaces the process's environment variables as the place where models are looked up. */
  public Nl2SqlBuilder environment(Map<String, String> environment) {
    settings.environment = Map.copyOf(environment);
    return this;
  }

  /** Adds a knowledge file or folder, which is read at {@link #build()} and at each refresh. */
  public Nl2SqlBuilder knowledge(Path path) {
    requireNonNull(path, "path");
    settings.knowledge.add(() -> Knowledge.load(path));
    return this;
  }

  /** Adds knowledge that was built in code. */
  public Nl2SqlBuilder knowledge(Knowledge knowledge) {
    requireNonNull(knowledge, "knowledge");
    settings.knowledge.add(() -> knowledge);
    return this;
  }

  /** Sets the source of examples and terms that change at run time, such as users' feedback. */
  public Nl2SqlBuilder liveKnowledge(LiveKnowledge live) {
    settings.plugins.set(LiveKnowledge.class, live);
    return this;
  }

  /** Sets who may see what. Without a policy, everyone sees all that the account can read. */
  public Nl2SqlBuilder policy(AccessPolicy policy) {
    settings.plugins.set(AccessPolicy.class, policy);
    return this;
  }

  /** Lets SQL call these functions too. Allow only ones that read and change nothing else. */
  public Nl2SqlBuilder allowFunctions(String... names) {
    settings.functions.addAll(List.of(names));
    return this;
  }

  /**
   * Sets who writes the SQL, {@link GenerationMode#METRICS_FIRST} by default. Generators of your
   * own keep their turn, but in {@link GenerationMode#RULES} only those that use no model.
   */
  public Nl2SqlBuilder generation(GenerationMode mode) {
    settings.generation = requireNonNull(mode, "mode");
    return this;
  }

  /** Sets the effort, {@link Effort#BALANCED} by default. */
  public Nl2SqlBuilder effort(Effort effort) {
    settings.effort = requireNonNull(effort, "effort");
    return this;
  }

  /** Sets what each question may spend, by default {@link Budget#fromEnvironment}. */
  public Nl2SqlBuilder budget(Budget budget) {
    settings.budget = requireNonNull(budget, "budget");
    return this;
  }

  /** Sets the bounds of each query, {@link Limits#defaults()} by default. */
  public Nl2SqlBuilder limits(Limits limits) {
    settings.limits = requireNonNull(limits, "limits");
    return this;
  }

  /**
   * Lets at most this many queries run at once, dry runs, probes and samples included. The others
   * wait within their time limit, and tenants take turns. There is no limit by default.
   *
   * @throws IllegalArgumentException if {@code queries} is not positive
   */
  public Nl2SqlBuilder maxConcurrentQueries(int queries) {
    settings.maxQueries = positive("maxConcurrentQueries", queries);
    return this;
  }

  /**
   * Sets the {@linkplain #maxConcurrentQueries same limit} for each {@linkplain User#withTenant
   * tenant}. All users without a tenant count as one.
   *
   * @throws IllegalArgumentException if {@code queries} is not positive
   */
  public Nl2SqlBuilder maxConcurrentQueriesPerTenant(int queries) {
    settings.maxQueriesPerTenant = positive("maxConcurrentQueriesPerTenant", queries);
    return this;
  }

  /**
   * Keeps the SQL of up to this many answered questions for a week, and tries it before asking the
   * model the same again. It is guarded, checked and run afresh each time. Off by default.
   *
   * @throws IllegalArgumentException if {@code entries} is not positive
   * @see Answer#isFromCache()
   */
  public Nl2SqlBuilder sqlCache(int entries) {
    return sqlCache(entries, Duration.ofDays(7));
  }

  /**
   * As {@link #sqlCache(int)}, keeping an entry for {@code lifetime} after it was written.
   *
   * @throws IllegalArgumentException if either is not positive
   */
  public Nl2SqlBuilder sqlCache(int entries, Duration lifetime) {
    if (lifetime.isNegative() || lifetime.isZero()) {
      throw new IllegalArgumentException("The lifetime of sqlCache must be positive: " + lifetime);
    }
    settings.sqlCache = new SqlCache.Size(positive("The size of sqlCache", entries), lifetime);
    return this;
  }

  /** Sets what may reach a model, {@link Privacy#MASKED_VALUES} by default. */
  public Nl2SqlBuilder privacy(Privacy privacy) {
    settings.privacy = requireNonNull(privacy, "privacy");
    return this;
  }

  /** Adds a way to find the values to mask, beside declared columns and the built-in patterns. */
  public Nl2SqlBuilder sensitiveValueFinder(SensitiveValueFinder finder) {
    settings.plugins.add(SensitiveValueFinder.class, finder);
    return this;
  }

  /**
   * Sets whether stored values may go into prompts, as samples, matches and the first rows of a
   * result that is being judged. They may by default. {@link Privacy#SCHEMA_ONLY} turns this off
   * too, and also keeps values out of errors.
   */
  public Nl2SqlBuilder sampleValues(boolean sampleValues) {
    settings.sampleValues = sampleValues;
    return this;
  }

  /**
   * Sets whether the model writes portable ANSI SQL, which is then translated for the engine. By
   * default it writes the engine's dialect.
   *
   * @see Answer#draftSql()
   */
  public Nl2SqlBuilder portableSql(boolean portableSql) {
    settings.portableSql = portableSql;
    return this;
  }

  /**
   * Sets how many tokens of a prompt the schema may take, 4,000 by default. Knowledge may take half
   * as much again, and stored values a quarter.
   *
   * @throws IllegalArgumentException if {@code tokens} is below 100
   */
  public Nl2SqlBuilder schemaTokenBudget(int tokens) {
    if (tokens < 100) {
      throw new IllegalArgumentException("schemaTokenBudget must be at least 100: " + tokens);
    }
    settings.schemaTokenBudget = tokens;
    return this;
  }

  /**
   * Sets how many clarifying questions may be asked in a row, 2 by default. With 0, the likeliest
   * reading is always taken.
   *
   * @throws IllegalArgumentException unless {@code rounds} is from 0 to 10
   */
  public Nl2SqlBuilder maxClarifications(int rounds) {
    if (rounds < 0 || rounds > 10) {
      throw new IllegalArgumentException("maxClarifications must be from 0 to 10: " + rounds);
    }
    settings.maxClarifications = rounds;
    return this;
  }

  /** Adds a sentence to the prompt's rules for SQL. To enforce a rule, add a {@link #validator}. */
  public Nl2SqlBuilder sqlRule(String rule) {
    settings.rules.add(requireNonNull(rule, "rule"));
    return this;
  }

  /** Replaces one prompt's Pebble template. It is checked at {@link #build()}. */
  public Nl2SqlBuilder template(Prompt prompt, String source) {
    settings.templates.put(requireNonNull(prompt, "prompt"), requireNonNull(source, "source"));
    return this;
  }

  /** Replaces the templates for which this folder has a {@linkplain Prompt#fileName() file}. */
  public Nl2SqlBuilder templates(Path folder) {
    settings.templateFolder = requireNonNull(folder, "folder");
    return this;
  }

  /** Replaces intent analysis, and runs it at every effort. */
  public Nl2SqlBuilder intentAnalyzer(IntentAnalyzer intentAnalyzer) {
    settings.plugins.set(IntentAnalyzer.class, intentAnalyzer);
    return this;
  }

  /** Replaces the search for tables, which runs when the schema is larger than its budget. */
  public Nl2SqlBuilder retriever(SchemaRetriever retriever) {
    settings.plugins.set(SchemaRetriever.class, retriever);
    return this;
  }

  /** Replaces the search for terms, examples and passages. */
  public Nl2SqlBuilder knowledgeSearch(KnowledgeSearch knowledgeSearch) {
    settings.plugins.set(KnowledgeSearch.class, knowledgeSearch);
    return this;
  }

  /** Reorders what the knowledge search finds. There is none by default. */
  public Nl2SqlBuilder reranker(Reranker reranker) {
    settings.plugins.set(Reranker.class, reranker);
    return this;
  }

  /** Replaces the search for stored values. */
  public Nl2SqlBuilder valueSearch(ValueSearch valueSearch) {
    settings.plugins.set(ValueSearch.class, valueSearch);
    return this;
  }

  /** Adds a generator, which is asked before the model's. */
  public Nl2SqlBuilder generator(SqlGenerator generator) {
    settings.plugins.add(SqlGenerator.class, generator);
    return this;
  }

  /**
   * Adds a candidate to the vote of {@link Effort#THOROUGH}. Without any such call there is one for
   * each {@link Strategy}. Of equally good candidates, the one that was added first wins.
   */
  public Nl2SqlBuilder voter(Strategy strategy) {
    settings.voters.add(VoterChoice.of(strategy, Optional.empty()));
    return this;
  }

  /** Adds a {@linkplain #voter(Strategy) candidate} that another model writes and repairs. */
  public Nl2SqlBuilder voter(Strategy strategy, LanguageModel model) {
    settings.voters.add(VoterChoice.of(strategy, Optional.of(model)));
    return this;
  }

  /** Adds a {@linkplain #voter(Strategy) candidate} from a generator of your own. */
  public Nl2SqlBuilder voter(SqlGenerator generator) {
    settings.voters.add(VoterChoice.of(requireNonNull(generator, "generator")));
    return this;
  }

  /** Sets what reads and compiles datasets. By default it is found on the class path. */
  public Nl2SqlBuilder semanticLayer(SemanticLayer layer) {
    settings.plugins.set(SemanticLayer.class, layer);
    return this;
  }

  /** Adds a rewriter of generated SQL. */
  public Nl2SqlBuilder rewriter(SqlRewriter rewriter) {
    settings.plugins.add(SqlRewriter.class, rewriter);
    return this;
  }

  /** Adds a validator, which runs after the built-in guard. */
  public Nl2SqlBuilder validator(Validator validator) {
    settings.plugins.add(Validator.class, validator);
    return this;
  }

  /** Replaces the model's judging of results, and runs it at every effort. */
  public Nl2SqlBuilder verifier(ResultVerifier verifier) {
    settings.plugins.set(ResultVerifier.class, verifier);
    return this;
  }

  /** Sets what follows a failed attempt, {@code RetryPolicy.maxAttempts(3)} by default. */
  public Nl2SqlBuilder retryPolicy(RetryPolicy retryPolicy) {
    settings.plugins.set(RetryPolicy.class, retryPolicy);
    return this;
  }

  /** Adds a listener. */
  public Nl2SqlBuilder listener(Listener listener) {
    settings.plugins.add(Listener.class, listener);
    return this;
  }

  /** Sets the time and zone of "today", the system's by default. */
  public Nl2SqlBuilder clock(Clock clock) {
    settings.clock = requireNonNull(clock, "clock");
    return this;
  }

  /**
   * Sets where {@code askAsync} and the candidates of a vote work. By default the instance starts
   * up to 32 threads as needed.
   */
  public Nl2SqlBuilder executor(Executor executor) {
    settings.executor = requireNonNull(executor, "executor");
    return this;
  }

  /**
   * Sets whether {@link java.util.ServiceLoader} is consulted, as it is by default. The built-in
   * guard does not depend on it.
   */
  public Nl2SqlBuilder discovery(boolean enabled) {
    settings.plugins.discover(enabled);
    return this;
  }

  /** Sets where discovery looks. By default it is the building thread's context class loader. */
  public Nl2SqlBuilder classLoader(ClassLoader loader) {
    settings.plugins.discoverIn(requireNonNull(loader, "loader"));
    return this;
  }

  /**
   * Connects, reads the catalog and the knowledge, and indexes them.
   *
   * @throws ConfigurationException with the cause and what to do, if anything cannot be used
   */
  public Nl2Sql build() {
    return new Nl2Sql(Assembler.assemble(settings));
  }

  /**
   * Builds an instance, asks one question and closes it.
   *
   * @throws ConfigurationException as {@link #build()} does
   */
  public Answer ask(String question) {
    try (Nl2Sql nl2sql = build()) {
      return nl2sql.ask(question);
    }
  }

  private static int positive(String setting, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(setting + " must be positive: " + value);
    }
    return value;
  }
}
