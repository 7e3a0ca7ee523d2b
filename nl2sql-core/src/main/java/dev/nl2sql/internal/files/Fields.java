package dev.nl2sql.internal.files;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A mapping whose keys are fixed by a format. Any other key is an error. Letter case, spaces,
 * hyphens and underscores in keys make no difference.
 */
public final class Fields {
  private static final Pattern PUNCTUATION = Pattern.compile("[-_\\s]|[.。]$");

  private final Node node;
  private final Map<String, Node> values;

  private Fields(Node node, Map<String, Node> values) {
    this.node = node;
    this.values = values;
  }

  /** Reads a mapping that may have these keys. Null counts as an empty one. */
  public static Fields of(Node node, List<String> keys) {
    Map<String, Node> values = new HashMap<>();
    if (!node.isNull()) {
      node.entries()
          .forEach(
              (written, value) -> {
                String key =
                    match(written, keys)
                        .orElseThrow(
                            () ->
                                value
                                    .location()
                                    .error(
                                        "unknown key '%s'.%s Allowed here: %s."
                                            .formatted(
                                                written,
                                                Spelling.didYouMean(written, keys),
                                                String.join(", ", keys))));
                Node earlier = values.put(key, value);
                if (earlier != null) {
                  throw Node.duplicate(written, value.location(), earlier);
                }
              });
    }
    return new Fields(node, values);
  }

  /** Reads as {@link #of} does, but text alone stands for the first key's value. */
  public static Fields ofShorthand(Node node, List<String> keys) {
    return node.isMapping() || node.isList()
        ? of(node, keys)
        : new Fields(node, Map.of(keys.get(0), node));
  }

  /** Checks a file's {@code version}, before a newer format's keys are mistaken for typos. */
  public static void checkVersion(Node root, int supported) {
    if (root.isNull()) {
      return;
    }
    root.entries()
        .forEach(
            (key, value) -> {
              if (normalize(key).equals("version")) {
                int order = value.number().compareTo(BigDecimal.valueOf(supported));
                if (order != 0) {
                  throw value.error(
                      "is %s, but this release reads version %s.%s"
                          .formatted(value.text(), supported, order > 0 ? " Upgrade nl2sql." : ""));
                }
              }
            });
  }

  private static Optional<String> match(String written, List<String> keys) {
    return keys.contains(written)
        ? Optional.of(written)
        : keys.stream().filter(key -> normalize(key).equals(normalize(written))).findFirst();
  }

  /** Equal for all the ways in which people type one keyword. */
  public static String normalize(String keyword) {
    return PUNCTUATION
        .matcher(Normalizer.normalize(keyword, Normalizer.Form.NFKC))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }

  /** The value if the key is written, even with nothing after it. */
  public Optional<Node> written(String key) {
    return Optional.ofNullable(values.get(key));
  }

  /** The value, unless it is left out, null or blank. */
  public Optional<Node> get(String key) {
    return written(key)
        .filter(
            value ->
                value.isList() || value.isMapping() || !(value.isNull() || value.text().isBlank()));
  }

  /** The value, which must not be left out, null or blank. */
  public Node required(String key) {
    return get(key)
        .orElseThrow(
            () ->
                written(key)
                    .map(empty -> empty.error("must not be empty."))
                    .orElseGet(() -> node.error("needs '" + key + "'.")));
  }

  /** The text, or "". */
  public String text(String key) {
    return get(key).map(Node::text).orElse("");
  }

  /** One text or a list of them, or none. */
  public List<String> texts(String key) {
    return get(key).map(Node::texts).orElse(List.of());
  }

  /** The truth value, or the default. */
  public boolean flag(String key, boolean otherwise) {
    return get(key).map(Node::flag).orElse(otherwise);
  }

  /** The list, or an empty one. */
  public List<Node> items(String key) {
    return get(key).map(Node::items).orElse(List.of());
  }

  /** The mapping, or an empty one. */
  public Map<String, Node> entries(String key) {
    return get(key).map(Node::entries).orElse(Map.of());
  }

  /** The constant that the value names. */
  public <E extends Enum<E>> Optional<E> choice(String key, Class<E> type) {
    return get(key)
        .map(
            value -> {
              List<E> constants = Arrays.asList(type.getEnumConstants());
              List<String> names =
                  constants.stream().map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
              String name =
                  match(value.text(), names)
                      .orElseThrow(
                          () ->
                              value.error(
                                  "must be one of "
                                      + String.join(", ", names)
                                      + "; not '"
                                      + value.text()
                                      + "'."));
              return constants.get(names.indexOf(name));
            });
  }
}
