/**
 * One dependency to begin with. It has no code: a module that requires it reads the core, JDBC, the
 * client of OpenAI-compatible models, retrieval and the semantic layer.
 */
module dev.nl2sql.starter {
  requires transitive dev.nl2sql.core;
  requires transitive dev.nl2sql.jdbc;
  requires transitive dev.nl2sql.lucene;
  requires transitive dev.nl2sql.openai;
  requires transitive dev.nl2sql.semantic;
}
