import org.jspecify.annotations.NullMarked;

/** The API, the SPIs and the pipeline. */
@NullMarked
@SuppressWarnings("module") // The modules that are let in on internals are built later.
module dev.nl2sql.core {
  requires transitive dev.nl2sql.sql;
  requires transitive java.sql;
  requires transitive org.jspecify;
  requires com.fasterxml.jackson.databind;
  requires com.github.benmanes.caffeine;
  requires io.pebbletemplates;
  requires org.slf4j;
  requires org.snakeyaml.engine;

  exports dev.nl2sql;
  exports dev.nl2sql.access;
  exports dev.nl2sql.database;
  exports dev.nl2sql.generation;
  exports dev.nl2sql.intent;
  exports dev.nl2sql.knowledge;
  exports dev.nl2sql.model;
  exports dev.nl2sql.privacy;
  exports dev.nl2sql.retrieval;
  exports dev.nl2sql.retry;
  exports dev.nl2sql.stage;
  exports dev.nl2sql.testing;
  exports dev.nl2sql.validation;
  exports dev.nl2sql.view;
  exports dev.nl2sql.internal.datasets to
      dev.nl2sql.semantic;
  exports dev.nl2sql.internal.time to
      dev.nl2sql.assistant,
      dev.nl2sql.lucene,
      dev.nl2sql.semantic;
  exports dev.nl2sql.internal.explain to
      dev.nl2sql.assistant;
  exports dev.nl2sql.internal.files to
      dev.nl2sql.assistant,
      dev.nl2sql.eval,
      dev.nl2sql.semantic;
  exports dev.nl2sql.internal.json to
      dev.nl2sql.assistant,
      dev.nl2sql.eval,
      dev.nl2sql.feedback;
  exports dev.nl2sql.internal.reply to
      dev.nl2sql.assistant,
      dev.nl2sql.feedback;
  exports dev.nl2sql.internal.scope to
      dev.nl2sql.assistant;
  exports dev.nl2sql.internal.text to
      dev.nl2sql.assistant,
      dev.nl2sql.eval,
      dev.nl2sql.feedback,
      dev.nl2sql.lucene,
      dev.nl2sql.semantic;

  uses dev.nl2sql.Listener;
  uses dev.nl2sql.privacy.SensitiveValueFinder;
  uses dev.nl2sql.access.AccessPolicy;
  uses dev.nl2sql.database.Database;
  uses dev.nl2sql.database.DatabaseProvider;
  uses dev.nl2sql.generation.SemanticLayer;
  uses dev.nl2sql.generation.SqlGenerator;
  uses dev.nl2sql.generation.SqlRewriter;
  uses dev.nl2sql.intent.IntentAnalyzer;
  uses dev.nl2sql.model.EmbeddingModel;
  uses dev.nl2sql.model.EmbeddingModelProvider;
  uses dev.nl2sql.model.LanguageModel;
  uses dev.nl2sql.model.LanguageModelProvider;
  uses dev.nl2sql.retrieval.KnowledgeSearch;
  uses dev.nl2sql.retrieval.Reranker;
  uses dev.nl2sql.retrieval.SchemaRetriever;
  uses dev.nl2sql.retrieval.SearchIndexProvider;
  uses dev.nl2sql.retrieval.ValueSearch;
  uses dev.nl2sql.retry.RetryPolicy;
  uses dev.nl2sql.validation.ResultVerifier;
  uses dev.nl2sql.validation.Validator;
}
