package dev.nl2sql.semantic.internal.declared;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.files.Spelling;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.semantic.internal.reading.FieldNames;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of the dataset that is being read, and the names of their columns. */
final class Tables {
  private static final List<String> KEYS = List.of("table", "as", "key");

  private final SqlGuard guard;
  private final List<Role> roles = new ArrayList<>();
  private final Map<Role, List<String>> keys = new HashMap<>();

  Tables(Node declared, SqlGuard guard) {
    this.guard = guard;
    for (Node node : declared.oneOrMore()) {
      Fields fields = Fields.ofShorthand(node, KEYS);
      Table table = Findings.at(node, () -> find(fields.required("table").text()));
      Role role =
          new Role(
              fields.get("as").map(Node::text).orElse(table.name().name()).strip(), table.name());
      if (roles.stream().anyMatch(other -> other.name().equalsIgnoreCase(role.name()))) {
        throw node.error("repeats the name '" + role.name() + "'. Give it another with 'as'.");
      }
      roles.add(role);
      List<String> key =
          Findings.at(
              node,
              () ->
                  fields.texts("key").stream()
                      .map(column -> column(role, column).column())
                      .toList());
      if (!key.isEmpty() || !table.primaryKey().isEmpty()) {
        keys.put(role, key.isEmpty() ? table.primaryKey() : key);
      }
    }
    if (roles.isEmpty()) {
      throw declared.error("must not be empty.");
    }
  }

  List<Role> roles() {
    return List.copyOf(roles);
  }

  /** The declared and the primary keys. */
  Map<Role, List<String>> keys() {
    return Map.copyOf(keys);
  }

  Table table(Role role) {
    return guard.catalog().table(role.table()).orElseThrow();
  }

  /** Returns any table of the database. */
  Table find(String written) {
    List<Table> found = guard.catalog().find(written);
    if (found.isEmpty()) {
      List<String> known =
          guard.catalog().tables().stream().map(table -> table.name().name()).toList();
      throw Fault.unknown(
          "The database has no table '" + written + "'." + Spelling.didYouMean(written, known));
    } else if (found.size() > 1) {
      throw Fault.unknown(
          "'%s' may be any of %s. Write its schema too."
              .formatted(written, found.stream().map(Table::name).limit(5).toList()));
    }
    return found.get(0);
  }

  Role role(String written) {
    return roles.stream()
        .filter(role -> role.name().equalsIgnoreCase(written.strip()))
        .findFirst()
        .or(
            () ->
                only(
                    roles.stream()
                        .filter(role -> role.table().toString().equalsIgnoreCase(written.strip()))
                        .toList()))
        .orElseThrow(
            () ->
                Fault.unknown(
                    "'%s' is not among the dataset's tables: %s."
                        .formatted(
                            written, FieldNames.list(roles.stream().map(Role::name).toList()))));
  }

  /** Whether any of the tables has a column of this name. */
  boolean hasColumn(String name) {
    return !owners(name).isEmpty();
  }

  /** A column that is written without a table belongs to the one that has it. */
  Term.Stored column(Expr.Reference reference) {
    List<Name> parts = reference.parts();
    String name = parts.get(parts.size() - 1).text();
    if (parts.size() > 1) {
      return column(role(Name.join(parts.subList(0, parts.size() - 1))), name);
    }
    List<Role> owners = owners(name);
    if (owners.size() > 1) {
      throw Fault.unknown(
          "Several tables have '%s'; write it as in %s.%s."
              .formatted(name, owners.get(0).name(), name));
    } else if (owners.isEmpty()) {
      throw Fault.unknown(
          "None of the dataset's tables has a column '" + name + "'." + suggestion(name, roles));
    }
    return column(owners.get(0), name);
  }

  Term.Stored column(Role role, String name) {
    return table(role)
        .column(name.strip())
        .map(column -> new Term.Stored(role, column.name()))
        .orElseThrow(
            () ->
                Fault.unknown(
                    "The table '%s' has no column '%s'.%s"
                        .formatted(role.name(), name, suggestion(name, List.of(role)))));
  }

  /** Finds at start-up what would otherwise fail some later question. */
  void requirePortable(Term expression) {
    List<Role> used =
        Stream.concat(roles.stream().limit(1), expression.roles().stream()).distinct().toList();
    String from =
        used.stream().map(role -> role.sql(guard.catalog())).collect(joining(" CROSS JOIN "));
    List<Violation> violations =
        guard.translate("SELECT " + expression.sql() + " FROM " + from).violations();
    if (!violations.isEmpty()) {
      throw Fault.unsupported(violations.get(0).message());
    }
  }

  private List<Role> owners(String column) {
    return roles.stream().filter(role -> table(role).column(column).isPresent()).toList();
  }

  private String suggestion(String column, List<Role> among) {
    return Spelling.didYouMean(
        column,
        among.stream().flatMap(role -> table(role).columns().stream()).map(Column::name).toList());
  }

  private static Optional<Role> only(List<Role> found) {
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }
}
