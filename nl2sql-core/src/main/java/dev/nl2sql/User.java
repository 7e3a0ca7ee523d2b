package dev.nl2sql;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who asks. The application vouches for it; the library authenticates nobody. Immutable. */
public final class User {
  private static final String TENANT = "tenant";
  private static final User ANONYMOUS = new User("", Set.of(), Map.of());

  private final String name;
  private final Set<String> roles;
  private final Map<String, Object> attributes;

  private User(String name, Set<String> roles, Map<String, Object> attributes) {
    this.name = name;
    this.roles = roles;
    this.attributes = attributes;
  }

  /**
   * Returns a user with no roles or attributes.
   *
   * @throws IllegalArgumentException if {@code name} is blank
   */
  public static User named(String name) {
    return new User(notBlank(name, "A user's name"), Set.of(), Map.of());
  }

  /** Returns the user of calls that name none. Under an access policy, it may see nothing. */
  public static User anonymous() {
    return ANONYMOUS;
  }

  /** Returns this user with one more role. */
  public User withRole(String role) {
    Set<String> more = new LinkedHashSet<>(roles);
    more.add(notBlank(role, "A role"));
    return new User(name, Collections.unmodifiableSet(more), attributes);
  }

  /**
   * Returns this user with a value for {@code :key} in the policy's rules: text, a number, a
   * boolean, a UUID, an enum, a local date or time of {@code java.time}, or a collection of those
   * for {@code IN (:key)}. It is never read as SQL. If a rule needs a value of another type, the
   * user is refused.
   */
  public User withAttribute(String key, Object value) {
    requireNonNull(value, () -> "Attribute '" + key + "' is null");
    Map<String, Object> more = new LinkedHashMap<>(attributes);
    more.put(
        notBlank(key, "An attribute's name"),
        value instanceof Collection<?> values ? List.copyOf(values) : value);
    return new User(name, roles, Collections.unmodifiableMap(more));
  }

  /**
   * Returns this user in a tenant, which is the attribute {@code tenant}. Nothing that the library
   * remembers of the data is shared between tenants.
   */
  public User withTenant(Object tenant) {
    return withAttribute(TENANT, tenant);
  }

  /** The name, which is empty for the anonymous user. */
  public String name() {
    return name;
  }

  /** Whether nobody was named. */
  public boolean isAnonymous() {
    return name.isEmpty();
  }

  /** The roles, in the order given. */
  public Set<String> roles() {
    return roles;
  }

  /** The attributes, in the order given. */
  public Map<String, Object> attributes() {
    return attributes;
  }

  /** The attribute {@code tenant}, as text. */
  public Optional<String> tenant() {
    return Optional.ofNullable(attributes.get(TENANT)).map(Object::toString);
  }

  private static String notBlank(String text, String what) {
    if (text.isBlank()) {
      throw new IllegalArgumentException(what + " must not be blank");
    }
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof User that
        && name.equals(that.name)
        && roles.equals(that.roles)
        && attributes.equals(that.attributes);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, roles, attributes);
  }

  /** Leaves out the attributes' values, which may be personal. */
  @Override
  public String toString() {
    return "User[" + (isAnonymous() ? "anonymous" : name) + ", roles=" + roles + "]";
  }
}
