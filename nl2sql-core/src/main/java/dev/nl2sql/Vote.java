package dev.nl2sql;

import java.util.List;

/** How the candidates of {@link Effort#THOROUGH} stood to the answer. Immutable. */
public final class Vote {
  /** How one candidate ended, compared with the answer. */
  public enum Stance {
    /** It gave the same result, or also refused or asked back. */
    AGREES,
    /** It came to something else. */
    DISSENTS,
    /** It came to nothing, and was not counted. */
    FAILED
  }

  /**
   * One candidate.
   *
   * @param voter the name of its strategy or generator
   * @param sql its last SQL before permissions, or empty if it wrote none
   */
  public record Ballot(String voter, Stance stance, String sql) {}

  private final List<Ballot> ballots;

  private Vote(List<Ballot> ballots) {
    this.ballots = List.copyOf(ballots);
  }

  /** Returns a vote of your own making, as for a test. */
  public static Vote of(List<Ballot> ballots) {
    return new Vote(ballots);
  }

  /** Every candidate, in the order of the voters. */
  public List<Ballot> ballots() {
    return ballots;
  }

  /** How many candidates took this stance. */
  public int count(Stance stance) {
    return (int) ballots.stream().filter(ballot -> ballot.stance() == stance).count();
  }

  @Override
  public String toString() {
    return "Vote[" + count(Stance.AGREES) + " of " + ballots.size() + " agree]";
  }
}
