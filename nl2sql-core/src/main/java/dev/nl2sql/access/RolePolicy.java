package dev.nl2sql.access;

import dev.nl2sql.User;
import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.files.Spelling;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.sql.RequiredFilter;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableRule;
import java.util.List;
import java.util.Map;

/** The policy that a file declares: rules for each role, and filters that narrow them all. */
final class RolePolicy implements AccessPolicy {
  record Rule(TableRule rule, Location location) {}

  record Requirement(RequiredFilter filter, Location location) {}

  record Role(String name, List<Rule> rules, Location location) {}

  private final Map<String, Role> roles;
  private final List<Requirement> requirements;

  RolePolicy(Map<String, Role> roles, List<Requirement> requirements) {
    this.roles = roles;
    this.requirements = requirements;
  }

  @Override
  public Permissions permissionsFor(User user) {
    if (user.roles().isEmpty()) {
      throw new PermissionsException(
          "The user has no role, and the policy grants nothing without one.");
    }
    Permissions.Builder permissions = requiring(requirements).attributes(user.attributes());
    for (String name : user.roles()) {
      Role role = roles.get(name);
      if (role == null) {
        throw new PermissionsException(
            "The policy has no role '" + name + "'." + Spelling.didYouMean(name, roles.keySet()));
      }
      permissions.role(name, plain(role.rules()));
    }
    return permissions.build();
  }

  @Override
  public void verify(SqlGuard guard) {
    for (Role role : roles.values()) {
      try {
        guard.verify(requiring(requirements).role(role.name(), plain(role.rules())).build());
      } catch (PermissionsException e) {
        // The guard knows no lines, so the parts are tried one at a time to find the culprit.
        for (Rule rule : role.rules()) {
          verify(
              guard,
              Permissions.builder().role(role.name(), List.of(rule.rule())),
              rule.location());
        }
        verify(
            guard, Permissions.builder().role(role.name(), plain(role.rules())), role.location());
        for (Requirement requirement : requirements) {
          verify(
              guard,
              requiring(List.of(requirement)).role(role.name(), plain(role.rules())),
              requirement.location());
        }
        throw role.location().error(String.valueOf(e.getMessage()));
      }
    }
  }

  private static void verify(SqlGuard guard, Permissions.Builder part, Location location) {
    try {
      guard.verify(part.build());
    } catch (PermissionsException e) {
      throw location.error(String.valueOf(e.getMessage()));
    }
  }

  private static Permissions.Builder requiring(List<Requirement> requirements) {
    Permissions.Builder permissions = Permissions.builder();
    requirements.forEach(requirement -> permissions.require(requirement.filter()));
    return permissions;
  }

  private static List<TableRule> plain(List<Rule> rules) {
    return rules.stream().map(Rule::rule).toList();
  }
}
