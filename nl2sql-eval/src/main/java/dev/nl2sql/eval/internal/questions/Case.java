package dev.nl2sql.eval.internal.questions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nl2sql.eval.QuestionSet;
import dev.nl2sql.internal.json.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A question with all that is needed to ask and score it.
 *
 * @param position its place in the file, from 0, by which Spider and BIRD know predictions
 * @param dialogue equal for questions that follow on from each other; otherwise empty
 */
public record Case(
    String id,
    int position,
    String database,
    String question,
    String evidence,
    String category,
    String dialogue,
    Gold gold)
    implements QuestionSet.Entry {

  /** Changes with whatever would make an earlier outcome say nothing about this question. */
  public String fingerprint() {
    String text =
        Json.mapper()
            .valueToTree(List.of(database, question, evidence, gold.queries(), gold.refusal()))
            .toString();
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return HexFormat.of().formatHex(digest, 0, 8);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Splits cases into dialogues, of which most have one question. */
  public static List<List<Case>> dialogues(List<Case> cases) {
    Map<List<?>, List<Case>> groups = new LinkedHashMap<>();
    for (Case next : cases) {
      List<?> key =
          next.dialogue.isEmpty() ? List.of(next.position) : List.of(next.database, next.dialogue);
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(next);
    }
    return List.copyOf(groups.values());
  }
}
