package dev.nl2sql.internal.text;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The words of a short text, for comparing it with another without an index. Immutable. */
public final class Words {
  /** Chinese has no spaces, so each character counts as a word. */
  public static final Pattern WORD =
      Pattern.compile("\\p{IsHan}|[\\p{L}\\p{M}\\p{N}&&[^\\p{IsHan}]]+");

  private static final Set<String> FILLERS =
      Set.of(
          ("a an the of in on at by for to from with and or is are was were be do did doe ha have"
                  + " had we our me i it what which how many much show list give all each per there"
                  + " 的 了 是 有 在 吗 呢 和 请 我 们 个 多 少 哪 些 什 么 各 每")
              .split(" "));

  private final List<String> inOrder;
  private final Set<String> telling = new HashSet<>();

  private Words(List<String> inOrder) {
    this.inOrder = inOrder;
    inOrder.stream().filter(word -> !FILLERS.contains(word)).forEach(telling::add);
  }

  /** Splits a text, ignoring case, Unicode form, punctuation and English plurals. */
  public static Words of(String text) {
    String folded = Texts.folded(text);
    return new Words(WORD.matcher(folded).results().map(word -> singular(word.group())).toList());
  }

  private static String singular(String word) {
    return FILLERS.contains(word) ? word : Singular.of(word, 3);
  }

  /** Whether the words of a phrase stand here side by side. */
  public boolean contains(Words phrase) {
    return !phrase.inOrder.isEmpty() && Collections.indexOfSubList(inOrder, phrase.inOrder) >= 0;
  }

  /** From 0 to 1: the share of telling words that both have. Only the same words in order get 1. */
  public double likeness(Words other) {
    if (inOrder.equals(other.inOrder)) {
      return 1;
    }
    int shared = 0;
    for (String word : telling) {
      shared += other.telling.contains(word) ? 1 : 0;
    }
    return shared == 0 ? 0 : 0.99 * 2 * shared / (telling.size() + other.telling.size());
  }
}
