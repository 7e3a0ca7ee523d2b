package dev.nl2sql.feedback;

import dev.nl2sql.internal.text.Digests;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.view.Clearance;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One user's feedback, and what became of it. Immutable: each decision makes a new revision. */
public final class FeedbackEntry {
  /** Where it stands. */
  public enum Status {
    /** It serves only its author. */
    PENDING,
    /** It serves its {@link #audience()}. */
    APPROVED,
    /** It serves nobody. */
    REJECTED
  }

  /** What screening found. */
  public enum Risk {
    /** The model found that it fits the existing knowledge. */
    LOW,
    /** It conflicts with knowledge, fails a check, or reads like an instruction. */
    HIGH,
    /** There was nothing to screen, no model, or no verdict that could be read. */
    UNKNOWN
  }

  record Origin(String author, Optional<String> tenant, Clearance clearance, Instant at) {}

  record Screening(Risk risk, String reason) {}

  /** A reviewer's version of the lesson, which may tell what only that reviewer may see. */
  record Edit(Item lesson, Clearance clearance) {}

  /** {@code reviewer} is empty if the entry was promoted as low-risk. */
  record Decision(
      Status status,
      Audience audience,
      String reviewer,
      Instant at,
      String note,
      Optional<Edit> edit) {
    Decision by(String other) {
      return new Decision(status, audience, other, at, note, edit);
    }
  }

  private final String id;
  private final int revision;
  private final Origin origin;
  private final Feedback feedback;
  private final Optional<Item> proposed;
  private final Screening screening;
  private final Optional<Decision> decision;

  FeedbackEntry(
      String id,
      int revision,
      Origin origin,
      Feedback feedback,
      Optional<Item> proposed,
      Screening screening,
      Optional<Decision> decision) {
    this.id = id;
    this.revision = revision;
    this.origin = origin;
    this.feedback = feedback;
    this.proposed = proposed;
    this.screening = screening;
    this.decision = decision;
  }

  /**
   * Reads what {@link #toJson()} wrote, in this release or an earlier one.
   *
   * @throws FeedbackException if the text is something else, or is from a newer release
   */
  public static FeedbackEntry fromJson(String json) {
    return EntryJson.read(json);
  }

  /** Returns one line of versioned JSON, which is all that a store needs to keep. */
  public String toJson() {
    return EntryJson.write(this);
  }

  /** Identifies the entry: 16 hex digits. */
  public String id() {
    return id;
  }

  /** Starts at 1, and grows by one with each decision, and when its reviewer is erased. */
  public int revision() {
    return revision;
  }

  /** The key of its tenant in a store: 32 hex digits, which every collation tells apart. */
  public String partition() {
    return partitionOf(origin.tenant());
  }

  static String partitionOf(Optional<String> tenant) {
    return Digests.of(tenant.stream().toList());
  }

  /** The author's name, which is empty for the anonymous user. */
  public String author() {
    return origin.author();
  }

  /** The author's tenant. */
  public Optional<String> tenant() {
    return origin.tenant();
  }

  /** When it was given. */
  public Instant givenAt() {
    return origin.at();
  }

  /** What the author said. */
  public Feedback feedback() {
    return feedback;
  }

  /**
   * The {@link Example} or {@link Term} that it teaches, if any: as edited, or else as proposed.
   */
  public Optional<Item> lesson() {
    return edit().map(Edit::lesson).or(() -> proposed);
  }

  /** Whether a reviewer wrote the {@link #lesson()}. */
  public boolean isEdited() {
    return edit().isPresent();
  }

  /** What screening found of the author's proposal. */
  public Risk risk() {
    return screening.risk();
  }

  /** Why it has that risk. The text may be a model's. */
  public String riskReason() {
    return screening.reason();
  }

  /** Where it stands. */
  public Status status() {
    return decision.map(Decision::status).orElse(Status.PENDING);
  }

  /** Whom it serves, if it is approved. */
  public Optional<Audience> audience() {
    return decision.filter(made -> made.status() == Status.APPROVED).map(Decision::audience);
  }

  /** Who decided last; absent if it is pending, or was promoted as low-risk. */
  public Optional<String> reviewer() {
    return decision.map(Decision::reviewer).flatMap(Feedback::present);
  }

  /** When it was last approved or rejected. */
  public Optional<Instant> decidedAt() {
    return decision.map(Decision::at);
  }

  /** What the reviewer who rejected it told its author. */
  public Optional<String> note() {
    return decision.map(Decision::note).flatMap(Feedback::present);
  }

  Origin origin() {
    return origin;
  }

  Optional<Item> proposed() {
    return proposed;
  }

  Optional<Decision> decision() {
    return decision;
  }

  Optional<Edit> edit() {
    return decision.flatMap(Decision::edit);
  }

  FeedbackEntry decided(Decision next) {
    return new FeedbackEntry(
        id, revision + 1, origin, feedback, proposed, screening, Optional.of(next));
  }

  /** For its author, who may not be allowed to see what a reviewer wrote in its place. */
  FeedbackEntry withoutEdit() {
    Optional<Decision> plain =
        decision.map(
            made ->
                new Decision(
                    made.status(),
                    made.audience(),
                    made.reviewer(),
                    made.at(),
                    made.note(),
                    Optional.empty()));
    return new FeedbackEntry(id, revision, origin, feedback, proposed, screening, plain);
  }

  boolean isWithin(Clearance reader) {
    return reader.covers(origin.clearance())
        && edit().map(edit -> reader.covers(edit.clearance())).orElse(true);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FeedbackEntry that && toJson().equals(that.toJson());
  }

  @Override
  public int hashCode() {
    return Objects.hash(id, revision);
  }

  /** Leaves out the texts, which may hold values from rows. */
  @Override
  public String toString() {
    return "FeedbackEntry[" + id + ", revision " + revision + ", " + status() + ", " + risk() + "]";
  }
}
