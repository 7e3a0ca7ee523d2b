package dev.nl2sql.lucene.internal.graph;

import dev.nl2sql.sql.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the subject areas that a catalog's names spell out: schemas, and prefixes used as such. */
final class Namespaces {
  /** These name a stage of processing or a kind of table, and questions cut across them. */
  private static final Pattern LAYER =
      Pattern.compile(
          "dims?|dimensions?|facts?|fct|agg|ods|dw[bdmst]|ads|dm|stg|staging|raw|int|marts?|rpt"
              + "|bronze|silver|gold|tmp|tbl?|vw?|mv|[tdf]");

  private static final Pattern SEPARATED = Pattern.compile("(.+?(?:__|\\.|\\$)).+");
  private static final int LEAST_PREFIXED_TABLES = 20;

  /**
   * Where a table's name puts it.
   *
   * @param area the schema and prefix, or "" if the name puts it nowhere
   * @param localName the name without the prefix
   */
  record Place(String area, String localName) {}

  private Namespaces() {}

  static boolean isLayer(String word) {
    return LAYER.matcher(word.toLowerCase(Locale.ROOT)).matches();
  }

  /** Places each table; {@code keyed} tells which are connected by declared keys. */
  static List<Place> of(List<Table> tables, Components keyed) {
    List<String> names = tables.stream().map(table -> table.name().name()).toList();
    boolean schemas = tables.stream().map(table -> table.name().schema()).distinct().count() > 1;
    String[] prefixes = new String[names.size()];
    for (int i = 0; i < prefixes.length; i++) {
      Matcher separated = SEPARATED.matcher(names.get(i));
      prefixes[i] = separated.matches() ? separated.group(1) : "";
    }
    if (!schemas && 2 * Arrays.stream(prefixes).filter(String::isEmpty).count() > prefixes.length) {
      prefixes = wordPrefixes(names, keyed);
    }
    List<Place> places = new ArrayList<>();
    for (int i = 0; i < prefixes.length; i++) {
      String schema = schemas ? tables.get(i).name().schema() : "";
      String prefix = prefixes[i].replaceAll("[_.$]+$", "");
      String area = (isLayer(schema) ? "" : schema) + " " + (isLayer(prefix) ? "" : prefix);
      places.add(new Place(area.strip(), names.get(i).substring(prefixes[i].length())));
    }
    return places;
  }

  /**
   * Finds prefixes such as {@code crm_}. A first word is also just a word, as in {@code
   * order_items}, so they count only if nearly all tables have one and keys stay within them.
   */
  private static String[] wordPrefixes(List<String> names, Components keyed) {
    Map<String, List<String>> byFirstWord = new HashMap<>();
    Map<Integer, List<String>> byComponent = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      byFirstWord
          .computeIfAbsent(firstWord(names.get(i)), k -> new ArrayList<>())
          .add(names.get(i));
      byComponent.computeIfAbsent(keyed.of(i), k -> new ArrayList<>()).add(names.get(i));
    }
    byFirstWord
        .entrySet()
        .removeIf(
            e ->
                e.getKey().isEmpty()
                    || e.getValue().size() < 2
                    || isLayer(e.getKey().replace("_", "")));
    Set<String> candidates = new HashSet<>();
    byFirstWord.values().forEach(group -> candidates.add(commonPrefix(group)));
    int crossing = 0;
    for (List<String> component : byComponent.values()) {
      if (component.size() > 1) {
        String prefix = commonPrefix(component);
        crossing += prefix.isEmpty() ? component.size() : 0;
        candidates.add(prefix);
      }
    }
    int prefixed = byFirstWord.values().stream().mapToInt(List::size).sum();
    boolean habit =
        prefixed >= Math.max(LEAST_PREFIXED_TABLES, 0.9 * names.size())
            && crossing <= 0.1 * names.size();
    return names.stream()
        .map(name -> habit ? longestPrefix(name, candidates) : "")
        .toArray(String[]::new);
  }

  private static String firstWord(String name) {
    return name.substring(0, name.indexOf('_') + 1);
  }

  private static String commonPrefix(List<String> names) {
    String first = names.get(0);
    int length = first.length();
    for (String name : names) {
      while (!name.regionMatches(0, first, 0, length)) {
        length--;
      }
    }
    return first.substring(0, first.lastIndexOf('_', length - 1) + 1);
  }

  private static String longestPrefix(String name, Set<String> prefixes) {
    for (int end = name.lastIndexOf('_', name.length() - 2);
        end > 0;
        end = name.lastIndexOf('_', end - 1)) {
      if (prefixes.contains(name.substring(0, end + 1))) {
        return name.substring(0, end + 1);
      }
    }
    return "";
  }
}
