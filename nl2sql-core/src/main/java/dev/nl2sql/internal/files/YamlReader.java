package dev.nl2sql.internal.files;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Reads YAML into nodes. It works from the parser's events, so nothing is typed or constructed. */
final class YamlReader {
  private static final int MAX_REPEATED_VALUES = 1_000_000;
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
  private static final Pattern LITERAL = Pattern.compile("(?i)true|false|[-+]?\\d+(\\.\\d+)?");

  // Text copied from a web page has no-break spaces where YAML needs real ones.
  private static final Pattern LAYOUT =
      Pattern.compile("(?m)^[- \u00A0]*+(?:[\\p{L}\\p{N}_.]++:[ \u00A0]++)?");

  private record Anchored(Node node, long size) {}

  private final Path file;
  private final Parser parser;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long values;
  private long repeatedValues;

  private YamlReader(Path file, String content) {
    // The file's size is limited already. The reader copies its window on every refill, so a small
    // buffer would make one long scalar take quadratic time.
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(Math.max(1024, content.length() / 8))
            .build();
    this.file = file;
    this.parser = new ParserImpl(settings, new StreamReader(settings, content));
  }

  static Node read(Path file, String content) {
    try {
      String spaced =
          content.indexOf('\u00A0') < 0
              ? content
              : LAYOUT.matcher(content).replaceAll(layout -> layout.group().replace('\u00A0', ' '));
      return new YamlReader(file, spaced).document();
    } catch (MarkedYamlEngineException e) {
      String within =
          e.getContextMark()
              .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
              .orElse("");
      throw at(file, e.getProblemMark())
          .error(
              "this is not valid YAML: "
                  + e.getProblem()
                  + within
                  + "."
                  + advice(String.valueOf(e.getProblem())));
    } catch (ReaderException e) {
      int line =
          (int)
                  content
                      .substring(0, Math.max(0, content.indexOf(e.getCodePoint())))
                      .chars()
                      .filter(c -> c == '\n')
                      .count()
              + 1;
      throw Location.of(file, line)
          .error("YAML does not allow the character U+%04X.".formatted(e.getCodePoint()));
    } catch (YamlEngineException e) {
      throw Location.of(file, 1).error("this is not valid YAML: " + e.getMessage());
    }
  }

  private static String advice(String problem) {
    if (problem.contains("TAB")) {
      return " Indent with spaces.";
    }
    return " Check the indentation, and put quotes round text that holds ': ' or starts with a symbol.";
  }

  private Node document() {
    Node root = Node.scalar(Node.Shape.NULL, "", Location.of(file, 1));
    parser.next();
    while (take(Event.ID.DocumentStart)) {
      Node next = value(0);
      if (!next.isNull()) {
        if (!root.isNull()) {
          throw next.location().error("a second YAML document starts here. A file holds one.");
        }
        root = next;
      }
      parser.next();
    }
    return root;
  }

  private Node value(int depth) {
    NodeEvent event = (NodeEvent) parser.next();
    Location at = at(file, event.getStartMark());
    Node.checkDepth(depth, at);
    if (event instanceof AliasEvent alias) {
      return alias(alias.getAlias().getValue(), at);
    }
    long before = values++;
    Node node;
    if (event instanceof ScalarEvent scalar) {
      refuseTag(scalar.getTag(), at);
      node = Node.scalar(shape(scalar), scalar.getValue(), at);
    } else {
      refuseTag(((CollectionStartEvent) event).getTag(), at);
      node = event.getEventId() == Event.ID.MappingStart ? mapping(depth, at) : list(depth, at);
    }
    event
        .getAnchor()
        .ifPresent(anchor -> anchors.put(anchor.getValue(), new Anchored(node, values - before)));
    return node;
  }

  private Node alias(String name, Location at) {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      throw at.error(
          "'*"
              + name
              + "' refers to no earlier anchor. Put quotes round text that starts with '*'.");
    }
    values += anchored.size();
    repeatedValues += anchored.size();
    if (repeatedValues > MAX_REPEATED_VALUES) {
      throw at.error("aliases repeat more than " + MAX_REPEATED_VALUES + " values.");
    }
    return anchored.node();
  }

  private Node list(int depth, Location at) {
    List<Node> items = new ArrayList<>();
    while (!take(Event.ID.SequenceEnd)) {
      items.add(value(depth + 1));
    }
    return Node.list(items, at);
  }

  private Node mapping(int depth, Location at) {
    Map<String, Node> entries = new LinkedHashMap<>();
    List<Node> merged = new ArrayList<>();
    while (!take(Event.ID.MappingEnd)) {
      boolean merge =
          parser.peekEvent() instanceof ScalarEvent scalar
              && scalar.isPlain()
              && scalar.getValue().equals("<<");
      Node key = value(depth + 1);
      if (key.isList() || key.isMapping()) {
        throw key.location().error("a key must be text. Put quotes round it.");
      }
      Node value = value(depth + 1);
      if (merge) {
        merged.addAll(value.oneOrMore());
      } else {
        Node.put(entries, key.text(), key.location(), value);
      }
    }
    for (Node source : merged) {
      if (!source.isMapping()) {
        throw source.location().error("'<<' can only merge keys with values.");
      }
      source.entries().forEach(entries::putIfAbsent);
    }
    return Node.mapping(entries, at);
  }

  private static Node.Shape shape(ScalarEvent scalar) {
    if (!scalar.isPlain() || scalar.getTag().isPresent()) {
      return Node.Shape.TEXT;
    }
    if (NULLS.contains(scalar.getValue())) {
      return Node.Shape.NULL;
    }
    return LITERAL.matcher(scalar.getValue()).matches() ? Node.Shape.LITERAL : Node.Shape.TEXT;
  }

  /** YAML would drop the first word of {@code !deleted AND x}, taking it for a tag. */
  private static void refuseTag(Optional<String> tag, Location at) {
    if (tag.isPresent() && !tag.get().equals("tag:yaml.org,2002:str")) {
      throw at.error("YAML tags are not read. Put quotes round text that starts with '!'.");
    }
  }

  private boolean take(Event.ID expected) {
    boolean found = parser.checkEvent(expected);
    if (found) {
      parser.next();
    }
    return found;
  }

  private static Location at(Path file, Optional<Mark> mark) {
    return Location.of(file, mark.map(Mark::getLine).orElse(0) + 1);
  }
}
