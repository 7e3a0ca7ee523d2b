package dev.nl2sql.semantic.internal.declared;

import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.semantic.internal.model.Joins;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.internal.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Links a dataset's tables: by its own {@code joins}, or else by the foreign keys among them. */
final class JoinReader {
  private final Tables tables;

  JoinReader(Tables tables) {
    this.tables = tables;
  }

  Joins read(Node dataset, Optional<Node> declared) {
    List<Joins.Link> links =
        declared
            .map(
                list ->
                    list.items().stream().map(node -> Findings.at(node, () -> link(node))).toList())
            .orElseGet(this::foreignKeys)
            .stream()
            .distinct()
            .toList();
    for (Joins.Link link : links) {
      if (mayRepeat(link)) {
        throw declared
            .orElse(dataset)
            .error(
                "joins '%s' to %s of '%s', which is not its key, so rows would count twice. Under the dataset's 'joins', go 'from' the many 'to' the one."
                    .formatted(link.child().name(), link.parentColumns(), link.parent().name()));
      }
    }
    Joins joins = Joins.of(tables.roles(), links);
    if (!joins.ambiguous().isEmpty()) {
      List<Role> pair = joins.ambiguous().get(0);
      throw dataset.error(
          "has two ways from '%s' to '%s'. List those to use under 'joins'; a table that is needed twice gets a second name with 'as'."
              .formatted(pair.get(0).name(), pair.get(1).name()));
    }
    Map<Role, List<String>> keys = new HashMap<>(tables.keys());
    links.forEach(link -> keys.putIfAbsent(link.parent(), link.parentColumns()));
    return joins.withKeys(keys);
  }

  /** Whether the keys that are known show that it does not lead to one row. */
  private boolean mayRepeat(Joins.Link link) {
    List<String> key = tables.keys().getOrDefault(link.parent(), List.of());
    ForeignKey reversed =
        new ForeignKey(link.parentColumns(), link.child().table(), link.childColumns());
    return !link.parentColumns().containsAll(key)
        && (key.containsAll(link.parentColumns())
            || tables.table(link.parent()).foreignKeys().contains(reversed));
  }

  private List<Joins.Link> foreignKeys() {
    List<Joins.Link> links = new ArrayList<>();
    for (Role child : tables.roles()) {
      for (ForeignKey key : tables.table(child).foreignKeys()) {
        for (Role parent : tables.roles()) {
          if (parent.table().equals(key.target()) && !parent.equals(child)) {
            links.add(link(child, key.columns(), parent, key.targetColumns()));
          }
        }
      }
    }
    List<TableName> distinct = tables.roles().stream().map(Role::table).distinct().toList();
    if (distinct.size() < tables.roles().size()) {
      throw Fault.invalid("It has one table under two names, so it must list all its 'joins'.");
    }
    return links;
  }

  private Joins.Link link(Node node) {
    Fields fields = Fields.of(node, List.of("from", "to"));
    List<Term.Stored> from = side(fields.required("from"));
    List<Term.Stored> to = side(fields.required("to"));
    if (from.size() != to.size() || from.get(0).role().equals(to.get(0).role())) {
      throw node.error("must pair columns of one table with as many of another.");
    }
    return link(from.get(0).role(), names(from), to.get(0).role(), names(to));
  }

  private Joins.Link link(Role child, List<String> columns, Role parent, List<String> targets) {
    List<String> key = tables.keys().get(child);
    return new Joins.Link(child, columns, parent, targets, key != null && columns.containsAll(key));
  }

  private List<Term.Stored> side(Node node) {
    List<Term.Stored> columns = new ArrayList<>();
    for (String written : node.texts()) {
      if (!(Syntax.expression(written).root() instanceof Expr.Reference reference)) {
        throw node.error("must be a column, written as table.column.");
      }
      columns.add(tables.column(reference));
    }
    if (Term.all(columns).roles().size() != 1) {
      throw node.error("must be one or more columns of one table.");
    }
    return columns;
  }

  private static List<String> names(List<Term.Stored> columns) {
    return columns.stream().map(Term.Stored::column).toList();
  }
}
