package dev.nl2sql.internal.evidence;

import dev.nl2sql.Problem;
import dev.nl2sql.Reasons;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.stage.Evidence;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Evidence, with what an answer says about how it was gathered.
 *
 * @param why the reason for each table that was selected
 * @param secondLook whether retrieval has already been repeated
 */
public record Findings(
    Evidence evidence, Map<TableName, String> why, List<Problem> warnings, boolean secondLook) {
  /** Whether "this data cannot answer" may only mean that the wrong tables were offered. */
  public boolean mayHaveMissedTables() {
    return !evidence.isWholeSchema() && !secondLook;
  }

  /** Says why the tables of a query were on offer, and which knowledge came with them. */
  public Reasons reasonsFor(ResolvedQuery query, Locale language) {
    String otherwise = (evidence.isWholeSchema() ? Why.WHOLE_SCHEMA : Why.GENERATOR).in(language);
    Map<TableName, String> tables = new LinkedHashMap<>();
    query.tables().forEach(table -> tables.put(table, why.getOrDefault(table, otherwise)));
    return Reasons.none()
        .withTables(tables)
        .withKnowledge(evidence.knowledge().stream().map(hit -> hit.item().title()).toList());
  }
}
