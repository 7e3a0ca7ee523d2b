package dev.nl2sql.eval.internal.running;

import static java.util.stream.Collectors.toSet;

import dev.nl2sql.eval.internal.questions.Case;
import dev.nl2sql.eval.internal.store.Heading;
import dev.nl2sql.eval.internal.store.ModelCall;
import dev.nl2sql.eval.internal.store.Recording;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Stands in for the model, for one question at a time. */
public final class Replay implements LanguageModel {
  private static final int QUOTED_LENGTH = 120;

  private final Recording recording;
  private final boolean loose;
  private final Optional<LanguageModel> live;
  private final List<ModelCall> unused = new ArrayList<>();
  private String miss = "";
  private int staleReplies;

  /** A changed prompt gets the old one's reply if {@code loose}, else the live model's if any. */
  public Replay(Recording recording, boolean loose, Optional<LanguageModel> live) {
    this.recording = recording;
    this.loose = loose;
    this.live = live;
  }

  Heading heading() {
    return recording.heading();
  }

  synchronized void begin(Case next) {
    unused.clear();
    unused.addAll(recording.callsFor(next));
    miss = "";
    staleReplies = 0;
  }

  /** Why the first call that went unanswered did, or empty. */
  synchronized String miss() {
    return miss;
  }

  synchronized int staleReplies() {
    return staleReplies;
  }

  @Override
  public ModelReply complete(ModelRequest request) {
    return take(request)
        .map(ModelCall::repeat)
        .orElseGet(() -> live.orElseThrow().complete(request));
  }

  private synchronized Optional<ModelCall> take(ModelRequest request) {
    String sent = ModelCall.promptOf(request);
    String prompt = ModelCall.comparable(sent);
    List<ModelCall> peers =
        unused.stream().filter(call -> call.purpose().equals(request.purpose())).toList();
    Optional<ModelCall> found =
        peers.stream()
            .filter(call -> ModelCall.comparable(call.prompt()).equals(prompt))
            .findFirst();
    if (found.isEmpty() && live.isEmpty()) {
      // Parallel candidates share a purpose, and do not call in a fixed order.
      found =
          peers.stream()
              .min(
                  Comparator.comparingLong(
                      call -> distance(prompt, ModelCall.comparable(call.prompt()))));
      if (found.isEmpty() || !loose) {
        String why =
            found
                .map(
                    call ->
                        "The "
                            + request.purpose()
                            + " prompt has changed: "
                            + change(ModelCall.comparable(call.prompt()), prompt))
                .orElse("No reply was recorded for this " + request.purpose() + " call.");
        miss = miss.isEmpty() ? why : miss;
        throw new ModelException(ModelException.Kind.REJECTED, why);
      }
      staleReplies++;
    }
    found.ifPresent(unused::remove);
    return found.map(call -> call.withPlaceholdersOf(sent));
  }

  private static long distance(String one, String other) {
    return linesOnlyIn(one, other).count() + linesOnlyIn(other, one).count();
  }

  private static String change(String before, String now) {
    return linesOnlyIn(now, before)
        .map(line -> "it now has \"" + Texts.clip(line, QUOTED_LENGTH) + "\".")
        .findFirst()
        .or(
            () ->
                linesOnlyIn(before, now)
                    .map(line -> "it no longer has \"" + Texts.clip(line, QUOTED_LENGTH) + "\".")
                    .findFirst())
        .orElse("its lines are arranged differently.");
  }

  private static Stream<String> linesOnlyIn(String text, String other) {
    Set<String> known = other.lines().collect(toSet());
    return text.lines().filter(line -> !known.contains(line));
  }
}
