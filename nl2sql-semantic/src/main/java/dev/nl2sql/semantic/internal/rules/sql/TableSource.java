package dev.nl2sql.semantic.internal.rules.sql;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.rules.domain.CatalogDomain;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.References.Link;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Joins tables. One of them, the root, gives the rows; every other is reached from it by
 * references, so no join multiplies anything.
 */
final class TableSource implements Source {
  private final CatalogDomain domain;
  private final Plan plan;
  private final Catalog catalog;
  private final List<Thing> involved;
  private final Thing root;
  private final Set<Link> links = new LinkedHashSet<>();

  TableSource(CatalogDomain domain, Plan plan, Catalog catalog) {
    this.domain = domain;
    this.plan = plan;
    this.catalog = catalog;
    this.involved =
        Stream.concat(
                plan.things().stream(),
                plan.operands().stream().flatMap(operand -> operand.owners().stream()))
            .distinct()
            .filter(thing -> !plan.absent().equals(Optional.of(thing)))
            .toList();
    this.root = findRoot();
    involved.forEach(thing -> links.addAll(path(root, thing).orElseThrow()));
    List<String> names =
        tables().stream().map(table -> table.name().toLowerCase(Locale.ROOT)).toList();
    require(Set.copyOf(names).size() == names.size(), "a table is joined once");
    for (Thing from : involved) {
      for (Thing to : involved) {
        require(path(from, to).map(links::containsAll).orElse(true), "two ways between the tables");
      }
    }
    for (Operand measure : plan.measures()) {
      boolean repeatable =
          !(measure instanceof Operand.Aggregate a)
              || !List.of("SUM", "AVG").contains(a.function());
      require(
          repeatable || measure.owners().equals(List.of(root)), "a sum would count a row twice");
    }
    require(
        Stream.concat(plan.shown().stream(), plan.groups().stream())
            .noneMatch(o -> plan.absent().filter(o.owners()::contains).isPresent()),
        "what is absent cannot be shown");
  }

  Thing root() {
    return root;
  }

  boolean startsFromPairs() {
    return !involved.contains(root);
  }

  boolean passesThrough() {
    return links.stream()
        .map(link -> link.key().target())
        .anyMatch(table -> involved.stream().noneMatch(t -> domain.table(t).name().equals(table)));
  }

  private Thing findRoot() {
    Predicate<Thing> reachesAll =
        from -> involved.stream().allMatch(to -> domain.reaches(from, to));
    List<Thing> roots = involved.stream().filter(reachesAll).toList();
    if (roots.isEmpty()) {
      roots = domain.things().stream().filter(this::onlyLinks).filter(reachesAll).toList();
    }
    require(roots.size() == 1, "one table leads to all others");
    return roots.get(0);
  }

  /** Whether a table does nothing but pair the rows of two others. */
  private boolean onlyLinks(Thing thing) {
    Table table = domain.table(thing);
    List<Link> own = domain.references().from(table.name());
    // Where each pair comes once, a timestamp only says when its row was written.
    boolean keyedByPair =
        Set.copyOf(table.primaryKey())
            .equals(own.stream().flatMap(link -> link.key().columns().stream()).collect(toSet()));
    return own.size() == 2
        && table.columns().stream()
            .filter(column -> !keyedByPair || column.kind() != Column.Kind.TIMESTAMP)
            .map(Column::name)
            .allMatch(
                name ->
                    table.primaryKey().contains(name)
                        || own.stream().anyMatch(link -> link.key().columns().contains(name)));
  }

  private Optional<List<Link>> path(Thing from, Thing to) {
    return domain.references().path(domain.table(from).name(), domain.table(to).name());
  }

  /** Every table that the query reads. */
  List<TableName> tables() {
    return Stream.of(
            Stream.of(domain.table(root).name()),
            links.stream().map(link -> link.key().target()),
            plan.absent().map(t -> domain.table(t).name()).stream())
        .flatMap(each -> each)
        .toList();
  }

  @Override
  public String from() {
    Set<Link> needed = new HashSet<>();
    Stream.concat(
            plan.things().stream(),
            plan.conditions().stream()
                .filter(c -> !(c instanceof Condition.Either))
                .flatMap(c -> c.operands().stream())
                .flatMap(o -> o.owners().stream()))
        .filter(involved::contains)
        .forEach(thing -> needed.addAll(path(root, thing).orElseThrow()));
    // A row with no reference is kept, unless the question speaks of what it would refer to.
    return table(domain.table(root).name())
        + links.stream()
            .map(
                link ->
                    (needed.contains(link) ? "\nJOIN " : "\nLEFT JOIN ")
                        + table(link.key().target())
                        + " ON "
                        + on(link))
            .collect(joining());
  }

  private String table(TableName table) {
    boolean bare =
        table.schema().isEmpty()
            || (catalog.searchPath().contains(table.schema())
                && catalog.named(table.name()).size() <= 1);
    return (bare ? "" : Sql.name(table.schema()) + ".") + Sql.name(table.name());
  }

  private static String on(Link link) {
    ForeignKey key = link.key();
    return IntStream.range(0, key.columns().size())
        .mapToObj(
            i ->
                qualified(link.child().name(), key.columns().get(i))
                    + " = "
                    + qualified(key.target(), key.targetColumns().get(i)))
        .collect(joining(" AND "));
  }

  private static String qualified(TableName table, String column) {
    return Sql.name(table.name()) + "." + Sql.name(column);
  }

  @Override
  public String column(Property property) {
    return tables().size() == 1
        ? Sql.name(property.id())
        : qualified(domain.table(property.owner()).name(), property.id());
  }

  @Override
  public String measure(Operand measure) {
    Thing thing = measure.owners().get(0);
    List<Property> key = domain.properties(thing, Property.Trait.KEY);
    require(
        domain.properties(thing).stream().noneMatch(p -> p.id().equalsIgnoreCase("count")),
        "rows that hold counts are not what is counted");
    require(thing.equals(root) || key.size() == 1, "things that repeat are counted by one key");
    return thing.equals(root) ? "COUNT(*)" : "COUNT(DISTINCT " + column(key.get(0)) + ")";
  }

  @Override
  public boolean repeatsSubject() {
    return plan.subject()
        .filter(
            subject ->
                !subject.equals(root)
                    && plan.shown().stream()
                        .allMatch(o -> domain.reaches(subject, o.owners().get(0))))
        .isPresent();
  }

  @Override
  public String average(Property property) {
    return "(SELECT AVG("
        + column(property)
        + ") FROM "
        + table(domain.table(property.owner()).name())
        + ")";
  }

  @Override
  public String none(Thing thing, List<String> conditions) {
    List<Link> link = path(thing, root).orElse(List.of());
    require(link.size() == 1, "what is absent refers directly to the rows");
    return "NOT EXISTS (SELECT 1 FROM "
        + table(domain.table(thing).name())
        + " WHERE "
        + Stream.concat(Stream.of(on(link.get(0))), conditions.stream()).collect(joining(" AND "))
        + ")";
  }
}
