package dev.nl2sql;

import dev.nl2sql.sql.TableName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How an answer came about. Immutable; what does not apply is empty. */
public final class Reasons {
  private static final Reasons NONE = new Reasons("", "", Map.of(), List.of(), List.of());

  private final String generator;
  private final String explanation;
  private final Map<TableName, String> tables;
  private final List<String> knowledge;
  private final List<String> checks;

  private Reasons(
      String generator,
      String explanation,
      Map<TableName, String> tables,
      List<String> knowledge,
      List<String> checks) {
    this.generator = generator;
    this.explanation = explanation;
    this.tables = tables;
    this.knowledge = knowledge;
    this.checks = checks;
  }

  /** Returns no reasons. */
  public static Reasons none() {
    return NONE;
  }

  /** Returns these reasons with another {@link #generator()}. */
  public Reasons withGenerator(String generator) {
    return new Reasons(generator, explanation, tables, knowledge, checks);
  }

  /** Returns these reasons with another {@link #explanation()}. */
  public Reasons withExplanation(String explanation) {
    return new Reasons(generator, explanation, tables, knowledge, checks);
  }

  /** Returns these reasons with other {@link #tables()}. */
  public Reasons withTables(Map<TableName, String> tables) {
    return new Reasons(
        generator,
        explanation,
        Collections.unmodifiableMap(new LinkedHashMap<>(tables)),
        knowledge,
        checks);
  }

  /** Returns these reasons with other {@link #knowledge()}. */
  public Reasons withKnowledge(List<String> knowledge) {
    return new Reasons(generator, explanation, tables, List.copyOf(knowledge), checks);
  }

  /** Returns these reasons with other {@link #checks()}. */
  public Reasons withChecks(List<String> checks) {
    return new Reasons(generator, explanation, tables, knowledge, List.copyOf(checks));
  }

  /** The name of the generator that wrote the SQL, such as {@code model}. */
  public String generator() {
    return generator;
  }

  /** What the query does, in its generator's words. */
  public String explanation() {
    return explanation;
  }

  /** The tables that the SQL reads, each with why it was offered. */
  public Map<TableName, String> tables() {
    return tables;
  }

  /** The titles of the terms, examples and passages that the generator was given. */
  public List<String> knowledge() {
    return knowledge;
  }

  /** The checks that were passed, in order. */
  public List<String> checks() {
    return checks;
  }
}
