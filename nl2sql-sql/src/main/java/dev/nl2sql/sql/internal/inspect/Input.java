package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.QueryBody;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One entry of a FROM clause. Two entries are never equal, even for one table. */
final class Input {
  final Source source;
  final @Nullable Name name;

  /** The stored table or view, if it is one. */
  final @Nullable Table table;

  /** The subquery or common table expression, if it is one. */
  final @Nullable Query query;

  /** A subquery's columns that have names, by key. */
  final Map<String, Expr> outputs = new LinkedHashMap<>();

  /** Whether it has columns besides {@link #outputs}, as from a star. */
  final boolean open;

  /** Whether an outer join may stand NULLs in for its rows. */
  boolean optional;

  Input(
      Source source,
      @Nullable Name name,
      @Nullable Table table,
      @Nullable Query query,
      List<Name> renamed) {
    this.source = source;
    this.name = name;
    this.table = table;
    this.query = query;
    List<Select.Item> items = query == null ? List.of() : firstItems(query);
    for (int i = 0; i < items.size(); i++) {
      Name label = i < renamed.size() ? renamed.get(i) : label(items.get(i));
      if (label != null) {
        outputs.putIfAbsent(label.key(), items.get(i).value());
      }
    }
    this.open =
        table == null
            && (items.isEmpty()
                || items.stream().anyMatch(item -> item.value() instanceof Expr.Star));
  }

  private static List<Select.Item> firstItems(QueryBody body) {
    if (body instanceof Query query) {
      return firstItems(query.body());
    } else if (body instanceof QueryBody.SetOperation operation) {
      return firstItems(operation.arms().get(0));
    }
    return body instanceof Select select ? select.items() : List.of();
  }

  static @Nullable Name label(Select.Item item) {
    return item.alias() == null && item.value().bare() instanceof Expr.Reference reference
        ? reference.parts().get(reference.parts().size() - 1)
        : item.alias();
  }

  /** Returns one of its columns by stored name, or by key if it is a subquery. */
  Ref column(String column) {
    return new Ref(this, column);
  }

  @Override
  public String toString() {
    return table != null ? table.name().name() : name != null ? name.text() : "a subquery";
  }
}
