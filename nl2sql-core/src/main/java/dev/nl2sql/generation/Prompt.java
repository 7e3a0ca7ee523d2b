package dev.nl2sql.generation;

import java.util.Locale;

/**
 * The templates that prompts are made from. Each can be replaced through the builder. Releases may
 * add more. Their variables are listed in {@code docs/reference/prompts.md}.
 */
public enum Prompt {
  /** The system message for writing SQL: the rules and the schema. */
  SYSTEM,
  /** Stored values, knowledge and the time, which the next two include as {@code context}. */
  CONTEXT,
  /** The user message for a first question. */
  QUESTION,
  /** The user message for a question that has earlier turns. */
  FOLLOW_UP,
  /** The user message after a failed attempt. */
  REPAIR,
  /** The system message for intent analysis. */
  INTENT_SYSTEM,
  /** The user message for intent analysis. */
  INTENT_QUESTION,
  /** The system message for judging a result. */
  VERIFICATION_SYSTEM,
  /** The user message for judging a result. */
  VERIFICATION_QUESTION,
  /** The user message for judging a query by the business's rules, after that system message. */
  REVIEW,
  /** What {@link Strategy#PLAN_FIRST} adds to the question. */
  PLAN_FIRST,
  /** What {@link Strategy#DECOMPOSED} adds to the question. */
  DECOMPOSED,
  /** The system message for choosing tables, columns and knowledge. */
  LINKING_SYSTEM,
  /** The user message for each step of that choice. */
  LINKING_QUESTION,
  /** The user message after a choice that could not be used. */
  LINKING_REPAIR;

  /** The name of the template's file, such as {@code follow-up.peb}. */
  public String fileName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-') + ".peb";
  }
}
