package dev.nl2sql;

import dev.nl2sql.sql.TableName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * How an answer came about. Sentences are in the asker's language. Immutable; what does not apply
 * is empty.
 */
public final class Reasons {
  private static final Reasons NONE = new Reasons(new Parts());

  private final Parts parts;

  private Reasons(Parts parts) {
    this.parts = parts;
  }

  /** Returns no reasons. */
  public static Reasons none() {
    return NONE;
  }

  /** Returns these reasons with another {@link #generator()}. */
  public Reasons withGenerator(String generator) {
    return with(copy -> copy.generator = generator);
  }

  /** Returns these reasons with another {@link #explanation()}. */
  public Reasons withExplanation(String explanation) {
    return with(copy -> copy.explanation = explanation);
  }

  /** Returns these reasons with another {@link #description()}. */
  public Reasons withDescription(String description) {
    return with(copy -> copy.description = description);
  }

  /** Returns these reasons with other {@link #tables()}. */
  public Reasons withTables(Map<TableName, String> tables) {
    return with(copy -> copy.tables = Collections.unmodifiableMap(new LinkedHashMap<>(tables)));
  }

  /** Returns these reasons with other {@link #knowledge()}. */
  public Reasons withKnowledge(List<String> knowledge) {
    return with(copy -> copy.knowledge = List.copyOf(knowledge));
  }

  /** Returns these reasons with other {@link #checks()}. */
  public Reasons withChecks(List<String> checks) {
    return with(copy -> copy.checks = List.copyOf(checks));
  }

  /** Returns these reasons with other {@link #caveats()}. */
  public Reasons withCaveats(List<String> caveats) {
    return with(copy -> copy.caveats = List.copyOf(caveats));
  }

  /** Returns these reasons with another {@link #verdict()}. */
  public Reasons withVerdict(String verdict) {
    return with(copy -> copy.verdict = verdict);
  }

  /** The name of the generator that wrote the SQL, such as {@code model}. */
  public String generator() {
    return parts.generator;
  }

  /** What the query is meant to do, in its generator's words. */
  public String explanation() {
    return parts.explanation;
  }

  /** What the query does, put into words by code from the SQL itself. */
  public String description() {
    return parts.description;
  }

  /** The tables that the SQL reads, each with why it was offered. */
  public Map<TableName, String> tables() {
    return parts.tables;
  }

  /** The titles of the terms, examples and passages that the generator was given. */
  public List<String> knowledge() {
    return parts.knowledge;
  }

  /** The names of the checks that were passed, in order. They are not translated. */
  public List<String> checks() {
    return parts.checks;
  }

  /**
   * How not to misread a sound result, such as which figures cannot be added up. What may be wrong
   * with it, or was assumed, is in {@link Answer#warnings()}.
   */
  public List<String> caveats() {
    return parts.caveats;
  }

  /** Whether a verifier found that the result answers the question. */
  public String verdict() {
    return parts.verdict;
  }

  private Reasons with(Consumer<Parts> change) {
    Parts copy = new Parts();
    copy.generator = parts.generator;
    copy.explanation = parts.explanation;
    copy.description = parts.description;
    copy.tables = parts.tables;
    copy.knowledge = parts.knowledge;
    copy.checks = parts.checks;
    copy.caveats = parts.caveats;
    copy.verdict = parts.verdict;
    change.accept(copy);
    return new Reasons(copy);
  }

  /** Changed only before it is given to the constructor. */
  private static final class Parts {
    String generator = "";
    String explanation = "";
    String description = "";
    Map<TableName, String> tables = Map.of();
    List<String> knowledge = List.of();
    List<String> checks = List.of();
    List<String> caveats = List.of();
    String verdict = "";
  }
}
