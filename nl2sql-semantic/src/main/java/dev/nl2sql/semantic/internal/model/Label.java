package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.internal.text.Texts;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What people call a dataset or a field. Aliases may be in any language. */
public record Label(String name, List<String> aliases, String description) {
  private static final Pattern SEPARATORS = Pattern.compile("[-_\\s\\p{Z}]+");

  /** Copies the aliases. */
  public Label {
    aliases = List.copyOf(aliases);
  }

  /** The name, then the aliases. */
  public List<String> spellings() {
    return Stream.concat(Stream.of(name), aliases.stream()).toList();
  }

  /** The item with this name, or else all those that have it as an alias. */
  public static <T> List<T> find(List<T> items, Function<T, Label> label, String written) {
    String key = key(written);
    List<T> named =
        items.stream().filter(item -> key(label.apply(item).name()).equals(key)).toList();
    return named.isEmpty()
        ? items.stream()
            .filter(
                item -> label.apply(item).aliases().stream().map(Label::key).anyMatch(key::equals))
            .toList()
        : named;
  }

  /** Equal for the ways of typing one name: in any case or width, with spaces or underscores. */
  public static String key(String written) {
    String folded = Texts.folded(written);
    return SEPARATORS.matcher(folded).replaceAll(" ").strip();
  }
}
