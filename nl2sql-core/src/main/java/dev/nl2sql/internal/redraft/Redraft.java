package dev.nl2sql.internal.redraft;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Works out what a query with misplaced names or joins probably meant, from the schema alone.
 *
 * <p>Small models repeat a query that they are only told is wrong, but take up one that they are
 * shown. A redraft is therefore offered to the model, and never run on its own account.
 */
public final class Redraft {
  private static final int MAX_NESTING = 20;

  private final Dialect grammar;
  private final Schema schema;

  /**
   * Reads SQL by {@code grammar}, spells names by {@code style}, and joins only {@code offered}.
   */
  public Redraft(Dialect grammar, Dialect style, Catalog catalog, List<Table> offered) {
    this.grammar = grammar;
    this.schema = new Schema(style, catalog, offered);
  }

  /**
   * Returns other SQL if the tables leave one way to mend it. The result is still to be checked.
   *
   * @param distrustJoins whether to replace join conditions that are valid but follow no key
   */
  public Optional<String> of(String sql, boolean distrustJoins) {
    Parsed<Query> parsed;
    try {
      parsed = Parser.query(sql, grammar, MAX_NESTING);
    } catch (Refusal unreadable) {
      return Optional.empty();
    }
    Edits edits = new Edits(parsed);
    new Walk(schema, edits, distrustJoins).visit(parsed.root(), List.of());
    return edits.result();
  }

  private record Walk(Schema schema, Edits edits, boolean distrustJoins) {
    void visit(Node node, List<Reading> outer) {
      if (node instanceof Query query && query.body() instanceof Select select) {
        query.with().forEach(cte -> visit(cte, outer));
        mend(select, query.orderBy(), outer);
      } else if (node instanceof Select select) {
        mend(select, List.of(), outer);
      } else {
        node.children().forEach(child -> visit(child, outer));
      }
    }

    private void mend(Select select, List<Query.SortKey> order, List<Reading> outer) {
      Optional<FromClause> from = FromClause.read(select, schema, edits);
      List<Reading> visible = new ArrayList<>(outer);
      if (from.isPresent()) {
        from.get().followKeys(distrustJoins);
        new ColumnMender(schema, edits, from.get(), outer).mend(select, order);
        visible.addAll(from.get().readings());
      }
      Node.all(select.children(), order).forEach(child -> visit(child, visible));
    }
  }
}
