package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rules compiled against a catalog: all of some permissions but the values. Immutable. */
public final class Policy {
  private final Catalog visible;
  private final String templateSchema;
  private final Map<TableName, TablePolicy> restricted = new HashMap<>();
  private final Map<Slot, String> slots = new LinkedHashMap<>();

  private Policy(Catalog visible, String templateSchema, List<TablePolicy> tables) {
    this.visible = visible;
    this.templateSchema = templateSchema;
    for (TablePolicy table : tables) {
      table
          .rules()
          .forEach(
              rule -> rule.slots().forEach(slot -> slots.putIfAbsent(slot, rule.description())));
      if (table.isRestricted()) {
        restricted.put(table.table().name(), table);
      }
    }
  }

  /** Returns the policy that leaves the whole catalog. */
  public static Policy unrestricted(Catalog catalog) {
    return new Policy(catalog, "", List.of());
  }

  /** Compiles the rules of some permissions, or throws {@link PermissionsException}. */
  public static Policy compile(Permissions permissions, Dialect dialect, Catalog catalog) {
    String template =
        permissions.templateSchema().map(name -> storedSchema(name, catalog)).orElse("");
    List<String> path = template.isEmpty() ? catalog.searchPath() : List.of(template);
    Catalog forRules =
        template.isEmpty()
            ? catalog
            : Catalog.of(
                catalog.tables(),
                Stream.concat(path.stream(), catalog.searchPath().stream()).toList());
    Map<TableName, TablePolicy> policies =
        new PolicyCompiler(dialect, forRules, template)
            .compile(permissions.roles(), permissions.required());
    policies
        .values()
        .removeIf(
            policy ->
                policy.table().columns().stream()
                    .noneMatch(column -> policy.isVisible(column.name())));
    List<TablePolicy> ordered =
        catalog.tables().stream()
            .map(table -> policies.get(table.name()))
            .filter(Objects::nonNull)
            .toList();
    return new Policy(
        Catalog.of(ordered.stream().map(policy -> visiblePart(policy, policies)).toList(), path),
        template,
        ordered);
  }

  private static String storedSchema(String written, Catalog catalog) {
    return catalog.tables().stream()
        .map(table -> table.name().schema())
        .filter(written::equalsIgnoreCase)
        .min(Comparator.comparing(schema -> !schema.equals(written)))
        .orElseThrow(
            () ->
                new PermissionsException(
                    "The template schema " + written + " has no tables in the catalog."));
  }

  private static Table visiblePart(TablePolicy policy, Map<TableName, TablePolicy> all) {
    Table table = policy.table();
    return table.toBuilder()
        .columns(
            table.columns().stream()
                .filter(column -> policy.isVisible(column.name()))
                .map(column -> policy.isMasked(column.name()) ? column.withNullable(true) : column)
                .toList())
        .primaryKey(showsAll(policy, table.primaryKey()) ? table.primaryKey() : List.of())
        .foreignKeys(
            table.foreignKeys().stream()
                .filter(
                    key ->
                        showsAll(policy, key.columns())
                            && showsAll(all.get(key.target()), key.targetColumns()))
                .toList())
        .ancestors(table.ancestors().stream().filter(all::containsKey).toList())
        .build();
  }

  private static boolean showsAll(@Nullable TablePolicy policy, List<String> columns) {
    return policy != null
        && columns.stream()
            .allMatch(
                name ->
                    policy.isVisible(policy.table().column(name).map(Column::name).orElse(name)));
  }

  /** Returns the catalog without denied tables, hidden columns and the keys that name either. */
  public Catalog visible() {
    return visible;
  }

  /** Returns whether some rows of a table may be withheld. */
  public boolean isFiltered(TableName name) {
    TablePolicy table = restricted.get(name);
    return table != null && table.isFiltered();
  }

  /** Returns whether some cells of a visible column may be masked. */
  public boolean isMasked(TableName name, String column) {
    TablePolicy table = restricted.get(name);
    return table != null
        && table.table().column(column).map(stored -> table.isMasked(stored.name())).orElse(false);
  }

  @Nullable TablePolicy restriction(TableName name) {
    return restricted.get(name);
  }

  String templateSchema() {
    return templateSchema;
  }

  /** Returns every slot, with the description of a rule that has it. */
  Map<Slot, String> slots() {
    return slots;
  }
}
