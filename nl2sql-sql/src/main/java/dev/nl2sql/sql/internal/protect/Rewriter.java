package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.internal.resolve.Resolution;
import dev.nl2sql.sql.internal.resolve.TableUse;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.Span;
import dev.nl2sql.sql.internal.syntax.SqlText;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Writes the SQL that runs. Each reference to a restricted table becomes a subquery that yields
 * only what the user may see, so no other part of the query needs to know of permissions.
 */
public final class Rewriter {
  /**
   * The outcome.
   *
   * @param sql what to execute
   * @param restricted whether a table was replaced by a part of it
   * @param errorsMayLeak whether the query's expressions may meet withheld values
   */
  public record Rewritten(String sql, boolean restricted, boolean errorsMayLeak) {}

  private static final int MAX_LABEL_LENGTH = 120;

  /** PostgreSQL's types that have no equality, and so cannot be grouped by. */
  private static final Set<String> UNGROUPABLE =
      Set.of("json", "xml", "point", "line", "lseg", "box", "path", "polygon", "circle");

  private final Access access;
  private final Dialect dialect;
  private final Resolution resolution;
  private final SqlText text;
  private final TableWriter tables;
  private final Set<String> writtenNames = new HashSet<>();
  private boolean restricted;
  private boolean errorsMayLeak;

  private Rewriter(Access access, Resolution resolution) {
    this.access = access;
    this.dialect = access.dialect();
    this.resolution = resolution;
    this.text = resolution.editableText();
    this.tables = new TableWriter(access, resolution, text);
  }

  /** Rewrites a query that has no violations. */
  public static Rewritten rewrite(Resolution resolution, Access access) {
    return new Rewriter(access, resolution).rewrite();
  }

  private Rewritten rewrite() {
    for (TableUse use : resolution.uses()) {
      TablePolicy policy = access.policy().restriction(use.table().name());
      if (policy == null) {
        tables.writeName(use);
      } else {
        restricted = true;
        keepGroupingByKey(use, tables.replace(use, permittedPart(use, policy)));
      }
    }
    if (dialect.has(SqlFeature.LABELS_FROM_TEXT)) {
      resolution.unlabelled().stream().filter(text::isEdited).forEach(this::keepLabel);
    }
    return new Rewritten(text.print(resolution.parsed().root().span()), restricted, errorsMayLeak);
  }

  private String permittedPart(TableUse use, TablePolicy policy) {
    StringJoiner cells =
        new StringJoiner(", ", "(SELECT ", " FROM " + tables.realName(use) + " " + Rule.ROW);
    for (Column column : neededColumns(use)) {
      String cell = policy.cell(column.name(), access);
      if (dialect.has(SqlFeature.TEXT_AFFINITY)
          && column.kind() == Column.Kind.TEXT
          && policy.isMasked(column.name())) {
        cell = "CAST(" + cell + " AS TEXT)";
      }
      cells.add(cell + " AS " + dialect.quote(column.name()));
    }
    List<String> conditions = policy.conditions(access);
    boolean withholds = policy.isFiltered() || policy.hasMasks();
    Optional<String> fence = withholds ? dialect.fence() : Optional.empty();
    errorsMayLeak |= withholds && fence.isEmpty();
    if (fence.isPresent()) {
      conditions.addAll(SafeComparisons.of(use, policy, text, dialect));
    }
    return cells
        + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions))
        + fence.map(clause -> " " + clause).orElse("")
        + ")";
  }

  /**
   * Some engines copy all that a fenced subquery selects. Any column whose name the query has
   * anywhere is kept, so that leaving out the rest cannot change what a name means.
   */
  private List<Column> neededColumns(TableUse use) {
    if (writtenNames.isEmpty()) {
      resolution
          .parsed()
          .tokens()
          .forEach(token -> writtenNames.add(token.value().toUpperCase(Locale.ROOT)));
    }
    List<Column> visible = use.table().columns();
    List<Column> needed =
        visible.stream()
            .filter(
                column ->
                    use.isReadWhole()
                        || use.columns().contains(column.name())
                        || writtenNames.contains(column.name().toUpperCase(Locale.ROOT)))
            .toList();
    return needed.isEmpty() ? visible.subList(0, 1) : needed;
  }

  /**
   * A subquery has no primary key, so the columns that the key determined are grouped by as well.
   */
  private void keepGroupingByKey(TableUse use, String alias) {
    List<String> key = use.table().primaryKey();
    Source.Alias given = use.node().alias();
    if (!dialect.has(SqlFeature.GROUP_BY_PRIMARY_KEY)
        || key.isEmpty()
        || !use.groupingKeys().containsAll(key)
        || key.stream().anyMatch(column -> access.policy().isMasked(use.table().name(), column))) {
      return;
    }
    List<Column> columns = use.table().columns();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (!use.columns().contains(column.name()) || use.groupingKeys().contains(column.name())) {
        continue;
      }
      String term =
          alias
              + "."
              + (given != null && i < given.columns().size()
                  ? resolution.written(given.columns().get(i).span())
                  : dialect.quote(column.name()));
      if (isUngroupable(column)) {
        String type = column.type().toLowerCase(Locale.ROOT);
        term = "CAST(" + term + " AS text)";
        for (Map.Entry<Span, String> mention : use.mentions().entrySet()) {
          Span span = mention.getKey();
          if (mention.getValue().equals(column.name()) && isNamed(span, column)) {
            text.replace(span, "CAST(" + term + " AS " + type + ")");
          }
        }
      }
      text.append(use.lastGroupingKey().orElseThrow(), ", " + term);
    }
    if (use.isReadWhole() && columns.stream().noneMatch(Rewriter::isUngroupable)) {
      text.append(use.lastGroupingKey().orElseThrow(), ", " + alias + ".*");
    }
  }

  private static boolean isUngroupable(Column column) {
    return UNGROUPABLE.contains(column.type().toLowerCase(Locale.ROOT));
  }

  private boolean isNamed(Span mention, Column column) {
    return resolution
        .parsed()
        .tokens()
        .get(mention.end() - 1)
        .value()
        .equalsIgnoreCase(column.name());
  }

  /** Without an alias, the engine would label the column with the rewritten text, rules and all. */
  private void keepLabel(Span item) {
    String label = resolution.written(item);
    int length = Math.min(MAX_LABEL_LENGTH, label.codePointCount(0, label.length()));
    text.append(
        item,
        " AS " + dialect.quote(label.substring(0, label.offsetByCodePoints(0, length)).strip()));
  }
}
