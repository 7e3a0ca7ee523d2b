package dev.nl2sql.semantic.internal.rules;

import dev.nl2sql.semantic.internal.rules.grammar.Sentence;
import dev.nl2sql.semantic.internal.rules.plan.Plan;

/**
 * One meaning of a question that can be run, with the parse behind it for a follow-up to change.
 */
record Reading(Sentence sentence, Plan plan, String sql, int cost, boolean followsUp) {}
