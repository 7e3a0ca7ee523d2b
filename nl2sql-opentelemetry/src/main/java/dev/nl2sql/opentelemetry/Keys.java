package dev.nl2sql.opentelemetry;

import static io.opentelemetry.api.common.AttributeKey.booleanKey;
import static io.opentelemetry.api.common.AttributeKey.longKey;
import static io.opentelemetry.api.common.AttributeKey.stringArrayKey;
import static io.opentelemetry.api.common.AttributeKey.stringKey;

import io.opentelemetry.api.common.AttributeKey;
import java.util.List;
import java.util.Locale;

/** The names of attributes: those of the conventions, version 1.41, and the library's own. */
final class Keys {
  static final AttributeKey<String> OPERATION = stringKey("gen_ai.operation.name");
  static final AttributeKey<String> WORKFLOW = stringKey("gen_ai.workflow.name");
  // Later versions name a workflow by this one.
  static final AttributeKey<String> AGENT = stringKey("gen_ai.agent.name");
  static final AttributeKey<String> PROVIDER = stringKey("gen_ai.provider.name");
  static final AttributeKey<String> MODEL = stringKey("gen_ai.request.model");
  static final AttributeKey<Long> MAX_TOKENS = longKey("gen_ai.request.max_tokens");
  static final AttributeKey<String> OUTPUT_TYPE = stringKey("gen_ai.output.type");
  static final AttributeKey<List<String>> FINISH_REASONS =
      stringArrayKey("gen_ai.response.finish_reasons");
  static final AttributeKey<Long> INPUT_TOKENS = longKey("gen_ai.usage.input_tokens");
  static final AttributeKey<Long> OUTPUT_TOKENS = longKey("gen_ai.usage.output_tokens");
  static final AttributeKey<Long> CACHED_TOKENS = longKey("gen_ai.usage.cache_read.input_tokens");
  static final AttributeKey<String> TOKEN_TYPE = stringKey("gen_ai.token.type");
  static final AttributeKey<String> INPUT_MESSAGES = stringKey("gen_ai.input.messages");
  static final AttributeKey<String> OUTPUT_MESSAGES = stringKey("gen_ai.output.messages");
  static final AttributeKey<String> ERROR_TYPE = stringKey("error.type");
  static final AttributeKey<String> QUERY_TEXT = stringKey("db.query.text");
  static final AttributeKey<String> USER = stringKey("user.id");

  static final AttributeKey<String> CALL = stringKey("nl2sql.operation");
  static final AttributeKey<String> ANSWER_ID = stringKey("nl2sql.answer.id");
  static final AttributeKey<String> STATUS = stringKey("nl2sql.status");
  static final AttributeKey<String> PROBLEM = stringKey("nl2sql.problem");
  static final AttributeKey<List<String>> PROBLEMS = stringArrayKey("nl2sql.problems");
  static final AttributeKey<List<String>> WARNINGS = stringArrayKey("nl2sql.warnings");
  static final AttributeKey<Boolean> FROM_CACHE = booleanKey("nl2sql.from_cache");
  static final AttributeKey<Long> ROWS = longKey("nl2sql.rows");
  static final AttributeKey<Long> MODEL_CALLS = longKey("nl2sql.usage.model_calls");
  static final AttributeKey<Long> ALL_INPUT_TOKENS = longKey("nl2sql.usage.input_tokens");
  static final AttributeKey<Long> ALL_OUTPUT_TOKENS = longKey("nl2sql.usage.output_tokens");
  static final AttributeKey<String> STAGE = stringKey("nl2sql.stage");
  static final AttributeKey<Long> ATTEMPT = longKey("nl2sql.attempt");
  static final AttributeKey<String> VOTER = stringKey("nl2sql.voter");
  static final AttributeKey<String> PURPOSE = stringKey("nl2sql.purpose");
  static final AttributeKey<Long> TEXTS = longKey("nl2sql.embedding.texts");
  static final AttributeKey<List<String>> TABLES = stringArrayKey("nl2sql.tables");
  static final AttributeKey<String> TENANT = stringKey("nl2sql.tenant");

  private Keys() {}

  /** A constant as the value of an attribute. */
  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
