package dev.nl2sql.assistant.internal.skill;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.files.TextFiles;
import dev.nl2sql.internal.text.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and checks a {@code SKILL.md}: YAML front matter between two rules, then Markdown. */
final class SkillFile {
  private static final List<String> KEYS =
      List.of("name", "description", "license", "compatibility", "metadata", "allowed-tools");
  private static final Pattern NAME = Pattern.compile("[a-z0-9]+(-[a-z0-9]+)*");
  private static final Pattern RULE = Pattern.compile("(?m)^---\\h*$");
  private static final Pattern BLANK = Pattern.compile("[\\h\\v]*");
  private static final int MAX_BODY = 40_000;

  private SkillFile() {}

  static Skill parse(String folderName, String origin, SortedMap<String, byte[]> files) {
    String file = origin + "/" + Skill.FILE;
    byte[] content = files.get(Skill.FILE);
    if (content == null) {
      throw new ConfigurationException(file + ": there is no such file, and a skill needs one.");
    }
    String text = TextFiles.decode(content);
    Location top = new Location(file, 1);
    Matcher rule = RULE.matcher(text);
    if (!rule.find() || !BLANK.matcher(text.substring(0, rule.start())).matches()) {
      throw top.error("it must start with a line of ---, then 'name' and 'description', then ---.");
    }
    // Blank lines stand in for what is cut off, so that messages count lines as the file does.
    String padding = text.substring(0, rule.start()).replaceAll("[^\n]", "");
    int start = rule.end();
    if (!rule.find()) {
      throw top.error("the front matter is never closed by a line of ---.");
    }
    Fields fields =
        Fields.of(Node.yaml(Path.of(file), padding + text.substring(start, rule.start())), KEYS);
    String name = name(fields.required("name"), folderName);
    String description = limited(fields.required("description"), 1_024);
    fields.get("compatibility").ifPresent(value -> limited(value, 500));
    // These are for people and other programs, and are only checked.
    fields.text("license");
    fields.texts("allowed-tools");
    fields.entries("metadata");
    String body = text.substring(rule.end()).strip();
    if (body.isEmpty()) {
      throw top.error("there are no instructions after the front matter.");
    }
    if (body.length() > MAX_BODY) {
      throw top.error(
          "the instructions are longer than %s characters. Move details to files in references/."
              .formatted(MAX_BODY));
    }
    return new Skill(name, Texts.oneLine(description), body, files, origin);
  }

  private static String name(Node node, String folderName) {
    String name = limited(node, 64);
    if (!NAME.matcher(name).matches()) {
      throw node.error(
          "must be lower-case letters and digits, with single hyphens between them; not '%s'."
              .formatted(name));
    }
    if (!name.equals(folderName)) {
      throw node.error(
          "is '%s', but the folder is '%s'. They must be the same.".formatted(name, folderName));
    }
    return name;
  }

  private static String limited(Node node, int most) {
    String text = node.text().strip();
    int length = text.codePointCount(0, text.length());
    if (length > most) {
      throw node.error("has " + length + " characters, and may have at most " + most + ".");
    }
    return text;
  }
}
