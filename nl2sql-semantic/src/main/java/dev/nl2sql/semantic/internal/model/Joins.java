package dev.nl2sql.semantic.internal.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The one way from each of a dataset's tables to each other that it can reach. Immutable. */
public final class Joins {
  /** Rows of {@code child} each refer to at most one of {@code parent}. */
  public record Link(
      Role child,
      List<String> childColumns,
      Role parent,
      List<String> parentColumns,
      boolean oneToOne) {
    /** The columns on both sides. */
    public List<Term.Stored> keys() {
      return Stream.concat(
              childColumns.stream().map(column -> new Term.Stored(child, column)),
              parentColumns.stream().map(column -> new Term.Stored(parent, column)))
          .toList();
    }
  }

  /** A link, followed to one of its ends. */
  public record Step(Link link, Role target) {
    /** Whether it can turn one row into many. */
    public boolean multiplies() {
      return target.equals(link.child()) && !link.oneToOne();
    }
  }

  private static final Comparator<List<Step>> NEAREST =
      Comparator.<List<Step>, Reach>comparing(Joins::reach).thenComparing(List::size);

  private final Map<List<Role>, List<Step>> routes;
  private final List<List<Role>> ambiguous;

  private final Map<Role, List<String>> keys;

  private Joins(
      Map<List<Role>, List<Step>> routes,
      List<List<Role>> ambiguous,
      Map<Role, List<String>> keys) {
    this.keys = keys;
    this.routes = routes;
    this.ambiguous = ambiguous;
  }

  /** Finds the nearest routes. Where two are equally near, neither is taken. */
  public static Joins of(List<Role> roles, List<Link> links) {
    Map<List<Role>, List<Step>> routes = new HashMap<>();
    List<List<Role>> ambiguous = new ArrayList<>();
    for (Role home : roles) {
      Map<Role, List<Step>> best = new HashMap<>();
      Set<Role> tied = new HashSet<>();
      PriorityQueue<List<Step>> queue = new PriorityQueue<>(NEAREST);
      queue.add(List.of());
      while (!queue.isEmpty()) {
        List<Step> route = queue.remove();
        Role end = route.isEmpty() ? home : route.get(route.size() - 1).target();
        List<Step> known = best.putIfAbsent(end, route);
        if (known == null) {
          steps(end, links).map(step -> extended(route, step)).forEach(queue::add);
        } else if (NEAREST.compare(known, route) == 0
            && tied.add(end)
            && reach(route) == Reach.DIRECT) {
          ambiguous.add(List.of(home, end));
        }
      }
      best.forEach(
          (end, route) -> {
            if (route.stream().map(Step::target).noneMatch(tied::contains)) {
              routes.put(List.of(home, end), route);
            }
          });
    }
    return new Joins(routes, List.copyOf(ambiguous), Map.of());
  }

  /** The pairs of tables where a row of the first leads to two different rows of the second. */
  public List<List<Role>> ambiguous() {
    return ambiguous;
  }

  /** The steps from one table to another. Routes from the same table form a tree. */
  public Optional<List<Step>> route(Role from, Role to) {
    return Optional.ofNullable(routes.get(List.of(from, to)));
  }

  /** How far the farthest of some tables is, if all can be reached. */
  public Optional<Reach> reach(Role from, Collection<Role> tables) {
    return tables.stream().allMatch(table -> route(from, table).isPresent())
        ? Optional.of(
            tables.stream()
                .map(table -> reach(route(from, table).orElseThrow()))
                .max(Comparator.naturalOrder())
                .orElse(Reach.DIRECT))
        : Optional.empty();
  }

  private static Reach reach(List<Step> route) {
    Reach reach = Reach.DIRECT;
    boolean climbed = false;
    for (Step step : route) {
      if (step.multiplies() && climbed) {
        return Reach.CHASM;
      }
      reach = step.multiplies() ? Reach.FAN_OUT : reach;
      climbed |= !step.multiplies() && !step.link().oneToOne();
    }
    return reach;
  }

  /** The steps that bring in all these tables, each after those that it depends on. */
  public List<Step> steps(Role from, Collection<Role> tables) {
    return tables.stream()
        .flatMap(table -> route(from, table).orElseThrow().stream())
        .distinct()
        .toList();
  }

  private static Stream<Step> steps(Role from, List<Link> links) {
    return links.stream()
        .filter(link -> link.child().equals(from) || link.parent().equals(from))
        .map(link -> new Step(link, link.child().equals(from) ? link.parent() : link.child()));
  }

  /** Returns these joins with the columns that tell each table's rows apart. */
  public Joins withKeys(Map<Role, List<String>> keys) {
    return new Joins(routes, ambiguous, Map.copyOf(keys));
  }

  /** The columns that tell a table's rows apart; empty if none are known. */
  public List<Term.Stored> key(Role table) {
    return keys.getOrDefault(table, List.of()).stream()
        .map(column -> new Term.Stored(table, column))
        .toList();
  }

  /**
   * Drops the routes and keys over other columns. No detour replaces a route: it would mean
   * something else.
   */
  public Joins over(Predicate<Term.Stored> usable) {
    Map<List<Role>, List<Step>> kept = new HashMap<>(routes);
    kept.values()
        .removeIf(
            route -> !route.stream().flatMap(step -> step.link().keys().stream()).allMatch(usable));
    Map<Role, List<String>> keptKeys = new HashMap<>(keys);
    keptKeys.keySet().removeIf(table -> !key(table).stream().allMatch(usable));
    return new Joins(kept, ambiguous, keptKeys);
  }

  private static List<Step> extended(List<Step> route, Step step) {
    return Stream.concat(route.stream(), Stream.of(step)).toList();
  }
}
