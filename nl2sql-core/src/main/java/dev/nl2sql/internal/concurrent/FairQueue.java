package dev.nl2sql.internal.concurrent;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Work that waits, by tenant. The next turn goes to the tenant whose last turn is longest ago, with
 * a handicap for what it has under way; a tenant's own work keeps its order. A tenant is forgotten
 * as soon as it has nothing waiting or under way. Not thread-safe.
 */
final class FairQueue<T> {
  /**
   * The turns that a tenant yields for each piece of work under way. With none, slow work would
   * come to fill every place; with no end to it, one export would shut its whole tenant out.
   */
  private static final long HANDICAP = 16;

  private final int perTenant;
  private final Map<Optional<String>, Lane> lanes = new HashMap<>();

  /** The lanes that may have a turn. One is taken out before its place in the order changes. */
  private final NavigableSet<Lane> ready =
      new TreeSet<>(
          Comparator.comparingLong((Lane lane) -> lane.lastTurn + HANDICAP * lane.underWay)
              .thenComparingLong(lane -> lane.lastTurn));

  private long turns;

  /** Work whose turn has come. Its tenant is owed a {@link #finish}. */
  record Turn<T>(Optional<String> tenant, T work) {}

  FairQueue(int perTenant) {
    this.perTenant = perTenant;
  }

  void add(Optional<String> tenant, T work) {
    Lane lane = lanes.computeIfAbsent(tenant, Lane::new);
    lane.waiting.add(work);
    place(lane);
  }

  /** Takes out work that is still waiting. */
  void withdraw(Optional<String> tenant, T work) {
    Lane lane = takeOut(tenant);
    lane.waiting.remove(work);
    place(lane);
  }

  /** Returns empty if nothing waits, or only for tenants that are at their limit. */
  Optional<Turn<T>> next() {
    Lane lane = ready.pollFirst();
    if (lane == null) {
      return Optional.empty();
    }
    T work = lane.waiting.iterator().next();
    lane.waiting.remove(work);
    lane.underWay++;
    lane.lastTurn = turns++;
    place(lane);
    return Optional.of(new Turn<>(lane.tenant, work));
  }

  void finish(Optional<String> tenant) {
    Lane lane = takeOut(tenant);
    lane.underWay--;
    place(lane);
  }

  private Lane takeOut(Optional<String> tenant) {
    Lane lane = Objects.requireNonNull(lanes.get(tenant));
    ready.remove(lane);
    return lane;
  }

  private void place(Lane lane) {
    if (!lane.waiting.isEmpty() && lane.underWay < perTenant) {
      ready.add(lane);
    } else if (lane.waiting.isEmpty() && lane.underWay == 0) {
      lanes.remove(lane.tenant);
    }
  }

  private final class Lane {
    final Optional<String> tenant;
    final Set<T> waiting = new LinkedHashSet<>();
    int underWay;
    long lastTurn = turns++;

    Lane(Optional<String> tenant) {
      this.tenant = tenant;
    }
  }
}
