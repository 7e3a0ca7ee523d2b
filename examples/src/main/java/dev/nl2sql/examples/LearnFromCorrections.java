package dev.nl2sql.examples;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Session;
import dev.nl2sql.feedback.Audience;
import dev.nl2sql.feedback.Feedback;
import dev.nl2sql.feedback.FeedbackEntry;
import dev.nl2sql.feedback.FeedbackException;
import dev.nl2sql.feedback.FeedbackLoop;
import dev.nl2sql.feedback.FeedbackStore;
import dev.nl2sql.feedback.Review;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Takes users' corrections, and lets a person decide which of them the others learn from. */
public final class LearnFromCorrections {
  private final FeedbackLoop loop;

  /** Keeps feedback in a file. With several instances, use {@code FeedbackStore.inDatabase}. */
  public LearnFromCorrections(Path file) {
    loop = FeedbackLoop.builder(FeedbackStore.inFile(file)).build();
  }

  /** Returns an instance whose questions are shown what has been learned. */
  public Nl2Sql open(Nl2SqlBuilder builder) {
    return builder.liveKnowledge(loop).build();
  }

  /** Takes a correction, which serves its author at once, and returns what to tell them. */
  public String correct(Session author, Answer wrong, String sql) {
    try {
      loop.give(author, Feedback.on(wrong).thumbsDown().withCorrectedSql(sql));
      return "Thank you.";
    } catch (FeedbackException e) {
      if (e.kind() != FeedbackException.Kind.INVALID) {
        throw e;
      }
      return String.valueOf(e.getMessage());
    }
  }

  /**
   * Puts each pending entry to a person.
   *
   * @param isRight is shown the entry, with its risk, and returns the person's decision
   */
  public void review(Session reviewer, Predicate<FeedbackEntry> isRight) {
    Review review = loop.review(reviewer);
    for (FeedbackEntry entry : review.pending()) {
      if (isRight.test(entry)) {
        // Peers may see all that the author could, so its literals tell them nothing new.
        review.approve(entry.id(), entry.revision(), Audience.PEERS);
      } else {
        review.reject(entry.id(), entry.revision(), "That is not how we count it.");
      }
    }
  }
}
