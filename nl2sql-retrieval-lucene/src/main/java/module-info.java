import org.jspecify.annotations.NullMarked;

/** Finds tables, columns, values and knowledge. */
@NullMarked
module dev.nl2sql.lucene {
  requires transitive dev.nl2sql.core;
  requires org.apache.lucene.analysis.common;
  requires org.apache.lucene.core;
  requires org.slf4j;

  exports dev.nl2sql.lucene;

  provides dev.nl2sql.retrieval.SearchIndexProvider with
      dev.nl2sql.lucene.LuceneIndexProvider;
}
