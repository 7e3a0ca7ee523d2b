package dev.nl2sql.generation;

/**
 * How the model is asked to go about writing a query. Candidates from different strategies make
 * different mistakes, which is what gives a vote its worth. Releases may add more.
 */
public enum Strategy {
  /** Write the query at once. */
  DIRECT,
  /** Set out tables, joins, conditions and grouping in words, then write the query. */
  PLAN_FIRST,
  /** Split the question into smaller ones, answer each, then combine them. */
  DECOMPOSED
}
