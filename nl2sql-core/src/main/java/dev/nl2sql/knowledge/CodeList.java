package dev.nl2sql.knowledge;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises a cell that is nothing but codes with meanings, such as "0: no; 1: yes". */
final class CodeList {
  private static final Pattern SEPARATOR =
      Pattern.compile("[;；\n]|[,，、](?= ?[A-Z0-9]{1,3} ?[:：=])");
  // A code is quoted, a number or in capitals, so that "unit: kg" is none.
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?:[•*] ?)?(?:'([^']+)'|\"([^\"]+)\"|(-?\\d+|[A-Z][A-Z0-9_]*)) ?(?:[:：=] ?(?:stands for )?|stands for |means )([^:：=]+)");

  private CodeList() {}

  /** Returns the codes, or none if any part of the cell is something else. */
  static Map<String, String> parse(String cell) {
    List<String> parts =
        SEPARATOR.splitAsStream(cell).map(Names::oneLine).filter(part -> !part.isEmpty()).toList();
    Map<String, String> codes = new LinkedHashMap<>();
    for (String part : parts) {
      Matcher entry = ENTRY.matcher(part);
      if (!entry.matches()) {
        return Map.of();
      }
      int group = entry.group(1) != null ? 1 : entry.group(2) != null ? 2 : 3;
      codes.put(entry.group(group), entry.group(4).strip());
    }
    return codes.size() > 1 && codes.size() == parts.size() ? codes : Map.of();
  }
}
