package dev.nl2sql.eval.internal.questions;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.files.Csv;
import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.files.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads JSON Lines, a JSON array or CSV. A bad line is kept as such, and spoils no other. */
final class Lines {
  private static final int MAX_MEGABYTES = 256;
  private static final int MAX_TITLE_ROWS = 20;
  private static final String SEPARATORS = ",;\t|";
  private static final Pattern COMMENT = Pattern.compile("\\s*+(//|#|$)");
  private static final Pattern FENCE = Pattern.compile("(?m)^```\\w* *$");
  private static final Pattern OPENS_JSON = Pattern.compile("\\{|\\[\\s*+[{\\]/]");
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private Lines() {}

  static String text(Path file) {
    // Text copied from a chat comes in a fence. Its lines stay, so that the others keep their
    // numbers.
    String text = TextFiles.read(file, MAX_MEGABYTES);
    return text.startsWith("```") ? FENCE.matcher(text).replaceAll("") : text;
  }

  /** Reads a file; in CSV, the header is the first row that names {@code required}. */
  static List<Line> read(Path file, String text, Field required) {
    List<String> content = text.lines().filter(Lines::hasContent).limit(2).toList();
    if (content.isEmpty()) {
      return List.of();
    }
    String first = content.get(0).strip();
    boolean namedJsonLines = file.toString().matches("(?is).*\\.(jsonl|ndjson)");
    if (first.equals("{") || OPENS_JSON.matcher(String.join("", content).strip()).lookingAt()) {
      return first.equals("{") || first.startsWith("[")
          ? document(file, text, 1)
          : lines(file, text);
    }
    return namedJsonLines ? lines(file, text) : csv(file, text, required);
  }

  private static boolean hasContent(String line) {
    return !COMMENT.matcher(line).lookingAt();
  }

  private static List<Line> lines(Path file, String text) {
    List<Line> lines = new ArrayList<>();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      if (hasContent(line)) {
        try {
          lines.addAll(values(file, line.strip().replaceFirst(",$", ""), number));
        } catch (JsonProcessingException e) {
          lines.add(Line.bad(Location.of(file, number), invalid(e)));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return lines;
  }

  /** After a mistake in a value that spans lines, there is no telling where the next begins. */
  private static List<Line> document(Path file, String text, int firstLine) {
    try {
      return values(file, text, firstLine);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw Location.of(file, at == null ? firstLine : at.getLineNr()).error(invalid(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Line> values(Path file, String text, int firstLine) throws IOException {
    List<Line> lines = new ArrayList<>();
    try (JsonParser parser = JSON.createParser(text)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
          int line = firstLine - 1 + parser.currentTokenLocation().getLineNr();
          JsonNode value = JSON.readTree(parser);
          lines.add(Line.of(Location.of(file, line), value));
        }
      }
    }
    return lines;
  }

  private static String invalid(JsonProcessingException e) {
    return "this is not valid JSON: "
        + e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ starting) at .*", "");
  }

  private static List<Line> csv(Path file, String text, Field required) {
    char separator = separator(file, text, required);
    List<Csv.Row> rows = Csv.read(file, text, separator);
    Csv.Row header = header(rows, required).orElseThrow();
    List<String> keys = keys(header);
    for (String key : keys) {
      boolean known = Stream.of(Field.values()).anyMatch(field -> field.keys().contains(key));
      if (known && Collections.frequency(keys, key) > 1) {
        throw Location.of(file, header.line()).error("two columns are called " + key + ".");
      }
    }
    return rows.stream()
        .filter(row -> row.line() > header.line() && !keys(row).equals(keys))
        .map(row -> line(Location.of(file, row.line()), keys, row.cells()))
        .toList();
  }

  private static Line line(Location location, List<String> keys, List<String> cells) {
    int named = keys.size();
    while (keys.get(named - 1).isEmpty()) {
      named--;
    }
    if (cells.size() > keys.size()
        && cells.stream().skip(named).anyMatch(cell -> !cell.isEmpty())) {
      return Line.bad(
          location,
          "the row has more cells than the header. Put the SQL and the question in quotes.");
    }
    ObjectNode object = JSON.createObjectNode();
    for (int i = 0; i < Math.min(named, cells.size()); i++) {
      object.put(keys.get(i), cells.get(i));
    }
    return Line.of(location, object);
  }

  /** The one that splits the header into the most cells. */
  private static char separator(Path file, String text, Field required) {
    char best = 0;
    int mostCells = 0;
    for (int i = 0; i < SEPARATORS.length(); i++) {
      char separator = SEPARATORS.charAt(i);
      int cells =
          header(Csv.peek(text, separator, MAX_TITLE_ROWS), required)
              .map(row -> row.cells().size())
              .orElse(0);
      if (cells > mostCells) {
        best = separator;
        mostCells = cells;
      }
    }
    if (mostCells == 0) {
      throw new ConfigurationException(
          file + ": this is neither JSON nor CSV with a column called " + required.title() + ".");
    }
    return best;
  }

  private static Optional<Csv.Row> header(List<Csv.Row> rows, Field required) {
    return rows.stream()
        .limit(MAX_TITLE_ROWS)
        .filter(row -> !Collections.disjoint(keys(row), required.keys()))
        .findFirst();
  }

  private static List<String> keys(Csv.Row row) {
    return row.cells().stream().map(Field::key).toList();
  }
}
