package dev.nl2sql.feedback;

import dev.nl2sql.Answer;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a user says about an answer, or a term that they propose. Immutable.
 *
 * <pre>{@code
 * Feedback.on(answer).thumbsDown().withCorrectedSql(sql).withComment("Refunds do not count")
 * }</pre>
 *
 * <p>A question may have 4,000 characters, SQL 20,000, a comment or definition 2,000, and a term
 * and each of its 20 synonyms 200. Beyond that, the methods throw {@link FeedbackException}.
 */
public final class Feedback {
  /** A thumb. */
  public enum Rating {
    /** The answer was right. */
    UP,
    /** The answer was wrong, or of no use. */
    DOWN
  }

  /** The answer that it is about. An absent text is empty. */
  record Subject(String answerId, String question, String sql, boolean failed) {}

  private final Subject subject;
  private final @Nullable Rating rating;
  private final String comment;
  private final String correctedSql;
  private final @Nullable Term term;

  Feedback(
      Subject subject,
      @Nullable Rating rating,
      String comment,
      String correctedSql,
      @Nullable Term term) {
    this.subject = subject;
    this.rating = rating;
    this.comment = comment;
    this.correctedSql = correctedSql;
    this.term = term;
  }

  private static Feedback on(Subject subject) {
    return new Feedback(subject, null, "", "", null);
  }

  /**
   * Starts feedback on an answer of any status. It keeps the question and the SQL before
   * permissions, but no rows. A follow-up is kept as the model rewrote it to stand alone, or else,
   * if it opens as one does ("only tea"), after the questions that led to it.
   */
  public static Feedback on(Answer answer) {
    return on(
        new Subject(
            Texts.clip(answer.id(), 200),
            LastQuestion.of(answer.conversation()),
            answer.sql().filter(sql -> sql.length() <= TextLimits.SQL).orElse(""),
            answer.status() != Answer.Status.ANSWERED
                && answer.status() != Answer.Status.GENERATED));
  }

  /** Starts feedback on an answer that is no longer at hand, and that had no SQL. */
  public static Feedback on(String question) {
    return on(new Subject("", TextLimits.question(question), "", false));
  }

  /** Starts feedback on an answer that is no longer at hand, as in a stateless service. */
  public static Feedback on(String question, String sql) {
    return on(new Subject("", TextLimits.question(question), TextLimits.sql(sql), false));
  }

  /** Proposes a term by its name, synonyms and definition. It cannot be always on. */
  public static Feedback defining(Term term) {
    return new Feedback(new Subject("", "", "", false), null, "", "", TextLimits.term(term));
  }

  /** Returns this with a thumb up, which proposes the answer's SQL as an example. */
  public Feedback thumbsUp() {
    return new Feedback(subject, Rating.UP, comment, correctedSql, term);
  }

  /** Returns this with a thumb down. */
  public Feedback thumbsDown() {
    return new Feedback(subject, Rating.DOWN, comment, correctedSql, term);
  }

  /** Returns this with a comment, which reviewers read and no model does. */
  public Feedback withComment(String comment) {
    return new Feedback(subject, rating, TextLimits.comment(comment), correctedSql, term);
  }

  /** Returns this with the SQL that would have been right, which it proposes as an example. */
  public Feedback withCorrectedSql(String sql) {
    if (term != null) {
      throw TextLimits.invalid("A term has no SQL to correct; give the two separately.");
    }
    return new Feedback(subject, rating, comment, TextLimits.sql(sql), null);
  }

  /**
   * Returns this with another wording of the question, as for a follow-up that does not stand
   * alone.
   */
  public Feedback withQuestion(String question) {
    return new Feedback(
        new Subject(
            subject.answerId(), TextLimits.question(question), subject.sql(), subject.failed()),
        rating,
        comment,
        correctedSql,
        term);
  }

  /** The {@link Answer#id()}, by which traces and logs know the answer. */
  public Optional<String> answerId() {
    return present(subject.answerId());
  }

  /** The question. */
  public Optional<String> question() {
    return present(subject.question());
  }

  /** The answer's SQL, before permissions. */
  public Optional<String> sql() {
    return present(subject.sql());
  }

  /** The thumb. */
  public Optional<Rating> rating() {
    return Optional.ofNullable(rating);
  }

  /** The comment. */
  public Optional<String> comment() {
    return present(comment);
  }

  /** The SQL that would have been right. */
  public Optional<String> correctedSql() {
    return present(correctedSql);
  }

  /** The proposed term. */
  public Optional<Term> term() {
    return Optional.ofNullable(term);
  }

  Subject subject() {
    return subject;
  }

  /** What there is to learn, not yet checked. */
  Optional<Item> proposal() {
    if (term != null) {
      return Optional.of(term);
    }
    if (!correctedSql.isEmpty()) {
      String question =
          question()
              .orElseThrow(
                  () -> TextLimits.invalid("Corrected SQL needs the question that it answers."));
      return Optional.of(Example.of(TextLimits.question(question), correctedSql));
    }
    if (rating == null && comment.isEmpty()) {
      throw TextLimits.invalid(
          "The feedback says nothing; give a thumb, a comment or corrected SQL.");
    }
    return rating == Rating.UP && !subject.failed()
        ? question().flatMap(question -> sql().map(sql -> Example.of(question, sql)))
        : Optional.empty();
  }

  static Optional<String> present(String text) {
    return text.isBlank() ? Optional.empty() : Optional.of(text);
  }

  /** Leaves out the texts, which may hold values from rows. */
  @Override
  public String toString() {
    return "Feedback["
        + (term != null ? "term" : rating().map(Rating::name).orElse("unrated"))
        + "]";
  }
}
