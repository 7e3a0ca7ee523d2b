package dev.nl2sql.lucene.internal.graph;

import dev.nl2sql.lucene.internal.graph.Namespaces.Place;
import dev.nl2sql.lucene.internal.text.NameAnalyzer;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How the tables of a catalog, given by position, join and fall into subject areas. An area is a
 * schema or a name prefix; where names show none, it is a set of tables connected by keys.
 * Immutable.
 */
public final class TableGraph {
  private final List<Place> places;
  private final List<List<Link>> links = new ArrayList<>();
  private final List<List<Link>> upwardLinks = new ArrayList<>();
  private final int[] areas;
  private final int[] referrers;
  private final int typicalAreaSize;
  private final List<List<Integer>> members = new ArrayList<>();

  /** Connects {@code tables} by their keys, by the {@code known} links, and by their names. */
  public TableGraph(
      List<Table> tables,
      Map<TableName, Integer> positions,
      List<Link> known,
      NameAnalyzer analyzer) {
    List<Link> all = declared(tables, positions);
    all.addAll(known);
    Components connected = new Components(tables.size());
    BitSet linked = new BitSet();
    for (Link link : all) {
      connected.connect(link.from(), link.to());
      linked.set(link.from());
      linked.set(link.to());
    }
    places = Namespaces.of(tables, connected);

    // Names such as customer_id recur in unrelated areas: without a namespace to keep them apart,
    // a table that declares keys is taken at its word.
    for (Link link :
        new JoinInference(tables, places, analyzer).links(t -> isPlaced(t) || !linked.get(t))) {
      all.add(link);
      if (!isPlaced(link.from())
          && link.kind() == Link.Kind.INFERRED
          && (!linked.get(link.to()) || connected.of(link.from()) == link.from())) {
        connected.connect(link.from(), link.to());
      }
    }
    Map<String, Integer> firstOfArea = new HashMap<>();
    for (int t = 0; t < tables.size(); t++) {
      if (isPlaced(t)) {
        firstOfArea.putIfAbsent(places.get(t).area(), t);
        connected.connect(t, firstOfArea.getOrDefault(places.get(t).area(), t));
      }
    }
    Map<Integer, Integer> numbers = new HashMap<>();
    areas =
        IntStream.range(0, tables.size())
            .map(t -> numbers.computeIfAbsent(connected.of(t), k -> numbers.size()))
            .toArray();
    numbers.forEach((root, area) -> members.add(new ArrayList<>()));
    for (int t = 0; t < tables.size(); t++) {
      members.get(areas[t]).add(t);
      links.add(new ArrayList<>());
      upwardLinks.add(new ArrayList<>());
    }
    referrers = new int[tables.size()];
    store(all);
    typicalAreaSize =
        Arrays.stream(areas)
            .map(area -> members.get(area).size())
            .sorted()
            .skip(areas.length / 2)
            .findFirst()
            .orElse(0);
  }

  /** The table's name without the prefix that names its area. */
  public String localName(int table) {
    return places.get(table).localName();
  }

  /** The schema and prefix that name the table's area, or "". */
  public String areaName(int table) {
    return places.get(table).area();
  }

  /** The number of the table's area. */
  public int area(int table) {
    return areas[table];
  }

  /** How many areas there are. */
  public int areaCount() {
    return members.size();
  }

  /** The size of the area that the median table is in. */
  public int typicalAreaSize() {
    return typicalAreaSize;
  }

  /** How many tables refer to this one. */
  public int referrers(int table) {
    return referrers[table];
  }

  /** The tables of an area. */
  public List<Integer> members(int area) {
    return members.get(area);
  }

  /** The table's links, one for each neighbour. */
  public List<Link> links(int table) {
    return links.get(table);
  }

  /**
   * The table's links to neighbours that have more links than it has. Each link is upward for one
   * of its ends, so the links among a few tables can be found without going through a hub's.
   */
  public List<Link> upwardLinks(int table) {
    return upwardLinks.get(table);
  }

  private boolean isPlaced(int table) {
    return !places.get(table).area().isEmpty();
  }

  private void store(List<Link> all) {
    Set<List<Integer>> seen = new HashSet<>();
    List<Link> distinct =
        all.stream()
            .filter(link -> link.from() != link.to())
            .filter(
                link ->
                    seen.add(
                        List.of(
                            Math.min(link.from(), link.to()), Math.max(link.from(), link.to()))))
            .toList();
    for (Link link : distinct) {
      links.get(link.from()).add(link);
      links.get(link.to()).add(link);
      referrers[link.to()] += link.kind() == Link.Kind.SHARED ? 0 : 1;
    }
    for (Link link : distinct) {
      boolean forward = links(link.from()).size() <= links(link.to()).size();
      upwardLinks.get(forward ? link.from() : link.to()).add(link);
    }
  }

  private static List<Link> declared(List<Table> tables, Map<TableName, Integer> positions) {
    List<Link> links = new ArrayList<>();
    for (int t = 0; t < tables.size(); t++) {
      for (ForeignKey key : tables.get(t).foreignKeys()) {
        Integer target = positions.get(key.target());
        if (target != null && target != t) {
          links.add(new Link(t, target, Link.Kind.DECLARED, String.join(", ", key.columns())));
        }
      }
    }
    return links;
  }
}
