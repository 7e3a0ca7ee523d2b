package dev.nl2sql.stage;

import dev.nl2sql.retrieval.KnowledgeHit;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.sql.Table;
import java.util.List;

/** What retrieval chose for a question. Immutable. */
public final class Evidence {
  private final List<Table> tables;
  private final boolean wholeSchema;
  private final List<StoredValue> values;
  private final List<KnowledgeHit> knowledge;

  private Evidence(
      List<Table> tables,
      boolean wholeSchema,
      List<StoredValue> values,
      List<KnowledgeHit> knowledge) {
    this.tables = List.copyOf(tables);
    this.wholeSchema = wholeSchema;
    this.values = List.copyOf(values);
    this.knowledge = List.copyOf(knowledge);
  }

  /** Returns evidence of all that the user may see. */
  public static Evidence ofWholeSchema(List<Table> tables) {
    return new Evidence(tables, true, List.of(), List.of());
  }

  /** Returns evidence of some of the tables, or some of their columns. */
  public static Evidence ofSelection(List<Table> tables) {
    return new Evidence(tables, false, List.of(), List.of());
  }

  /** Returns this evidence with other {@link #values()}. */
  public Evidence withValues(List<StoredValue> values) {
    return new Evidence(tables, wholeSchema, values, knowledge);
  }

  /** Returns this evidence with other {@link #knowledge()}. */
  public Evidence withKnowledge(List<KnowledgeHit> knowledge) {
    return new Evidence(tables, wholeSchema, values, knowledge);
  }

  /** The tables on offer. A wide one may have only its relevant columns. */
  public List<Table> tables() {
    return tables;
  }

  /** Whether nothing that the user may see was left out. */
  public boolean isWholeSchema() {
    return wholeSchema;
  }

  /** Stored values that the question seems to mention, and samples. */
  public List<StoredValue> values() {
    return values;
  }

  /** Terms, examples and passages that bear on the question, best first. */
  public List<KnowledgeHit> knowledge() {
    return knowledge;
  }
}
