package dev.nl2sql.lucene.internal.cache;

import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.sql.Catalog;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * An index for each distinct thing that users may see. Views are recognised by identity, and
 * failing that by their content, so a thousand tenants with one role share one index. Thread-safe.
 *
 * @param <C> what an index is built from; it has value equality
 * @param <I> the index
 */
public final class ViewCache<C, I> {
  private final BiFunction<Catalog, BoundKnowledge, C> reader;
  private final Function<C, I> builder;
  private final ToLongFunction<C> weigher;
  private final BoundedCache<C, Slot<C, I>> byContent;
  private final Map<BoundKnowledge, Seen<C, I>> byIdentity =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Holds nothing alive, so that neither a view nor an evicted index stays for its sake. */
  private record Seen<C, I>(WeakReference<Catalog> catalog, WeakReference<Slot<C, I>> slot) {}

  /** Keeps indexes whose contents weigh at most {@code capacity} in all. */
  public ViewCache(
      BiFunction<Catalog, BoundKnowledge, C> reader,
      Function<C, I> builder,
      ToLongFunction<C> weigher,
      long capacity) {
    this.reader = reader;
    this.builder = builder;
    this.weigher = weigher;
    this.byContent = new BoundedCache<>(capacity, slot -> slot.weight);
  }

  /** Returns the index of a view. Only those who need an index wait while it is built. */
  public I get(Catalog catalog, BoundKnowledge knowledge) {
    Seen<C, I> seen = byIdentity.get(knowledge);
    Slot<C, I> slot = seen != null && seen.catalog.refersTo(catalog) ? seen.slot.get() : null;
    if (slot == null) {
      slot = slotOf(reader.apply(catalog, knowledge));
      byIdentity.put(
          knowledge, new Seen<>(new WeakReference<>(catalog), new WeakReference<>(slot)));
    }
    return slot.index(builder);
  }

  /**
   * Takes over {@code older}'s index of this view, if nothing that it is built from has changed.
   */
  public void inherit(ViewCache<C, I> older, Catalog catalog, BoundKnowledge knowledge) {
    Slot<C, I> slot = older.byContent.get(reader.apply(catalog, knowledge));
    if (slot != null) {
      byContent.put(slot.content, slot);
    }
  }

  private synchronized Slot<C, I> slotOf(C content) {
    return byContent.get(content, key -> new Slot<>(key, weigher.applyAsLong(key)));
  }

  private static final class Slot<C, I> {
    final C content;
    final long weight;
    private @Nullable I index;

    Slot(C content, long weight) {
      this.content = content;
      this.weight = weight;
    }

    synchronized I index(Function<C, I> builder) {
      if (index == null) {
        index = builder.apply(content);
      }
      return index;
    }
  }
}
