package dev.nl2sql.view;

import dev.nl2sql.User;
import dev.nl2sql.internal.text.Digests;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.RequiredFilter;
import dev.nl2sql.sql.TableRule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A fingerprint of what a user could see at one time, to keep with what they wrote then. It holds
 * digests, and no rule or attribute. Immutable.
 */
public final class Clearance {
  private static final String ALL = "*";
  private static final Pattern TEXT = Pattern.compile("([0-9a-f]{32})?:(\\*|[0-9a-f,]*)");

  /** Version 1 has no mark. Later ones begin with "v2:" and so on. */
  private static final Pattern NEWER = Pattern.compile("v(\\d{1,9}):");

  /** What no role can widen; empty if there is nothing. */
  private final String bounds;

  private final Set<String> grants;

  private Clearance(String bounds, Collection<String> grants) {
    this.bounds = bounds;
    this.grants = new TreeSet<>(grants);
  }

  /** Where the database itself decides on rows, nobody is known to see what another does. */
  static Clearance of(Permissions permissions, Optional<User> knownToDatabase) {
    List<Object> bounds = new ArrayList<>();
    for (RequiredFilter required : permissions.required()) {
      bounds.add(
          List.of(required.tables(), required.exceptions(), sql(required.filter(), permissions)));
    }
    permissions
        .tenantSchema()
        .ifPresent(schema -> bounds.add(List.of(permissions.templateSchema(), schema)));
    knownToDatabase.ifPresent(
        user ->
            bounds.add(
                List.of(user.name(), new TreeSet<>(user.roles()), typed(user.attributes()))));
    Collection<List<TableRule>> roles = permissions.roles().values();
    return new Clearance(
        bounds.isEmpty() ? "" : Digests.of(bounds),
        permissions.isUnrestricted() || roles.stream().anyMatch(Clearance::allowsAll)
            ? List.of(ALL)
            : roles.stream().map(rules -> grant(rules, permissions)).toList());
  }

  /**
   * Reads what {@link #toString()} wrote.
   *
   * @throws IllegalArgumentException if the text is something else, or is from a newer release
   */
  public static Clearance parse(String text) {
    Matcher newer = NEWER.matcher(text);
    if (newer.lookingAt()) {
      throw new IllegalArgumentException(
          "This clearance has version "
              + newer.group(1)
              + ", which needs a newer release of nl2sql");
    }
    if (!TEXT.matcher(text).matches()) {
      throw new IllegalArgumentException("This is not a clearance: " + Texts.clip(text, 80));
    }
    int colon = text.indexOf(':');
    return new Clearance(text.substring(0, colon), List.of(text.substring(colon + 1).split(",")));
  }

  /**
   * Whether this is sure to see every row and cell that the other could. It does if it is not
   * restricted, or has each of the other's roles, with the same rules and the same values in them.
   */
  public boolean covers(Clearance other) {
    return grants.contains(ALL)
        ? bounds.isEmpty() || bounds.equals(other.bounds)
        : bounds.equals(other.bounds) && grants.containsAll(other.grants);
  }

  private static boolean allowsAll(List<TableRule> rules) {
    return rules.stream().anyMatch(rule -> rule.tables().equals(ALL))
        && rules.stream().allMatch(rule -> rule.equals(TableRule.allow(rule.tables())));
  }

  private static String grant(List<TableRule> rules, Permissions permissions) {
    List<Object> parts = new ArrayList<>();
    for (TableRule rule : rules) {
      parts.add(
          List.of(
              rule.tables(),
              rule.hidden(),
              rule.filters().stream().map(filter -> sql(filter, permissions)).toList(),
              rule.masks().keySet(),
              rule.masks().values().stream().map(mask -> sql(mask, permissions)).toList()));
    }
    return Digests.of(parts);
  }

  /** An attribute that no rule uses, such as an e-mail address, does not set users apart. */
  private static List<Object> sql(String expression, Permissions permissions) {
    String lower = expression.toLowerCase(Locale.ROOT);
    Map<String, Object> used = new HashMap<>(permissions.attributes());
    used.keySet().removeIf(name -> !lower.contains(name.toLowerCase(Locale.ROOT)));
    return List.of(expression, typed(used));
  }

  private static List<Object> typed(Map<String, Object> attributes) {
    List<Object> parts = new ArrayList<>();
    new TreeMap<>(attributes).forEach((name, value) -> parts.add(List.of(name, typed(value))));
    return parts;
  }

  /** The number 7 and the text '7' may admit different rows. */
  private static Object typed(Object value) {
    return value instanceof Collection<?> values
        ? values.stream().map(Clearance::typed).toList()
        : (value instanceof Number ? "number " : "other ") + value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Clearance that
        && bounds.equals(that.bounds)
        && grants.equals(that.grants);
  }

  @Override
  public int hashCode() {
    return Objects.hash(bounds, grants);
  }

  /** Returns a text to store, which later releases can {@link #parse}. */
  @Override
  public String toString() {
    return bounds + ":" + String.join(",", grants);
  }
}
