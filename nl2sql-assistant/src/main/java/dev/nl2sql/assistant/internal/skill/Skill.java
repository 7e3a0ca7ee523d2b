package dev.nl2sql.assistant.internal.skill;

import java.util.SortedMap;

/**
 * A checked skill. It is wholly in memory, so nothing that a model asks for can reach a file
 * outside it.
 *
 * @param files all its files by relative path, {@code SKILL.md} included
 * @param origin where it was loaded from, for messages
 */
public record Skill(
    String name, String description, String body, SortedMap<String, byte[]> files, String origin) {
  static final String FILE = "SKILL.md";
}
