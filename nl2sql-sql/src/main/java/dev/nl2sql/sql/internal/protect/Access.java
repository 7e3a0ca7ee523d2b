package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.sql.TableName;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A policy with one user's values. Immutable. */
public final class Access {
  private final Policy policy;
  private final Dialect dialect;
  private final String tenantSchema;
  private final Map<Slot, String> literals = new HashMap<>();

  /** Throws {@link PermissionsException} if an attribute is missing or does not fit its place. */
  public Access(Policy policy, Dialect dialect, Permissions permissions) {
    this.policy = policy;
    this.dialect = dialect;
    this.tenantSchema = permissions.tenantSchema().orElse("");
    if (tenantSchema.chars().anyMatch(c -> c < ' ' || c == '\\')
        || tenantSchema.getBytes(StandardCharsets.UTF_8).length > dialect.maxNameBytes()) {
      throw new PermissionsException(
          "The tenant's schema has a name that is too long or holds a control character or backslash.");
    }
    policy
        .slots()
        .forEach(
            (slot, rule) -> {
              Object value = permissions.attributes().get(slot.attribute());
              if (value == null) {
                throw new PermissionsException(
                    rule
                        + " needs the attribute "
                        + slot.attribute()
                        + ", which the user does not have.");
              }
              try {
                literals.put(slot, slot.literal(value, dialect));
              } catch (IllegalArgumentException e) {
                throw new PermissionsException(
                    rule
                        + " cannot use the attribute "
                        + slot.attribute()
                        + ": "
                        + e.getMessage()
                        + ".",
                    e);
              }
            });
  }

  /** Returns the compiled rules. */
  public Policy policy() {
    return policy;
  }

  Dialect dialect() {
    return dialect;
  }

  String literal(Slot slot) {
    return Objects.requireNonNull(literals.get(slot));
  }

  /** Returns the name under which this user's rows of a table are stored. */
  TableName realName(TableName name) {
    return !tenantSchema.isEmpty() && name.schema().equals(policy.templateSchema())
        ? new TableName(tenantSchema, name.name())
        : name;
  }

  boolean hasTenantSchema() {
    return !tenantSchema.isEmpty();
  }
}
