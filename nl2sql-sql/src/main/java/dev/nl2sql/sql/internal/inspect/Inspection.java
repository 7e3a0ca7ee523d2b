package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.internal.resolve.Resolver;
import dev.nl2sql.sql.internal.resolve.Vocabulary;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.sql.internal.syntax.Query;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What the text of a query and the catalog's keys say about whether it is wrong. It touches no
 * database: what only the data can tell is left as experiments. Not thread-safe.
 */
public final class Inspection {
  private static final int MAX_SUSPICIONS = 100;

  private final Outline outline;

  private Inspection(Outline outline) {
    this.outline = outline;
  }

  /** Inspects a query that has passed a guard with this dialect and visible catalog. */
  public static Inspection of(ResolvedQuery query, Dialect dialect, Catalog catalog) {
    Parsed<Query> parsed = Parser.accepted(query.sql(), query.dialect());
    Vocabulary vocabulary =
        new Vocabulary(
            dialect, catalog, Set.copyOf(query.functions()), dialect.has(SqlFeature.ROWID));
    return new Inspection(
        new Outline(parsed.root(), Resolver.query(parsed, vocabulary), dialect, catalog));
  }

  /** Returns the faults that it may have, each once, with those that need no experiment first. */
  public List<Suspicion> suspicions() {
    Map<String, Suspicion> all = new LinkedHashMap<>();
    Consumer<Suspicion> found =
        suspicion -> {
          if (all.size() < MAX_SUSPICIONS) {
            all.putIfAbsent(
                suspicion.detail() + suspicion.experiments().stream().map(Experiment::sql).toList(),
                suspicion);
          }
        };
    JoinChecks joins = new JoinChecks(outline, found);
    List<Consumer<Block>> checks =
        List.of(
            joins::check,
            new CrossProductCheck(outline, found)::check,
            new ConditionChecks(outline, found)::check,
            new FanOutChecks(outline, found)::check,
            new GroupingChecks(outline, found)::check,
            new DivisionCheck(outline, found)::check,
            new OrderingChecks(outline, found)::check);
    checks.forEach(outline.blocks::forEach);
    outline.setOperations.forEach(joins::check);
    return all.values().stream()
        .sorted(Comparator.comparing(suspicion -> !suspicion.experiments().isEmpty()))
        .toList();
  }

  /** Returns the literals that it expects stored columns to hold. */
  public List<SoughtValue> soughtValues() {
    return new Criteria(outline).soughtValues();
  }

  /** Returns its comparisons other than joins. */
  public List<Criterion> criteria() {
    return new Criteria(outline).all();
  }

  /** Whether it picks values of this column wherever it reads the column's table. */
  public boolean filters(ColumnName column) {
    return new Requirements(outline).filters(column);
  }

  /**
   * Whether, wherever it reads a table, it has the conditions of a rule or stricter ones.
   *
   * @param rule a query on that table alone, with the conditions as its WHERE clause
   */
  public boolean obeys(TableName table, ResolvedQuery rule) {
    return new Requirements(outline)
        .obeys(table, of(rule, outline.dialect, outline.catalog).outline);
  }
}
