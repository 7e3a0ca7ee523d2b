package dev.nl2sql.assistant.internal.routing;

import dev.nl2sql.assistant.Route;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What the words of a message say about its route.
 *
 * @param plain the routes whose plain cues it has
 * @param hinted the routes of which it has any cue
 * @param shadowed whether a plain cue is the name of some data, such as a table of forecasts
 * @param namesData whether it names a table, column, metric or field
 * @param asksForData whether it has any word of a request for data
 */
record Reading(
    List<Route> plain,
    List<Route> hinted,
    boolean shadowed,
    boolean namesData,
    boolean asksForData,
    DataRequest request,
    boolean elliptical,
    boolean isQuestion) {
  private static final Pattern QUOTED =
      Pattern.compile(
          "\"[^\"]{1,200}\"|“[^”]{1,200}”|「[^」]{1,200}」|(?<![a-z])'[^']{1,200}'(?![a-z])");

  static Reading of(String message, UserView view) {
    // What is quoted is a value or a term, whatever its words.
    String text = QUOTED.matcher(fold(message)).replaceAll("qq");
    String rest = Vocabulary.withoutNames(text, view);
    List<Route> plain = new ArrayList<>();
    List<Route> hinted = new ArrayList<>();
    boolean shadowed = false;
    for (Cues cues : Cues.ALL) {
      boolean worded = cues.plain().matcher(text).find();
      boolean isPlain = worded && cues.plain().matcher(rest).find();
      shadowed |= worded && !isPlain;
      if (isPlain) {
        plain.add(cues.route());
      }
      if (worded || cues.hint().matcher(rest).find()) {
        hinted.add(cues.route());
      }
    }
    return new Reading(
        plain,
        hinted,
        shadowed,
        !rest.equals(text),
        DataRequest.isWorded(text),
        DataRequest.of(text, rest),
        Cues.ELLIPSIS.matcher(text).find(),
        Cues.QUESTION.matcher(text).find());
  }

  /** Returns one line in lower case and one Unicode form, without the punctuation at its end. */
  static String fold(String message) {
    String text = Texts.oneLine(Texts.folded(message)).replace('’', '\'');
    int end = text.length();
    while (end > 0 && " .?!。".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return text.substring(0, end);
  }

  /** The route that the words settle. "Why does it exclude tax?" asks for no analysis. */
  Optional<Route> settled() {
    boolean rivalled = plain.contains(Route.ANALYSIS) && hinted.contains(Route.KNOWLEDGE);
    return plain.size() == 1 && !rivalled ? Optional.of(plain.get(0)) : Optional.empty();
  }
}
