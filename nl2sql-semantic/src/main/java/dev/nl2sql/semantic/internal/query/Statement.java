package dev.nl2sql.semantic.internal.query;

import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.semantic.internal.reading.TermReader;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.SqlText;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A query in portable SQL, its SELECTs on datasets, and the edits made so far. Not thread-safe. */
public final class Statement {
  private final Parsed<Query> parsed;
  private final List<Dataset> datasets;
  private final Catalog catalog;
  private final SqlText text;
  private final List<DatasetSelect> selects = new ArrayList<>();

  /**
   * Parses a query. Throws {@code Refusal} if it cannot, and {@link Fault} if it joins a dataset.
   */
  public Statement(String sql, List<Dataset> datasets, Catalog catalog) {
    this.parsed = Syntax.query(sql);
    this.datasets = datasets;
    this.catalog = catalog;
    this.text = new SqlText(parsed.tokens());
    visit(parsed.root(), List.of(), Set.of());
  }

  /** The whole query. */
  public Query root() {
    return parsed.root();
  }

  /** The SELECTs on datasets, each after those inside it. */
  public List<DatasetSelect> selects() {
    return List.copyOf(selects);
  }

  /** Where edits are made. */
  public SqlText text() {
    return text;
  }

  /** The query with its edits. */
  public String sql() {
    return text.print(parsed.root().span());
  }

  /** Resolves the names of one SELECT, or throws a {@link Fault}. */
  public DatasetQuery read(DatasetSelect select, LocalDate today) {
    return new QueryReader(select, new TermReader(parsed.tokens(), Optional.of(today)), text)
        .read();
  }

  private void visit(Node node, List<Query.SortKey> orderBy, Set<String> outer) {
    List<Node> children = node.children();
    if (node instanceof Query query) {
      Set<String> commonTables = new HashSet<>(outer);
      for (Query.Cte cte : query.with()) {
        Set<String> seen = new HashSet<>(commonTables);
        commonTables.add(cte.name().key());
        visit(cte, List.of(), query.recursive() ? commonTables : seen);
      }
      // The body comes last, after any subquery in its ORDER BY.
      for (Node child : Node.all(query.orderBy(), query.limit(), query.offset())) {
        visit(child, List.of(), commonTables);
      }
      visit(query.body(), query.orderBy(), commonTables);
      return;
    }
    if (node instanceof Select select
        && select.from().size() == 1
        && select.from().get(0) instanceof Source.Named source) {
      children.stream()
          .filter(child -> !child.equals(source))
          .forEach(child -> visit(child, List.of(), outer));
      dataset(source, outer)
          .ifPresent(
              dataset ->
                  selects.add(
                      new DatasetSelect(dataset, source, select, orderBy, Set.copyOf(outer))));
    } else if (node instanceof Source.Named source && dataset(source, outer).isPresent()) {
      throw Fault.unsupported(
          "The dataset '%s' must stand alone in its FROM clause; its joins are added for you. To combine it with something else, query it in a CTE and join that."
              .formatted(source.name().text()));
    } else {
      children.forEach(child -> visit(child, List.of(), outer));
    }
  }

  /** A CTE hides a dataset, and a table hides a dataset's alias. */
  private Optional<Dataset> dataset(Source.Named source, Set<String> commonTables) {
    String name = source.name().text();
    if (source.parts().size() > 1 || commonTables.contains(source.name().key())) {
      return Optional.empty();
    }
    List<Dataset> found = Label.find(datasets, Dataset::label, name);
    return found.size() == 1
            && (found.get(0).name().equalsIgnoreCase(name) || catalog.named(name).isEmpty())
        ? Optional.of(found.get(0))
        : Optional.empty();
  }
}
