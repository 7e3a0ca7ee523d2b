package dev.nl2sql.feedback;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.feedback.FeedbackEntry.Decision;
import dev.nl2sql.feedback.FeedbackEntry.Origin;
import dev.nl2sql.feedback.FeedbackEntry.Screening;
import dev.nl2sql.internal.text.Digests;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.view.Lessons;
import dev.nl2sql.view.LiveKnowledge;
import dev.nl2sql.view.UserView;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Learns from feedback: takes it, screens it, and serves it to its author until a person decides.
 * Build one for each database, and share it between threads. It has nothing to close.
 *
 * <pre>{@code
 * FeedbackLoop loop = FeedbackLoop.builder(FeedbackStore.inFile(path)).build();
 * Nl2Sql nl2sql = Nl2Sql.builder().dataSource(dataSource).liveKnowledge(loop).build();
 *
 * FeedbackEntry entry = loop.give(ana, Feedback.on(ana.ask(question)).thumbsUp());
 * loop.review(boss).approve(entry.id(), entry.revision(), Audience.PEERS);
 * }</pre>
 */
public final class FeedbackLoop implements LiveKnowledge {
  private static final int REMEMBERED_TENANTS = 1_000;
  private static final String ERASED_REVIEWER = "(erased)";

  private final FeedbackStore store;
  private final boolean promoteLowRisk;
  private final int maxUnreviewed;
  private final Duration refreshInterval;
  private final Clock clock;
  private final Map<Optional<String>, Tenant> tenants = new LinkedHashMap<>(16, 0.75f, true);

  private FeedbackLoop(Builder builder) {
    store = builder.store;
    promoteLowRisk = builder.promoteLowRisk;
    maxUnreviewed = builder.maxUnreviewed;
    refreshInterval = builder.refreshInterval;
    clock = builder.clock;
  }

  /** Starts a loop over a store. */
  public static Builder builder(FeedbackStore store) {
    return new Builder(requireNonNull(store, "store"));
  }

  /**
   * Stores feedback, durably. Liked or corrected SQL is first checked as its author, without being
   * executed; it, or a term, is then screened, which takes at most one call of the session's model.
   *
   * @throws FeedbackException if the SQL is not accepted, the author has too many unreviewed
   *     entries, or the store fails
   * @throws dev.nl2sql.sql.PermissionsException if the policy does not admit the author
   */
  public FeedbackEntry give(Session author, Feedback feedback) {
    Optional<Item> proposed = feedback.proposal();
    UserView view = author.view();
    User user = view.user();
    Tenant tenant = tenantOf(user);
    Curriculum known = tenant.current();
    requireRoom(user, known);
    Optional<Proposal> proposal = proposed.map(lesson -> Proposal.check(lesson, author));
    Screening screening =
        proposal
            .map(checked -> Screener.screen(checked, author, view, known.approved()))
            .orElseGet(() -> Screener.unknown("It proposes nothing to learn."));
    Instant now = clock.instant();
    FeedbackEntry entry =
        new FeedbackEntry(
            Digests.of(List.of(UUID.randomUUID())).substring(0, 16),
            1,
            new Origin(user.name(), user.tenant(), view.clearance(), now),
            feedback,
            proposal.map(Proposal::lesson),
            screening,
            promoteLowRisk && screening.risk() == FeedbackEntry.Risk.LOW
                ? Optional.of(
                    new Decision(
                        FeedbackEntry.Status.APPROVED,
                        Audience.PEERS,
                        "",
                        now,
                        "",
                        Optional.empty()))
                : Optional.empty());
    if (!tenant.save(entry)) {
      throw new FeedbackException(
          FeedbackException.Kind.UNAVAILABLE, "The store did not take the new entry; try again.");
    }
    return entry;
  }

  private void requireRoom(User user, Curriculum known) {
    long unreviewed =
        known.entries().stream()
            .filter(entry -> entry.author().equals(user.name()) && entry.reviewer().isEmpty())
            .count();
    if (unreviewed >= maxUnreviewed) {
      throw new FeedbackException(
          FeedbackException.Kind.TOO_MANY,
          "You have "
              + unreviewed
              + " entries that nobody has reviewed, which is the limit; give more once some are.");
    }
  }

  /**
   * Returns the user's own entries, latest first, without reviewers' edits that they may not see.
   * The anonymous user has none.
   */
  public List<FeedbackEntry> givenBy(Session author) {
    UserView view = author.view();
    User user = view.user();
    return tenantOf(user).current().entries().stream()
        .filter(entry -> !user.isAnonymous() && entry.author().equals(user.name()))
        .map(entry -> entry.isWithin(view.clearance()) ? entry : entry.withoutEdit())
        .filter(entry -> entry.isWithin(view.clearance()))
        .toList();
  }

