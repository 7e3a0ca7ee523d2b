package dev.nl2sql.internal.reply;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.nl2sql.Clarification;
import dev.nl2sql.internal.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the parts that replies to every prompt have in common. */
public final class ReplyText {
  private static final Pattern THINKING_START =
      Pattern.compile("\\s*<(think|thinking|reasoning)>", Pattern.CASE_INSENSITIVE);
  private static final Pattern THINKING_END =
      Pattern.compile("</(think|thinking|reasoning)>", Pattern.CASE_INSENSITIVE);
  private static final Pattern SQL_BEFORE_LITERAL =
      Pattern.compile("(?i)\\b(select|where|like|in)\\b|=");
  private static final Pattern ESCAPE = Pattern.compile("\\\\.");
  // JSON's own, and those that models add out of habit from JavaScript and Markdown.
  private static final String MEANT_AS_ESCAPES = "\"\\/bfnrtu'_";
  private static final int MAX_THINKING_ENDS = 50;
  private static final int MAX_OBJECTS_TRIED = 50;

  /** The most entries that are read from a list. */
  public static final int MAX_ITEMS = 8;

  private static final int MAX_TEXT = 500;
  private static final ObjectMapper LENIENT =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
          .build();

  private ReplyText() {}

  /** Drops the model's thinking, which may lack its opening tag or may never have ended. */
  public static String withoutThinking(String reply) {
    boolean opened = THINKING_START.matcher(reply).lookingAt();
    int end = -1;
    List<MatchResult> tags =
        THINKING_END.matcher(reply).results().limit(MAX_THINKING_ENDS).toList();
    if (tags.size() == MAX_THINKING_ENDS) {
      // The model is going round in circles.
      return "";
    }
    for (MatchResult tag : tags) {
      if ((opened && end < 0) || !isInSqlLiteral(reply, tag.start())) {
        end = tag.end();
      }
    }
    if (end < 0) {
      return opened ? "" : reply.strip();
    }
    String rest = reply.substring(end);
    return THINKING_START.matcher(rest).lookingAt() ? "" : rest.strip();
  }

  private static boolean isInSqlLiteral(String reply, int at) {
    String line = reply.substring(reply.lastIndexOf('\n', at) + 1, at);
    int quote = line.lastIndexOf('\'');
    return quote > 0
        && line.chars().filter(c -> c == '\'').count() % 2 == 1
        && !Character.isLetter(line.charAt(quote - 1))
        && SQL_BEFORE_LITERAL.matcher(line.substring(0, quote)).find();
  }

  /** Finds the first JSON object that has one of {@code keys}, whatever surrounds it. */
  public static Optional<JsonNode> object(String reply, String... keys) {
    String text = keepingBackslashes(reply);
    int at = text.indexOf('{');
    for (int tried = 0;
        at >= 0 && tried < MAX_OBJECTS_TRIED;
        tried++, at = text.indexOf('{', at + 1)) {
      Optional<JsonNode> found =
          parse(text.substring(at)).filter(node -> List.of(keys).stream().anyMatch(node::has));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /**
   * The backslash of an unescaped {@code '\d+'} is part of the SQL, whose meaning depends on it.
   */
  private static String keepingBackslashes(String json) {
    return ESCAPE
        .matcher(json)
        .replaceAll(
            escape -> MEANT_AS_ESCAPES.indexOf(escape.group().charAt(1)) >= 0 ? "$0" : "\\\\$0");
  }

  private static Optional<JsonNode> parse(String text) {
    try (JsonParser parser = LENIENT.createParser(text)) {
      return Optional.ofNullable(LENIENT.readTree(parser));
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  /** Returns a field as one bounded line, or empty if it is not text. */
  public static String line(JsonNode field) {
    return field.isTextual() ? Texts.clip(Texts.oneLine(field.textValue()), MAX_TEXT) : "";
  }

  /** Returns the first few texts of a field that should be a list. */
  public static List<String> lines(JsonNode field) {
    List<String> lines = new ArrayList<>();
    if (field.isArray()) {
      field.forEach(item -> lines.add(item.isNumber() ? item.asText() : line(item)));
    } else {
      lines.add(line(field));
    }
    return lines.stream().filter(ReplyText::hasWords).distinct().limit(MAX_ITEMS).toList();
  }

  /** Reads {@code ask} and {@code options}. Echoing what was {@code asked} clarifies nothing. */
  public static Optional<Clarification> clarification(JsonNode object, String asked) {
    String question = line(object.path("ask"));
    return hasWords(question) && !letters(question).equalsIgnoreCase(letters(asked))
        ? Optional.of(Clarification.of(question, lines(object.path("options"))))
        : Optional.empty();
  }

  private static String letters(String text) {
    return text.replaceAll("[^\\p{L}\\p{N}]", "");
  }

  /**
   * False for what a weak model copies from the prompt's pattern, such as "..." or {@code
   * <reason>}.
   */
  public static boolean hasWords(String text) {
    return text.codePoints().anyMatch(Character::isLetterOrDigit)
        && !(text.startsWith("<") && text.endsWith(">"));
  }
}
