package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One reference to a stored table, and what the query does with it. Fixed once resolution ends. */
public final class TableUse {
  private final Table table;
  private final Source.Named node;
  final Map<Span, String> mentions = new LinkedHashMap<>();
  final Set<String> columns = new LinkedHashSet<>();
  final List<Span> qualifiers = new ArrayList<>();
  final List<Condition> conditions = new ArrayList<>();
  final Set<String> groupingKeys = new LinkedHashSet<>();
  @Nullable Span lastGroupingKey;
  boolean readWhole;

  /** Whether an outer join may stand NULLs in for its rows. */
  boolean optional;

  /** Whether dropping its rows before a join could change which others match. */
  boolean matchedByNearness;

  TableUse(Table table, Source.Named node) {
    this.table = table;
    this.node = node;
  }

  /** Returns the table. */
  public Table table() {
    return table;
  }

  /** Returns where it is named. */
  public Source.Named node() {
    return node;
  }

  /** Returns the places that name one of its columns, with the column's stored name. */
  public Map<Span, String> mentions() {
    return Collections.unmodifiableMap(mentions);
  }

  /** Returns the columns read by name, by a star or by a join. */
  public Set<String> columns() {
    return Collections.unmodifiableSet(columns);
  }

  /** Returns whether its columns matter by position, or as a whole row. */
  public boolean isReadWhole() {
    return readWhole;
  }

  /** Returns the places where its name qualifies a column or a star. */
  public List<Span> qualifiers() {
    return Collections.unmodifiableList(qualifiers);
  }

  /** Returns the conditions that each of its rows must meet to affect the result. */
  public List<Condition> conditions() {
    return Collections.unmodifiableList(conditions);
  }

  /** Returns its columns that are plain keys of the GROUP BY. */
  public Set<String> groupingKeys() {
    return Collections.unmodifiableSet(groupingKeys);
  }

  /** Returns the last term of its query's GROUP BY. */
  public Optional<Span> lastGroupingKey() {
    return Optional.ofNullable(lastGroupingKey);
  }
}