  /**
   * Opens the entries of the reviewer's tenant whose authors and editors could see no more than the
   * reviewer does. The application decides who may review.
   *
   * @throws IllegalArgumentException if the reviewer is anonymous
   */
  public Review review(Session reviewer) {
    UserView view = reviewer.view();
    return new Review(
        view.user(), tenantOf(view.user()), entry -> entry.isWithin(view.clearance()), clock);
  }

  /**
   * Opens every entry of the reviewer's tenant, whatever the policy says. This is for one who is
   * trusted with all its data, where row security or a changed policy keeps {@link #review} from
   * knowing that.
   *
   * @throws IllegalArgumentException if the reviewer is anonymous
   */
  public Review reviewAll(User reviewer) {
    return new Review(reviewer, tenantOf(reviewer), entry -> true, clock);
  }

  /**
   * Erases a user from their tenant's feedback, for good: every entry that they gave, approved ones
   * included, and their name from the decisions that they made. Those decisions stand, with their
   * notes and edits, under the reviewer {@code (erased)}. The application decides who may ask for
   * this.
   *
   * @return how many entries were erased
   * @throws IllegalArgumentException if the user is anonymous
   * @throws FeedbackException if the store fails; calling again finishes the work
   */
  public int erase(User user) {
    if (user.isAnonymous()) {
      throw new IllegalArgumentException(
          "Anonymous users cannot be told apart; erase their entries one by one, in a review");
    }
    Tenant tenant = tenantOf(user);
    Set<String> given = new HashSet<>();
    for (FeedbackEntry entry : tenant.current().entries()) {
      if (entry.author().equals(user.name())) {
        given.add(entry.id());
      } else if (entry.reviewer().filter(user.name()::equals).isPresent()) {
        // If this loses a race, a later decision has already replaced the name.
        tenant.save(entry.decided(entry.decision().orElseThrow().by(ERASED_REVIEWER)));
      }
    }
    tenant.erase(given);
    return given.size();
  }

  @Override
  public Lessons lessonsFor(User user) {
    return tenantOf(user).recent().lessonsOf(user.name());
  }

  private Tenant tenantOf(User user) {
    synchronized (tenants) {
      Tenant tenant =
          tenants.computeIfAbsent(user.tenant(), name -> new Tenant(store, name, refreshInterval));
      if (tenants.size() > REMEMBERED_TENANTS) {
        tenants.remove(tenants.keySet().iterator().next());
      }
      return tenant;
    }
  }

  /** Builds a {@link FeedbackLoop}. Not thread-safe. */
  public static final class Builder {
    private final FeedbackStore store;
    private boolean promoteLowRisk;
    private int maxUnreviewed = 200;
    private Duration refreshInterval = Duration.ofSeconds(1);
    private Clock clock = Clock.systemUTC();

    private Builder(FeedbackStore store) {
      this.store = store;
    }

    /**
     * Sets whether a low-risk entry serves its author's {@linkplain Audience#PEERS peers} at once,
     * on the model's word alone. It does not by default.
     */
    public Builder promoteLowRisk(boolean promoteLowRisk) {
      this.promoteLowRisk = promoteLowRisk;
      return this;
    }

    /**
     * Sets how many entries of one author may be without a person's decision, 200 by default.
     *
     * @throws IllegalArgumentException if {@code entries} is not positive
     */
    public Builder maxUnreviewed(int entries) {
      if (entries < 1) {
        throw new IllegalArgumentException("maxUnreviewed must be positive: " + entries);
      }
      maxUnreviewed = entries;
      return this;
    }

    /**
     * Sets how long questions go on without asking the store whether another instance changed it,
     * one second by default. What goes through this loop takes effect at once.
     *
     * @throws IllegalArgumentException if {@code interval} is negative
     */
    public Builder refreshInterval(Duration interval) {
      if (interval.isNegative()) {
        throw new IllegalArgumentException("refreshInterval must not be negative: " + interval);
      }
      refreshInterval = interval;
      return this;
    }

    /** Sets the clock that dates entries and decisions. */
    public Builder clock(Clock clock) {
      this.clock = requireNonNull(clock, "clock");
      return this;
    }

    /** Returns the loop. */
    public FeedbackLoop build() {
      return new FeedbackLoop(this);
    }
  }
}
