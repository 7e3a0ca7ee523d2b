package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import dev.nl2sql.sql.internal.bundled.Bundled;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one dialect writes each construct of portable SQL. Immutable.
 *
 * <p>It is declared in lines of the form {@code [since 3.46:] name(parameters) = template}. Of the
 * lines that fit a use, the last wins.
 */
public final class Phrasebook {
  private static final Pattern LINE =
      Pattern.compile("(?:since (\\d{1,4})\\.(\\d{1,3}): *)?(\\w+)\\(([\\w,. ]*)\\) *= *(.+)");
  private static final String ANY_NUMBER = "...";

  /** What every dialect starts from. It names every construct. */
  public static final Phrasebook STANDARD =
      new Phrasebook(Map.of(), Long.MAX_VALUE).plus(standardLines());

  private record Phrase(long since, List<String> parameters, @Nullable Template template) {
    boolean fits(List<Sql> arguments) {
      return parameters.equals(List.of(ANY_NUMBER))
          || (parameters.size() == arguments.size()
              && IntStream.range(0, arguments.size())
                  .allMatch(i -> fits(parameters.get(i), arguments.get(i))));
    }

    private static boolean fits(String parameter, Sql argument) {
      boolean keyword = Character.isUpperCase(parameter.charAt(0));
      return keyword
          ? parameter.equals(argument.text())
          : parameter.equals("any") || parameter.equalsIgnoreCase(argument.kind().name());
    }
  }

  private final Map<String, List<Phrase>> phrases;
  private final long version;

  private Phrasebook(Map<String, List<Phrase>> phrases, long version) {
    this.phrases = phrases;
    this.version = version;
  }

  /** Returns a copy with more lines, or throws IllegalArgumentException for one that is amiss. */
  public Phrasebook plus(String lines) {
    Map<String, List<Phrase>> more = new HashMap<>(phrases);
    for (String line : lines.lines().map(String::strip).toList()) {
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      Matcher parts = LINE.matcher(line);
      if (!parts.matches()) {
        throw new IllegalArgumentException(
            "Expected name(parameters) = template, but found: " + line);
      } else if (!phrases.isEmpty() && !phrases.containsKey(parts.group(3))) {
        throw new IllegalArgumentException(
            "Portable SQL has no construct " + parts.group(3) + ": " + line);
      }
      List<Phrase> latestFirst = new ArrayList<>(List.of(phrase(parts)));
      latestFirst.addAll(more.getOrDefault(parts.group(3), List.of()));
      more.put(parts.group(3), latestFirst);
    }
    return new Phrasebook(more, version);
  }

  private static Phrase phrase(Matcher line) {
    List<String> parameters =
        Stream.of(line.group(4).split(",", -1))
            .map(String::strip)
            .filter(word -> !word.isEmpty())
            .toList();
    for (String parameter : parameters) {
      if (!parameter.matches("any|\\.\\.\\.|[A-Z_]+")
          && Stream.of(Kind.values()).noneMatch(kind -> kind.name().equalsIgnoreCase(parameter))) {
        throw new IllegalArgumentException("There is no type " + parameter + ": " + line.group());
      }
    }
    Template template = line.group(5).equals("none") ? null : new Template(line.group(5));
    if (template != null
        && template.arity() > (parameters.contains(ANY_NUMBER) ? 0 : parameters.size())) {
      throw new IllegalArgumentException(
          "The template uses more arguments than it declares: " + line.group());
    }
    long since =
        line.group(1) == null
            ? 0
            : version(Integer.parseInt(line.group(1)), Integer.parseInt(line.group(2)));
    return new Phrase(since, parameters, template);
  }

  /** Returns the phrasebook of one server version. */
  public Phrasebook asOf(int major, int minor) {
    return new Phrasebook(phrases, version(major, minor));
  }

  private static long version(int major, int minor) {
    return major * 1000L + minor;
  }

  Optional<Template> find(String name, List<Sql> arguments) {
    return phrases.getOrDefault(name, List.of()).stream()
        .filter(phrase -> phrase.since() <= version && phrase.fits(arguments))
        .findFirst()
        .map(Phrase::template);
  }

  private static String standardLines() {
    return Bundled.text(Phrasebook.class.getResourceAsStream("standard.txt"));
  }
}
