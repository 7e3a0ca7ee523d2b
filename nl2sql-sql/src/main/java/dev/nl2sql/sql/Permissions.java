package dev.nl2sql.sql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What one user may see, as plain data. Immutable.
 *
 * <p>A table that no role lists does not exist. A row is visible if any role admits it and every
 * required filter holds. A cell is unmasked only if one role both admits its row and shows its
 * column.
 */
public final class Permissions {
  private static final Permissions UNRESTRICTED = new Permissions(new Builder(), true);

  private final boolean unrestricted;
  private final Map<String, List<TableRule>> roles;
  private final List<RequiredFilter> required;
  private final Map<String, Object> attributes;
  private final String templateSchema;
  private final String tenantSchema;

  private Permissions(Builder builder, boolean unrestricted) {
    this.unrestricted = unrestricted;
    roles = Collections.unmodifiableMap(new TreeMap<>(builder.roles));
    required = List.copyOf(builder.required);
    attributes = Collections.unmodifiableMap(new TreeMap<>(builder.attributes));
    templateSchema = builder.templateSchema;
    tenantSchema = builder.tenantSchema;
  }

  /** Returns the permissions to read the whole catalog. */
  public static Permissions unrestricted() {
    return UNRESTRICTED;
  }

  /** Starts from permissions to see nothing. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns whether these are {@link #unrestricted()}. */
  public boolean isUnrestricted() {
    return unrestricted;
  }

  /** Returns each role's rules, ordered by the role's name. */
  public Map<String, List<TableRule>> roles() {
    return roles;
  }

  /** Returns the filters that hold for every role. */
  public List<RequiredFilter> required() {
    return required;
  }

  /** Returns the values of the {@code :name} placeholders. */
  public Map<String, Object> attributes() {
    return attributes;
  }

  /** Returns the catalog's schema that stands for every tenant's, if tenants have schemas. */
  public Optional<String> templateSchema() {
    return templateSchema.isEmpty() ? Optional.empty() : Optional.of(templateSchema);
  }

  /** Returns the schema that is read in place of the template. */
  public Optional<String> tenantSchema() {
    return tenantSchema.isEmpty() ? Optional.empty() : Optional.of(tenantSchema);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Permissions that
        && unrestricted == that.unrestricted
        && roles.equals(that.roles)
        && required.equals(that.required)
        && attributes.equals(that.attributes)
        && templateSchema.equals(that.templateSchema)
        && tenantSchema.equals(that.tenantSchema);
  }

  @Override
  public int hashCode() {
    return Objects.hash(unrestricted, roles, required, attributes, templateSchema, tenantSchema);
  }

  /** Names the roles, and leaves out the attributes' values. */
  @Override
  public String toString() {
    return unrestricted ? "unrestricted" : "roles " + roles.keySet();
  }

  /** Collects permissions. Not thread-safe. */
  public static final class Builder {
    private final Map<String, List<TableRule>> roles = new HashMap<>();
    private final List<RequiredFilter> required = new ArrayList<>();
    private final Map<String, Object> attributes = new HashMap<>();
    private String templateSchema = "";
    private String tenantSchema = "";

    private Builder() {}

    /**
     * Adds a role.
     *
     * @throws IllegalArgumentException if it was already added with other rules
     */
    public Builder role(String name, List<TableRule> rules) {
      List<TableRule> earlier = roles.putIfAbsent(name, List.copyOf(rules));
      if (earlier != null && !earlier.equals(rules)) {
        throw new IllegalArgumentException("Role " + name + " was already added with other rules");
      }
      return this;
    }

    /** Adds a filter that narrows every role. */
    public Builder require(RequiredFilter filter) {
      required.add(filter);
      return this;
    }

    /** Sets several attributes; see {@link #attribute}. */
    public Builder attributes(Map<String, ?> values) {
      values.forEach(this::attribute);
      return this;
    }

    /**
     * Sets the value of {@code :name}: whatever {@link Dialect#literal} takes, or a collection of
     * such values for {@code IN (:name)}.
     */
    public Builder attribute(String name, Object value) {
      Objects.requireNonNull(value, () -> "Attribute " + name + " is null");
      attributes.put(name, value instanceof Collection<?> values ? List.copyOf(values) : value);
      return this;
    }

    /**
     * Reads the tables of the catalog's {@code template} schema from the schema {@code actual},
     * spelled as stored. Tables of all other schemas then do not exist. Roles are still needed.
     */
    public Builder tenantSchema(String template, String actual) {
      if (template.isBlank() || actual.isBlank()) {
        throw new IllegalArgumentException(
            "The template's and the tenant's schema must not be blank");
      }
      templateSchema = template;
      tenantSchema = actual;
      return this;
    }

    /** Returns the permissions. */
    public Permissions build() {
      return new Permissions(this, false);
    }
  }
}
