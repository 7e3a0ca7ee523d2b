package dev.nl2sql.assistant.internal.knowledge;

import java.util.List;
import java.util.regex.Pattern;

/**
 * How well a fact fits a question.
 *
 * @param excerpt the sentences that fit best
 * @param share from 0 to 1: how much of the question its names and the excerpt account for
 * @param shareOfNames the same for its names alone
 */
record Match(Fact fact, String excerpt, double share, double shareOfNames) {
  private static final int SHORT = 400;
  private static final Pattern SENTENCE_END =
      Pattern.compile("(?<=[.!?])\\s+|(?<=[。！？])|\\n{2,}|\\n(?=[-*|\\d])");

  static Match of(Fact fact, List<Synonyms.Topic> topics) {
    String names = fact.title() + "\n" + String.join("\n", fact.names());
    double ofNames = share(names, topics);
    double ofAll = share(names + "\n" + fact.text(), topics);
    if (ofAll == 0 || ofAll == ofNames || fact.text().length() <= SHORT) {
      return new Match(fact, fact.text(), ofAll, ofNames);
    }
    // Words that are strewn over a long passage say little, so it is judged by two sentences.
    List<String> sentences = SENTENCE_END.splitAsStream(fact.text()).toList();
    Match best = new Match(fact, fact.text(), -1, ofNames);
    for (int i = 0; i < sentences.size(); i++) {
      String pair = String.join(" ", sentences.subList(i, Math.min(i + 2, sentences.size())));
      double share = share(names + "\n" + pair, topics);
      best = share > best.share ? new Match(fact, pair, share, ofNames) : best;
    }
    return best;
  }

  double score() {
    return share + shareOfNames / 10;
  }

  private static double share(String text, List<Synonyms.Topic> topics) {
    Keywords words = Keywords.of(text);
    double found = 0;
    double all = 0;
    for (Synonyms.Topic topic : topics) {
      all += topic.weight();
      found += topic.isIn(words) ? topic.weight() : 0;
    }
    return all == 0 ? 0 : found / all;
  }
}
