package dev.nl2sql.internal.assembly;

import dev.nl2sql.Budget;
import dev.nl2sql.Cancellation;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Listener;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.database.Database;
import dev.nl2sql.database.DatabaseProvider;
import dev.nl2sql.generation.Prompt;
import dev.nl2sql.generation.SemanticLayer;
import dev.nl2sql.internal.cache.SqlCache;
import dev.nl2sql.internal.checks.QueryChecks;
import dev.nl2sql.internal.concurrent.LimitedDatabase;
import dev.nl2sql.internal.evidence.ConfirmedValues;
import dev.nl2sql.internal.evidence.Searches;
import dev.nl2sql.internal.gateway.Allowance;
import dev.nl2sql.internal.gateway.Lineup;
import dev.nl2sql.internal.gateway.ModelGateway;
import dev.nl2sql.internal.gateway.Trace;
import dev.nl2sql.internal.pipeline.Lifetime;
import dev.nl2sql.internal.pipeline.Snapshot;
import dev.nl2sql.internal.pipeline.Wiring;
import dev.nl2sql.internal.privacy.PrivacyRules;
import dev.nl2sql.internal.prompt.Prompts;
import dev.nl2sql.internal.prompt.Templates;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingModelProvider;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.LanguageModelProvider;
import dev.nl2sql.privacy.Privacy;
import dev.nl2sql.privacy.SensitiveValueFinder;
import dev.nl2sql.retrieval.IndexSource;
import dev.nl2sql.retrieval.KnowledgeSearch;
import dev.nl2sql.retrieval.Reranker;
import dev.nl2sql.retrieval.SchemaRetriever;
import dev.nl2sql.retrieval.SearchIndex;
import dev.nl2sql.retrieval.SearchIndexProvider;
import dev.nl2sql.retrieval.ValueSearch;
import dev.nl2sql.validation.Validator;
import dev.nl2sql.view.Lessons;
import dev.nl2sql.view.LiveKnowledge;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Puts an instance together from a builder's settings. */
public final class Assembler {

  private final Settings settings;
  private final Plugins plugins;
  private final Lifetime lifetime;
  private final Optional<SemanticLayer> layer;

  private Assembler(Settings settings) {
    this.settings = settings;
    this.plugins = settings.plugins;
    this.layer = plugins.one(SemanticLayer.class);
    this.lifetime = new Lifetime(settings.executor);
  }

  /** Returns a running instance, or throws with nothing left open. */
  public static Engine assemble(Settings settings) {
    Assembler assembler = new Assembler(settings);
    try {
      return assembler.engine();
    } catch (RuntimeException | Error e) {
      assembler.lifetime.close();
      throw e;
    }
  }

  private Engine engine() {
    Templates templates = templates();
    Budget budget =
        settings.budget == null ? Budget.fromEnvironment(settings.environment) : settings.budget;
    Optional<Lineup> model =
        settings.models.lineup(
            plugins.one(LanguageModel.class), settings.environment, this::modelNamedIn, budget);
    Optional<EmbeddingModel> embeddings =
        plugins
            .one(EmbeddingModel.class)
            .or(
                () ->
                    plugins.provided(
                        EmbeddingModelProvider.class,
                        provider -> provider.fromEnvironment(settings.environment),
                        lifetime::own));
    Database database =
        LimitedDatabase.of(database(), settings.maxQueries, settings.maxQueriesPerTenant);
    AccessPolicy policy = plugins.one(AccessPolicy.class).orElseGet(AccessPolicy::unrestricted);
    SchemaState schema =
        new SchemaState(database, policy, settings.knowledge, settings.functions, layer);
    List<Listener> listeners = plugins.all(Listener.class);
    Function<Snapshot, IndexSource> source = indexSource(embeddings, listeners);
    Optional<SearchIndex> index =
        plugins
            .one(SearchIndexProvider.class)
            .map(provider -> lifetime.own(provider.open(source.apply(schema.current()))));
    Searches searches = searches(index, database);
    Prompts prompts =
        new Prompts(
            templates,
            database.product(),
            settings.rules,
            settings.showsValues(),
            settings.portableSql);
    Presets presets = new Presets(settings, prompts, model.isPresent(), layer);
    Wiring wiring =
        new Wiring(
            database,
            schema::current,
            policy,
            new PrivacyRules(settings.privacy, plugins.all(SensitiveValueFinder.class)),
            plugins.given(LiveKnowledge.class).orElse(user -> Lessons.none()),
            model,
            embeddings,
            searches,
            presets.byEffort(),
            plugins.all(Validator.class),
            new QueryChecks(searches.values(), settings.showsValues()),
            Optional.ofNullable(settings.sqlCache).map(size -> new SqlCache(size, settings.clock)),
            listeners,
            new Wiring.Defaults(
                settings.effort,
                settings.limits,
                budget,
                settings.clock,
                settings.maxClarifications,
                settings.showsValues(),
                settings.generation));
    return new Engine(
        wiring,
        lifetime,
        () ->
            schema.refresh(
                fresh -> index.ifPresent(present -> present.update(source.apply(fresh)))));
  }

