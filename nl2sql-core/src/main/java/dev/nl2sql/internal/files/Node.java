package dev.nl2sql.internal.files;

import dev.nl2sql.ConfigurationException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value of a YAML or JSON file that knows where it stands. A scalar keeps the text that was
 * written, so {@code no}, {@code 007} and dates are whatever their reader asks for. Asking for the
 * wrong shape throws a {@link ConfigurationException} with file, line and cause. Immutable.
 */
public final class Node {
  static final int MAX_DEPTH = 50;

  enum Shape {
    NULL("nothing"),
    /** A scalar that a typed reader would take for a number or a boolean. */
    LITERAL("a number or truth value"),
    TEXT("text"),
    LIST("a list"),
    MAPPING("keys with values");

    private final String words;

    Shape(String words) {
      this.words = words;
    }
  }

  private final Shape shape;
  private final String text;
  private final List<Node> items;
  private final Map<String, Node> entries;
  private final String label;
  private final Location location;

  private Node(
      Shape shape,
      String text,
      List<Node> items,
      Map<String, Node> entries,
      String label,
      Location location) {
    this.shape = shape;
    this.text = text;
    this.items = items;
    this.entries = entries;
    this.label = label;
    this.location = location;
  }

  /** Reads JSON if the file's name ends in {@code .json}, and YAML otherwise. */
  public static Node read(Path file) {
    String content = TextFiles.read(file);
    boolean json = file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    return json ? JsonReader.read(file, content) : YamlReader.read(file, content);
  }

  /** Reads YAML that is part of a file, or that is not in the file system. */
  public static Node yaml(Path file, String content) {
    return YamlReader.read(file, content);
  }

  /** Returns nested maps, lists and scalars that the application's code declared. */
  public static Node of(@Nullable Object value) {
    if (value == null) {
      return scalar(Shape.NULL, "", Location.CODE);
    } else if (value instanceof Map<?, ?> map) {
      Map<String, Node> entries = new LinkedHashMap<>();
      map.forEach((key, entry) -> put(entries, key.toString(), Location.CODE, of(entry)));
      return mapping(entries, Location.CODE);
    }
    return value instanceof List<?> list
        ? list(list.stream().map(Node::of).toList(), Location.CODE)
        : scalar(Shape.TEXT, value.toString(), Location.CODE);
  }

  static Node scalar(Shape shape, String text, Location location) {
    return new Node(shape, text, List.of(), Map.of(), "the file", location);
  }

  static Node list(List<Node> items, Location location) {
    List<Node> labelled = items.stream().map(item -> item.as("this entry", item.location)).toList();
    return new Node(Shape.LIST, "", labelled, Map.of(), "the file", location);
  }

  static Node mapping(Map<String, Node> entries, Location location) {
    return new Node(
        Shape.MAPPING, "", List.of(), Collections.unmodifiableMap(entries), "the file", location);
  }

  /** Adds a value, which from now on stands where its key does. */
  static void put(Map<String, Node> entries, String key, Location at, Node value) {
    Node earlier = entries.put(key, value.as("'" + key + "'", at));
    if (earlier != null) {
      throw duplicate(key, at, earlier);
    }
  }

  static ConfigurationException duplicate(String key, Location at, Node earlier) {
    return at.error(
        "duplicate key '" + key + "'; it is also on line " + earlier.location.line() + ".");
  }

  static void checkDepth(int depth, Location at) {
    if (depth > MAX_DEPTH) {
      throw at.error("values are nested more than " + MAX_DEPTH + " deep.");
    }
  }

  private Node as(String newLabel, Location newLocation) {
    return new Node(shape, text, items, entries, newLabel, newLocation);
  }

  /** Where the value stands, or its key if it has one. */
  public Location location() {
    return location;
  }

  /** Returns an exception that reads "file, line 3: 'key' " and then the complaint. */
  public ConfigurationException error(String complaint) {
    return location.error(label + " " + complaint);
  }

  /** Whether the value is left out or written as null. */
  public boolean isNull() {
    return shape == Shape.NULL;
  }

  /** Whether it is a number, true or false, written without quotes. */
  public boolean isLiteral() {
    return shape == Shape.LITERAL;
  }

  /** Whether it is a list. */
  public boolean isList() {
    return shape == Shape.LIST;
  }

  /** Whether it is keys with values. */
  public boolean isMapping() {
    return shape == Shape.MAPPING;
  }

  /** The scalar as it was written. */
  public String text() {
    if (isList() || isMapping()) {
      throw error(
          "must be text, not "
              + shape.words
              + ". Put quotes round text that holds ': ' or starts with a bracket.");
    }
    return text;
  }

  /** The scalar as a number. */
  public BigDecimal number() {
    try {
      return new BigDecimal(text().strip());
    } catch (NumberFormatException e) {
      throw error("must be a plain number, not '" + text + "'.");
    }
  }

  /** The scalar as a truth value. */
  public boolean flag() {
    return switch (Fields.normalize(text())) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw error("must be true or false, not '" + text + "'.");
    };
  }

  /** The items of a list. */
  public List<Node> items() {
    if (!isList()) {
      throw error("must be a list, not " + shape.words + ".");
    }
    return items;
  }

  /** The items of a list, or else this value alone. */
  public List<Node> oneOrMore() {
    return isList() ? items : List.of(this);
  }

  /** The texts of {@link #oneOrMore()}, trimmed; none may be blank. */
  public List<String> texts() {
    for (Node item : oneOrMore()) {
      if (item.text().isBlank()) {
        throw item.error("must not be empty.");
      }
    }
    return oneOrMore().stream().map(item -> item.text.strip()).toList();
  }

  /** The keys with their values, in the order written. */
  public Map<String, Node> entries() {
    if (!isMapping()) {
      throw error("must be keys with values, not " + shape.words + ".");
    }
    return entries;
  }
}
