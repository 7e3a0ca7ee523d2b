package dev.nl2sql.assistant.internal.routing;

import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.internal.knowledge.Facts;
import dev.nl2sql.assistant.internal.knowledge.Voice;
import dev.nl2sql.assistant.internal.request.Request;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Spells out "and last month?" after "What does AOV mean?". SQL generation sees no definition, and
 * would take it for a change to some earlier query.
 */
final class AfterDefinition {
  private static final Pattern FRAME =
      Pattern.compile(
          "(?i)^(?:(?:(?:and|ok,?|now) )?(?:what|how) about |and |那么?)|(?:的?呢)?[?？.。 ]{0,4}$");

  private AfterDefinition() {}

  /** Whether it names a value, as "and in the east?" does, right after a metric was defined. */
  static boolean asksForSegment(Request request) {
    return Vocabulary.namesValue(request.text(), request.session().view())
        && defined(request).isPresent();
  }

  /** Returns the request with the metric that was just defined, if it names none of its own. */
  static Request completed(Request request) {
    if (!Cues.ELLIPSIS.matcher(Reading.fold(request.text())).find()) {
      return request;
    }
    String rest = FRAME.matcher(request.text().strip()).replaceAll("");
    Voice voice = new Voice(request.language());
    return defined(request)
        .map(
            metric ->
                Vocabulary.namesMetric(rest, request.session().view())
                    ? rest
                    : voice.say("%s %s", "%2$s的%1$s", metric, rest))
        .map(request::withText)
        .orElse(request);
  }

  private static Optional<String> defined(Request request) {
    return request
        .history()
        .last()
        .filter(turn -> turn.took(Route.KNOWLEDGE))
        .flatMap(turn -> Facts.metricAskedAbout(turn.message(), request));
  }
}
