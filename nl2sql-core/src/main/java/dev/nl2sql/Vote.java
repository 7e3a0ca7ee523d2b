package dev.nl2sql;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the candidates of {@link Effort#THOROUGH} stood to the answer. Immutable. */
public final class Vote {
  /** How one candidate ended, compared with the answer. Releases may add more. */
  public enum Stance {
    /** It gave the same result, or also refused or asked back. */
    AGREES,
    /** It came to something else. */
    DISSENTS,
    /** It came to nothing, and was not counted. */
    FAILED
  }

  /** One candidate. Immutable. */
  public static final class Ballot {
    private final String voter;
    private final Stance stance;
    private final String sql;

    private Ballot(String voter, Stance stance, String sql) {
      this.voter = requireNonNull(voter, "voter");
      this.stance = requireNonNull(stance, "stance");
      this.sql = requireNonNull(sql, "sql");
    }

    /** Returns a ballot of your own making, as for a test. */
    public static Ballot of(String voter, Stance stance, String sql) {
      return new Ballot(voter, stance, sql);
    }

    /** The name of its strategy or generator. */
    public String voter() {
      return voter;
    }

    /** How it ended, compared with the answer. */
    public Stance stance() {
      return stance;
    }

    /** Its last SQL before permissions, or empty if it wrote none. */
    public String sql() {
      return sql;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Ballot that
          && voter.equals(that.voter)
          && stance == that.stance
          && sql.equals(that.sql);
    }

    @Override
    public int hashCode() {
      return Objects.hash(voter, stance, sql);
    }

    @Override
    public String toString() {
      return "Ballot[" + voter + ", " + stance + ", " + sql + "]";
    }
  }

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
