package dev.nl2sql.assistant.internal.workflow.message;

import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A kind of question that a workflow declares it covers: words that must all be there, in any
 * order.
 */
public final class Cover {
  private static final Pattern PART =
      Pattern.compile("\\(([^()]*)\\)|\\{[^{}]*}|\\*|[^\\s(){}*|]+|\\S");

  private final List<List<Phrase>> terms = new ArrayList<>();
  private int metrics;
  private boolean open;

  /**
   * How a message fits.
   *
   * @param unread the words that neither the pattern nor the message's reader knows
   * @param wording the pattern's words as the message has them
   */
  public record Fit(BitSet unread, boolean needsMetric, String wording) {}

  private Cover() {}

  /** Reads a pattern, such as {@code why {metric} (drop|fall) *}. */
  public static Cover read(Node node) {
    Cover cover = new Cover();
    for (MatchResult part : PART.matcher(Texts.folded(node.text())).results().toList()) {
      String written = part.group();
      if (written.equals("*")) {
        cover.open = true;
      } else if (written.equals("{metric}")) {
        cover.metrics++;
      } else if (written.matches("\\{.*|[(){}|]")) {
        throw node.error(
            "has '" + written + "'. A pattern has words, (one|of several), {metric} and *.");
      } else if (Words.WORD.matcher(written).find()) {
        cover.terms.add(Phrase.allOf(part.group(1) != null ? part.group(1) : written));
      }
    }
    if (cover.terms.isEmpty()) {
      throw node.error("needs a word of its own, or it would cover every message.");
    }
    return cover;
  }

  /** Whether a text has its words. This is quick, and needs no vocabulary. */
  public boolean mayFit(String text) {
    Phrase words = Phrase.of(text);
    return terms.stream().allMatch(term -> Phrase.take(term, words, new BitSet()));
  }

  /** How a message fits, which may leave its metric to the conversation. */
  public Optional<Fit> fit(Message message) {
    BitSet own = new BitSet();
    for (List<Phrase> term : terms) {
      BitSet taken = metrics > 0 ? message.metricWords() : new BitSet();
      if (!Phrase.take(term, message.words(), taken)) {
        return Optional.empty();
      }
      own.or(taken);
    }
    own.andNot(metrics > 0 ? message.metricWords() : new BitSet());
    int named = message.focus().subjects().size();
    BitSet unread = message.unread(own);
    return named > Math.max(1, metrics)
            || (metrics > 1 && named < metrics)
            || (!open && !unread.isEmpty())
            || message.comparesSegments()
        ? Optional.empty()
        : Optional.of(new Fit(unread, metrics > named, String.join(" ", message.quote(own))));
  }
}
