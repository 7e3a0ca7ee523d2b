package dev.nl2sql.access;

import dev.nl2sql.access.RolePolicy.Requirement;
import dev.nl2sql.access.RolePolicy.Role;
import dev.nl2sql.access.RolePolicy.Rule;
import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.sql.RequiredFilter;
import dev.nl2sql.sql.TableRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a policy file; policy.schema.json describes the same format. A key with nothing after it is
 * always an error, because it is what a lost restriction looks like.
 */
final class PolicyFile {
  private static final int VERSION = 1;
  private static final List<String> FILE = List.of("$schema", "version", "require", "roles");
  private static final List<String> REQUIREMENT = List.of("tables", "except", "filter");
  private static final List<String> ROLE = List.of("tables");
  private static final List<String> RULE = List.of("filter", "hide", "mask");

  private PolicyFile() {}

  static AccessPolicy read(Path path) {
    Node root = Node.read(path);
    Fields.checkVersion(root, VERSION);
    Fields file = Fields.of(root, FILE);
    Map<String, Role> roles = new LinkedHashMap<>();
    file.required("roles").entries().forEach((name, node) -> roles.put(name, role(name, node)));
    if (roles.isEmpty()) {
      throw file.required("roles").error("must define at least one role.");
    }
    List<Node> required = file.written("require").map(Node::items).orElse(List.of());
    return new RolePolicy(roles, required.stream().map(PolicyFile::requirement).toList());
  }

  private static Requirement requirement(Node node) {
    Fields fields = Fields.of(node, REQUIREMENT);
    List<String> tables = names(fields.required("tables"));
    if (tables.isEmpty()) {
      throw fields.required("tables").error("must name at least one table or pattern.");
    }
    RequiredFilter filter =
        RequiredFilter.on(tables, filter(fields.required("filter")))
            .except(fields.written("except").map(PolicyFile::names).orElse(List.of()));
    return new Requirement(filter, node.location());
  }

  private static Role role(String name, Node node) {
    List<Rule> rules = new ArrayList<>();
    Fields.of(node, ROLE)
        .required("tables")
        .entries()
        .forEach((table, rule) -> rules.add(new Rule(rule(table, rule), rule.location())));
    return new Role(name, List.copyOf(rules), node.location());
  }

  private static TableRule rule(String table, Node node) {
    if (node.isNull()) {
      throw node.error("has nothing after it. Write {} to allow the whole table.");
    }
    Fields fields = Fields.of(node, RULE);
    List<String> hidden = fields.written("hide").map(PolicyFile::names).orElse(List.of());
    TableRule rule = TableRule.allow(table).hiding(hidden.toArray(String[]::new));
    rule = fields.written("filter").map(PolicyFile::filter).map(rule::withFilter).orElse(rule);
    for (Map.Entry<String, Node> mask :
        fields.written("mask").map(Node::entries).orElse(Map.of()).entrySet()) {
      rule = rule.masking(mask.getKey(), mask(mask.getValue()));
    }
    return rule;
  }

  private static List<String> names(Node node) {
    if (node.isNull()) {
      throw node.error("must not be empty.");
    }
    return node.texts();
  }

  private static String filter(Node node) {
    if (node.isNull() || node.isLiteral() || node.text().isBlank()) {
      throw node.error(
          "must be a SQL condition, such as \"region = :region\". To admit every row, remove the key.");
    }
    return node.text().strip();
  }

  /** An unquoted NULL is SQL's, which hides the most. */
  private static String mask(Node node) {
    if (node.text().isBlank() || node.text().equals("~")) {
      throw node.error(
          "must be a SQL expression to show in its place, such as \"'***'\" or \"NULL\".");
    }
    return node.text().strip();
  }
}