  private Optional<LanguageModel> modelNamedIn(Map<String, String> environment) {
    return plugins.provided(
        LanguageModelProvider.class,
        provider -> provider.fromEnvironment(environment),
        lifetime::own);
  }

  private Templates templates() {
    Map<Prompt, String> overrides = new EnumMap<>(Prompt.class);
    if (settings.templateFolder != null) {
      overrides.putAll(Templates.readFolder(settings.templateFolder));
    }
    overrides.putAll(settings.templates);
    return new Templates(overrides);
  }

  private Database database() {
    Function<DatabaseProvider, Database> connection = settings.connection;
    if (connection == null) {
      return plugins
          .one(Database.class)
          .orElseThrow(
              () ->
                  new ConfigurationException(
                      "No database was named; call jdbcUrl, dataSource or database on the builder."));
    }
    DatabaseProvider provider =
        plugins
            .one(DatabaseProvider.class)
            .orElseThrow(
                () ->
                    new ConfigurationException(
                        "Nothing was found that can open a JDBC database; add nl2sql-jdbc and leave discovery on, or call database on the builder."));
    return lifetime.own(connection.apply(provider));
  }

  private Function<Snapshot, IndexSource> indexSource(
      Optional<EmbeddingModel> embeddings, List<Listener> listeners) {
    ModelGateway gateway =
        new ModelGateway(
            new Trace(listeners),
            new Allowance(Optional.empty(), new Cancellation()),
            lifetime.alarms(),
            User.anonymous());
    Optional<Path> cache = Optional.ofNullable(settings.embeddingCache);
    boolean sampleValues = settings.showsValues();
    return snapshot -> {
      IndexSource.Builder source =
          IndexSource.builder(snapshot.guard().catalog(), snapshot.knowledge())
              .sampleValues(sampleValues);
      embeddings.map(gateway::embeddings).ifPresent(source::embeddingModel);
      cache.ifPresent(source::embeddingCache);
      return source.build();
    };
  }

  private Searches searches(Optional<SearchIndex> index, Database database) {
    return new Searches(
        plugins.one(SchemaRetriever.class).or(() -> index.map(SearchIndex::tables)),
        plugins
            .one(KnowledgeSearch.class)
            .or(() -> index.map(SearchIndex::knowledge))
            .orElse(request -> List.of()),
        plugins.one(Reranker.class),
        plugins
            .one(ValueSearch.class)
            .filter(own -> settings.privacy != Privacy.SCHEMA_ONLY)
            .<ValueSearch>map(own -> new ConfirmedValues(own, database.variesByUser()))
            .or(() -> index.map(SearchIndex::values))
            .orElse(request -> List.of()),
        settings.schemaTokenBudget);
  }
}
