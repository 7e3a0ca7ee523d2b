package dev.nl2sql.assistant.internal.knowledge;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.text.Singular;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The words of a text, in the forms in which questions are compared with it. Immutable. */
public final class Keywords {
  private static final Pattern RUN =
      Pattern.compile("\\p{IsHan}+|[\\p{L}\\p{M}\\p{N}&&[^\\p{IsHan}]]+");
  private static final Pattern INNER_CAPITAL = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern ENDING = Pattern.compile("(?<=\\p{L}{3})(?:ing|ed|e)$");
  private static final Pattern DOUBLED = Pattern.compile("(?<=\\p{L}{2})([a-z])\\1$");
  private static final Pattern CHINESE_FILLERS =
      Pattern.compile(
          "是不是|有没有|为什么|什么|怎么样?|怎样|如何|多少|多久|多长|哪些|哪个|哪里|是否|可以|能否|请问|我们|你们|告诉|一下|关于|这个|那个"
              + "|意思|含义|定义|解释|介绍|包含|包括|相关|有关|[的了是吗呢吧啊请我你和与及或把给]");
  private static final Set<String> FILLERS =
      Set.of(
          ("a an the of in on at by for to from with and or as is are was were be been do does did"
                  + " has have had we our us me my i you your it its this that these those there"
                  + " what whats which who when where why how many much long can could may should"
                  + " would will please tell show give about any some all if s t mean means meaning"
                  + " meant define defined definition explain include includes included get")
              .split(" "));

  private final Set<String> tokens = new HashSet<>();

  /**
   * A word of a question. Chinese has no spaces, so there it is a character, which counts half and
   * is found if it stands beside one of its neighbours.
   */
  public record Word(String text, List<String> forms, double weight) {}

  private Keywords(String text) {
    for (String run : runs(text)) {
      if (isChinese(run)) {
        characters(run).forEach(word -> tokens.addAll(word.forms()));
        run.codePoints().mapToObj(Character::toString).forEach(tokens::add);
      } else {
        tokens.add(stem(run));
      }
    }
  }

  /** Reads a text that is to be searched. */
  public static Keywords of(String text) {
    return new Keywords(text);
  }

  /** Whether the text has a word in any of its forms. */
  public boolean has(Word word) {
    return word.forms().stream().anyMatch(tokens::contains);
  }

  /** Whether the text has all the telling words of a name, and the name has some. */
  public boolean hasAll(List<Word> name) {
    return !name.isEmpty() && name.stream().allMatch(this::has);
  }

  /** The words of a question that say what it is about. */
  public static List<Word> telling(String question) {
    List<Word> words = new ArrayList<>();
    for (String run : runs(CHINESE_FILLERS.matcher(question).replaceAll(" "))) {
      if (isChinese(run)) {
        words.addAll(characters(run));
      } else if (!FILLERS.contains(run)) {
        words.add(new Word(run, List.of(stem(run)), 1));
      }
    }
    return words.stream().distinct().toList();
  }

  /** Equal for the spellings of one name: {@code unit_price}, "Unit prices" and "unitPrice". */
  public static String key(String name) {
    return runs(name).stream().map(Keywords::singular).collect(joining());
  }

  private static List<String> runs(String text) {
    String spaced =
        INNER_CAPITAL.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC)).replaceAll(" ");
    return RUN.matcher(spaced.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
  }

  private static List<Word> characters(String run) {
    List<String> characters = run.codePoints().mapToObj(Character::toString).toList();
    List<Word> words = new ArrayList<>();
    for (int i = 0; i < characters.size(); i++) {
      String character = characters.get(i);
      List<String> pairs = new ArrayList<>();
      if (i > 0) {
        pairs.add(characters.get(i - 1) + character);
      }
      if (i + 1 < characters.size()) {
        pairs.add(character + characters.get(i + 1));
      }
      words.add(
          pairs.isEmpty()
              ? new Word(character, List.of(character), 0.2)
              : new Word(character, pairs, 0.5));
    }
    return words;
  }

  /** Whether a text starts with a Chinese character. */
  public static boolean isChinese(String text) {
    return !text.isEmpty()
        && Character.UnicodeScript.of(text.codePointAt(0)) == Character.UnicodeScript.HAN;
  }

  private static String stem(String word) {
    return DOUBLED.matcher(ENDING.matcher(singular(word)).replaceFirst("")).replaceFirst("$1");
  }

  /** Returns a lower-case English word without the ending of a plural. */
  public static String singular(String word) {
    return Singular.of(word, 4);
  }
}
