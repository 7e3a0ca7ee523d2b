package dev.nl2sql.internal.evidence;

import dev.nl2sql.retrieval.KnowledgeHit;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.sql.TableName;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The tables and knowledge to offer.
 *
 * @param columns of the tables that a model narrowed; the others get as many as fit
 */
public record Focus(
    List<RankedTable> tables, Map<TableName, Set<String>> columns, List<KnowledgeHit> knowledge) {}
