package dev.nl2sql.cli.init;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.regex.Pattern;

/** Writes a knowledge file for people to edit, in which any text stays the text that it was. */
final class Yaml {
  private static final Pattern PLAIN =
      Pattern.compile(
          "(?!(?i:null|true|false|yes|no|on|off|y|n)$)[\\p{L}_][\\p{L}\\p{N}_ .()/'，。-]*(?<! )");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

  private final StringBuilder out = new StringBuilder();

  private Yaml(int foldersDeep) {
    line(0, "# yaml-language-server: $schema=" + "../".repeat(foldersDeep) + StartingFiles.SCHEMA);
    line(0, "version: 1");
  }

  static Yaml file(int foldersDeep) {
    return new Yaml(foldersDeep);
  }

  static Yaml draft(int foldersDeep) {
    return new Yaml(foldersDeep)
        .line(0, "# A model wrote this. Once you have reviewed it, remove the next line, or give")
        .line(0, "# single entries 'draft: false'.")
        .line(0, "draft: true");
  }

  Yaml line(int depth, String yaml) {
    out.append("  ".repeat(depth)).append(yaml).append('\n');
    return this;
  }

  Yaml key(int depth, String key) {
    return line(depth, scalar(key) + ":");
  }

  /** Writes the key even if the value is empty, as a blank to fill in. */
  Yaml blank(int depth, String key, String value, String comment) {
    String hint = comment.isEmpty() ? "" : "  # " + UNPRINTABLE.matcher(comment).replaceAll(" ");
    return line(depth, scalar(key) + ":" + (value.isEmpty() ? "" : " " + scalar(value)) + hint);
  }

  Yaml text(int depth, String key, String value) {
    boolean block =
        value.contains("\n")
            && value.equals(value.strip())
            && !UNPRINTABLE.matcher(value.replace('\n', ' ').replace('\t', ' ')).find();
    if (!block) {
      return value.isEmpty() ? this : blank(depth, key, value, "");
    }
    line(depth, scalar(key) + ": |-");
    value.lines().forEach(part -> line(depth + 1, part));
    return this;
  }

  Yaml list(int depth, String key, Collection<String> values) {
    return values.isEmpty()
        ? this
        : line(
            depth,
            scalar(key)
                + ": "
                + values.stream().map(Yaml::scalar).collect(joining(", ", "[", "]")));
  }

  static String scalar(String text) {
    if (PLAIN.matcher(text).matches()) {
      return text;
    }
    String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    return '"'
        + UNPRINTABLE
            .matcher(escaped)
            .replaceAll(odd -> "\\\\U%08x".formatted(odd.group().codePointAt(0)))
        + '"';
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
