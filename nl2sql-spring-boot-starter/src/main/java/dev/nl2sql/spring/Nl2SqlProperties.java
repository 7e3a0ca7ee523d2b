package dev.nl2sql.spring;

import dev.nl2sql.Effort;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.privacy.Privacy;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.unit.DataSize;

/**
 * The properties. IDEs show these descriptions as plain text.
 *
 * @param enabled Whether to create the Nl2Sql bean.
 * @param policy Policy file that says who may see what, as a path or a classpath: location.
 * @param unrestricted Whether to run with no policy, so that everyone sees all that the database
 *     account can read.
 * @param knowledge Knowledge files or folders, as paths or classpath: locations.
 * @param dataSource Name of the DataSource bean to query. By default the only or primary one.
 * @param model Name of the chat model. Ignored if there is a LanguageModel bean.
 * @param provider Protocol of the chat model, openai or anthropic. By default the one that has a
 *     key or a URL.
 * @param standbyModels Names of the models that take over, in order, when the chat model is down.
 * @param embeddingModel Name of the embedding model at the OpenAI-compatible endpoint. Ignored if
 *     there is an EmbeddingModel bean.
 * @param embeddingCache Folder that keeps embeddings across restarts.
 * @param environment Further settings of the models, by the name of their environment variable,
 *     such as NL2SQL_JSON_MODE.
 * @param effort How much work goes into a question.
 * @param generation Whether the rules, the model or both write the SQL.
 * @param privacy What may reach a model.
 * @param sampleValues Whether stored values may go into prompts.
 * @param zone Time zone of "today". By default the system's.
 * @param maxAttempts Attempts at the SQL of a question. Ignored if there is a RetryPolicy bean.
 * @param maxClarifications Clarifying questions that may be asked in a row.
 * @param schemaTokenBudget Tokens of a prompt that the schema may take.
 * @param sqlRules Sentences to add to the prompt's rules for SQL.
 * @param allowedFunctions Further functions that SQL may call. Allow only ones that change nothing.
 * @param maxConcurrentQueries Queries that may run at once. By default there is no limit.
 * @param maxConcurrentQueriesPerTenant Queries of one tenant that may run at once. By default there
 *     is no limit.
 */
@ConfigurationProperties(Nl2SqlProperties.PREFIX)
record Nl2SqlProperties(
    @DefaultValue("true") boolean enabled,
    @Nullable String policy,
    @DefaultValue("false") boolean unrestricted,
    @DefaultValue List<String> knowledge,
    @Nullable String dataSource,
    @Nullable String model,
    @Nullable String provider,
    @DefaultValue List<String> standbyModels,
    @Nullable String embeddingModel,
    @Nullable Path embeddingCache,
    @DefaultValue OpenAi openai,
    @DefaultValue Anthropic anthropic,
    @DefaultValue Map<String, String> environment,
    @DefaultValue("balanced") Effort effort,
    @DefaultValue("metrics-first") GenerationMode generation,
    @DefaultValue("masked-values") Privacy privacy,
    @DefaultValue("true") boolean sampleValues,
    @Nullable ZoneId zone,
    @DefaultValue("3") int maxAttempts,
    @DefaultValue("2") int maxClarifications,
    @DefaultValue("4000") int schemaTokenBudget,
    @DefaultValue List<String> sqlRules,
    @DefaultValue List<String> allowedFunctions,
    @Nullable Integer maxConcurrentQueries,
    @Nullable Integer maxConcurrentQueriesPerTenant,
    @DefaultValue QueryLimits limits,
    @DefaultValue QuestionBudget budget,
    @DefaultValue SqlCache sqlCache) {
  static final String PREFIX = "nl2sql";

  /** Shows nothing, since some values are keys. */
  @Override
  public String toString() {
    return "Nl2SqlProperties";
  }

  /**
   * An OpenAI-compatible endpoint.
   *
   * @param baseUrl URL of an OpenAI-compatible endpoint. Replaces OPENAI_BASE_URL.
   * @param apiKey Key of that endpoint. Replaces OPENAI_API_KEY.
   */
  record OpenAi(@Nullable String baseUrl, @Nullable String apiKey) {
    @Override
    public String toString() {
      return "OpenAi";
    }
  }

  /**
   * A server of the Messages API.
   *
   * @param baseUrl URL of a server of Anthropic's Messages API. Replaces ANTHROPIC_BASE_URL.
   * @param apiKey Key of that server. Replaces ANTHROPIC_API_KEY. Needs nl2sql-llm-anthropic.
   */
  record Anthropic(@Nullable String baseUrl, @Nullable String apiKey) {
    @Override
    public String toString() {
      return "Anthropic";
    }
  }

  /**
   * The bounds of one query.
   *
   * @param maxRows Rows in a result. A longer one is marked as truncated.
   * @param maxBytes Memory that a result may take. A larger one is marked as truncated.
   * @param timeout Time that a query may run. A bare number is seconds.
   */
  record QueryLimits(
      @DefaultValue("1000") int maxRows,
      @DefaultValue("16MB") DataSize maxBytes,
      @DefaultValue("30s") @DurationUnit(ChronoUnit.SECONDS) Duration timeout) {}

  /**
   * What one question may spend. What is not set is left to the environment's variables.
   *
   * @param deadline Time that a question may take. A bare number is seconds.
   * @param maxModelCalls Calls of chat models for one question.
   * @param maxTokens Tokens of one question, in and out.
   */
  record QuestionBudget(
      @DurationUnit(ChronoUnit.SECONDS) @Nullable Duration deadline,
      @Nullable Integer maxModelCalls,
      @Nullable Long maxTokens) {}

  /**
   * The cache of SQL.
   *
   * @param entries Answered questions whose SQL is kept and tried again. 0 turns the cache off.
   * @param lifetime Time for which an entry is kept. A bare number is seconds.
   */
  record SqlCache(
      @DefaultValue("0") int entries,
      @DefaultValue("7d") @DurationUnit(ChronoUnit.SECONDS) Duration lifetime) {}
}
