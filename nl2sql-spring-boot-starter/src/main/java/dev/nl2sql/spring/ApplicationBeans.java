package dev.nl2sql.spring;

import dev.nl2sql.Listener;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.database.Database;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.generation.SqlRewriter;
import dev.nl2sql.intent.IntentAnalyzer;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.privacy.SensitiveValueFinder;
import dev.nl2sql.retrieval.KnowledgeSearch;
import dev.nl2sql.retrieval.Reranker;
import dev.nl2sql.retrieval.SchemaRetriever;
import dev.nl2sql.retrieval.ValueSearch;
import dev.nl2sql.retry.RetryPolicy;
import dev.nl2sql.validation.ResultVerifier;
import dev.nl2sql.validation.Validator;
import dev.nl2sql.view.LiveKnowledge;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;

/** Gives the application's beans to the builder. */
final class ApplicationBeans {
  private final ListableBeanFactory beans;

  ApplicationBeans(ListableBeanFactory beans) {
    this.beans = beans;
  }

  boolean has(Class<?> type) {
    return beans.getBeanProvider(type).getIfAvailable() != null;
  }

  void giveDatabase(@Nullable String dataSourceName, Nl2SqlBuilder builder) {
    DataSources sources = new DataSources(beans);
    if (dataSourceName != null && !dataSourceName.isBlank()) {
      builder.dataSource(sources.named(dataSourceName.strip()));
    } else if (has(Database.class)) {
      one(Database.class, builder::database);
    } else {
      builder.dataSource(sources.onlyOrPrimary());
    }
  }

  void giveExtensions(Nl2SqlBuilder builder) {
    one(AccessPolicy.class, builder::policy);
    one(LanguageModel.class, builder::model);
    one(EmbeddingModel.class, builder::embeddingModel);
    one(LiveKnowledge.class, builder::liveKnowledge);
    one(IntentAnalyzer.class, builder::intentAnalyzer);
    one(SchemaRetriever.class, builder::retriever);
    one(KnowledgeSearch.class, builder::knowledgeSearch);
    one(Reranker.class, builder::reranker);
    one(ValueSearch.class, builder::valueSearch);
    one(ResultVerifier.class, builder::verifier);
    one(RetryPolicy.class, builder::retryPolicy);
    all(Knowledge.class, builder::knowledge);
    all(SqlGenerator.class, builder::generator);
    all(SqlRewriter.class, builder::rewriter);
    all(Validator.class, builder::validator);
    all(SensitiveValueFinder.class, builder::sensitiveValueFinder);
    all(Listener.class, builder::listener);
    all(Nl2SqlCustomizer.class, customizer -> customizer.customize(builder));
  }

  /** Of several beans the primary one is taken; without one, Spring fails and lists them. */
  private <T> void one(Class<T> type, Consumer<T> slot) {
    beans.getBeanProvider(type).ifAvailable(slot);
  }

  private <T> void all(Class<T> type, Consumer<T> slot) {
    beans.getBeanProvider(type).orderedStream().forEachOrdered(slot);
  }
}
