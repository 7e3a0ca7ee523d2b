package dev.nl2sql.feedback;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.feedback.FeedbackEntry.Decision;
import dev.nl2sql.feedback.FeedbackEntry.Edit;
import dev.nl2sql.feedback.FeedbackEntry.Status;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.knowledge.Item;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One reviewer's calls, on the entries that they may see. It is thread-safe and cheap, so get one
 * for each request.
 *
 * <p>A decision names the revision that the reviewer saw, and fails with {@link
 * FeedbackException.Kind#CONFLICT} if somebody has decided since. A later decision replaces an
 * earlier one, so an approved entry can be withdrawn by rejecting it.
 */
public final class Review {
  private final String reviewer;
  private final Tenant tenant;
  private final Predicate<FeedbackEntry> visible;
  private final Clock clock;

  Review(User reviewer, Tenant tenant, Predicate<FeedbackEntry> visible, Clock clock) {
    if (reviewer.isAnonymous()) {
      throw new IllegalArgumentException(
          "A reviewer must have a name, which each decision records");
    }
    this.reviewer = reviewer.name();
    this.tenant = tenant;
    this.visible = visible;
    this.clock = clock;
  }

  /** Returns the entries of every status, with the latest given or decided first. */
  public List<FeedbackEntry> entries() {
    return tenant.current().entries().stream().filter(visible).toList();
  }

  /** Returns the entries that await a decision, latest first. */
  public List<FeedbackEntry> pending() {
    return entries().stream().filter(entry -> entry.status() == Status.PENDING).toList();
  }

  /**
   * Returns one entry.
   *
   * @throws FeedbackException alike if there is none, and if the reviewer may not see it
   */
  public FeedbackEntry entry(String id) {
    return entries().stream()
        .filter(entry -> entry.id().equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                new FeedbackException(
                    FeedbackException.Kind.NOT_FOUND,
                    "There is no feedback entry '" + Texts.clip(id, 40) + "'."));
  }

  /**
   * Lets the entry's lesson serve an audience. An entry without one is only marked as dealt with.
   */
  public FeedbackEntry approve(String id, int revision, Audience audience) {
    FeedbackEntry seen = entry(id, revision);
    return decide(seen, Status.APPROVED, audience, "", seen.edit());
  }

  /**
   * Approves the entry with another lesson in place of its own. The reviewer vouches that the
   * audience may read the new words; its names are still narrowed for each asker.
   *
   * @param lesson an {@link dev.nl2sql.knowledge.Example} or a {@link dev.nl2sql.knowledge.Term}
   * @param editor the reviewer's session, which checks the SQL
   */
  public FeedbackEntry edit(
      String id, int revision, Audience audience, Item lesson, Session editor) {
    FeedbackEntry seen = entry(id, revision);
    Edit edit = new Edit(Proposal.check(lesson, editor).lesson(), editor.view().clearance());
    return decide(seen, Status.APPROVED, audience, "", Optional.of(edit));
  }

  /**
   * Stops the entry from serving anybody, its author included.
   *
   * @param note for its author; it may be empty, and have up to 2,000 characters
   */
  public FeedbackEntry reject(String id, int revision, String note) {
    FeedbackEntry seen = entry(id, revision);
    return decide(seen, Status.REJECTED, Audience.PEERS, TextLimits.comment(note), seen.edit());
  }

  /**
   * Erases an entry for good, as when it holds somebody's personal data.
   *
   * @throws FeedbackException as {@link #entry(String)} does, or if the store fails
   */
  public void erase(String id) {
    tenant.erase(Set.of(entry(id).id()));
  }

  private FeedbackEntry entry(String id, int revision) {
    FeedbackEntry entry = entry(id);
    if (entry.revision() != revision) {
      throw conflict(entry);
    }
    return entry;
  }

  private FeedbackEntry decide(
      FeedbackEntry seen, Status status, Audience audience, String note, Optional<Edit> edit) {
    requireNonNull(audience, "audience");
    FeedbackEntry next =
        seen.decided(new Decision(status, audience, reviewer, clock.instant(), note, edit));
    if (!tenant.save(next)) {
      throw conflict(entry(seen.id()));
    }
    return next;
  }

  private static FeedbackException conflict(FeedbackEntry now) {
    return new FeedbackException(
        FeedbackException.Kind.CONFLICT,
        "The entry "
            + now.id()
            + " is at revision "
            + now.revision()
            + ", "
            + now.status().name().toLowerCase(Locale.ROOT)
            + now.reviewer().map(name -> " by " + name).orElse("")
            + "; read it again, and decide on that revision.");
  }
}
