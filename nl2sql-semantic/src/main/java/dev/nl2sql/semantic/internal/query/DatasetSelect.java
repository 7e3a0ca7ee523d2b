package dev.nl2sql.semantic.internal.query;

import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Field;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A SELECT whose FROM clause names a dataset.
 *
 * @param source the dataset as the FROM clause has it
 * @param commonTables the names, in lower case, of the CTEs that it can see
 */
public record DatasetSelect(
    Dataset dataset,
    Source.Named source,
    Select select,
    List<Query.SortKey> orderBy,
    Set<String> commonTables) {
  /** Its tokens, through ORDER BY. */
  public Span span() {
    return new Span(
        select.span().start(),
        (orderBy.isEmpty() ? select : orderBy.get(orderBy.size() - 1)).span().end());
  }

  /** The nodes of its clauses, less those of any subquery. */
  public List<Node> nodes() {
    return Node.all(select, orderBy).stream()
        .flatMap(root -> Syntax.walk(root, node -> !(node instanceof Expr.Subquery)).stream())
        .toList();
  }

  /** The field that an expression does nothing but name. */
  public Optional<Field> field(Expr expression) {
    return expression.bare() instanceof Expr.Reference reference
        ? unqualified(reference)
            .map(dataset::find)
            .filter(found -> found.size() == 1)
            .map(found -> found.get(0))
        : Optional.empty();
  }

  /** A name without the dataset's own before it; empty if it has another qualifier. */
  Optional<String> unqualified(Expr.Reference reference) {
    List<Name> parts = reference.parts();
    Source.Alias alias = source.alias();
    boolean own =
        parts.size() == 1
            || (parts.size() == 2
                && parts.get(0).key().equals((alias == null ? source.name() : alias.name()).key()));
    return own ? Optional.of(parts.get(parts.size() - 1).text()) : Optional.empty();
  }
}
