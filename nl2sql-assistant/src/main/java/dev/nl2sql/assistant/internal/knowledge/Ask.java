package dev.nl2sql.assistant.internal.knowledge;

import dev.nl2sql.internal.text.Texts;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a message wants to know, judged by its form alone.
 *
 * @param subjects what it is about: no name, one, or two that it compares
 */
record Ask(Kind kind, List<String> subjects) {
  enum Kind {
    HELP,
    TABLES,
    METRICS,
    DATASETS,
    DIMENSIONS,
    TERMS,
    CONVERSATION,
    RESULT,
    LAST_SQL,
    /** Its subject is the SQL. */
    SQL,
    TABLE,
    /** Which table has a column. */
    WHERE,
    MEANING,
    /** "What is X?", which may as well ask for data: it is a question of meaning if X is a name. */
    NAME,
    /** Whether a named thing includes another. */
    SCOPE,
    /** About a policy or procedure, which a document may describe. */
    RULE,
    OTHER
  }

  private static final int MAX_FORM = 250;
  private static final Pattern COURTESY =
      Pattern.compile(
          "(?i)^(?:(?:hi|hello|hey|ok|okay|so|and|now|please|(?:can|could|would) you|remind me|do you know)[,!]? )+"
              + "|^(?:你好|请问|请|麻烦|帮我|帮忙|给我|能不能|我想知道|那么?(?![个些张])|[, ])+"
              + "|,? please[?.! ]*$|(?:呢|啊|呀|吧)?[?.!。 ]*$");
  private static final Pattern QUOTES = Pattern.compile("[\"`“”「」『』《》]|(?<!\\w)['‘]|['’](?!\\w)");
  private static final List<Map.Entry<Kind, Pattern>> FORMS = forms();

  static Ask of(String message) {
    Optional<String> sql = SqlInMessage.find(message);
    if (sql.isPresent()) {
      return new Ask(Kind.SQL, List.of(sql.get()));
    }
    String line = Texts.oneLine(Normalizer.normalize(message, Normalizer.Form.NFKC));
    if (line.length() > MAX_FORM) {
      return new Ask(Kind.OTHER, List.of());
    }
    String text =
        QUOTES.matcher(COURTESY.matcher(line).replaceAll("")).replaceAll("").replace('’', '\'');
    for (Map.Entry<Kind, Pattern> form : FORMS) {
      Matcher matcher = form.getValue().matcher(text);
      if (matcher.matches()) {
        return new Ask(
            form.getKey(),
            IntStream.rangeClosed(1, matcher.groupCount())
                .mapToObj(matcher::group)
                .filter(Objects::nonNull)
                .map(String::strip)
                .toList());
      }
    }
    return new Ask(Kind.OTHER, List.of());
  }

  String subject() {
    return subjects.get(0);
  }

  private static List<Map.Entry<Kind, Pattern>> forms() {
    List<Map.Entry<Kind, Pattern>> forms = new ArrayList<>();
    Map<String, String> parts = new LinkedHashMap<>(Map.of("X", "(.{1,80}?)"));
    for (List<String> row : Tabulation.rows("forms.txt")) {
      String pattern = row.get(1);
      for (Map.Entry<String, String> part : parts.entrySet()) {
        pattern = pattern.replace("<" + part.getKey() + ">", part.getValue());
      }
      if (row.get(0).startsWith("<")) {
        parts.put(row.get(0).replaceAll("[<>]", ""), "(?:" + pattern + ")");
      } else {
        forms.add(
            Map.entry(
                Kind.valueOf(row.get(0)), Pattern.compile(pattern, Pattern.CASE_INSENSITIVE)));
      }
    }
    return List.copyOf(forms);
  }
}
