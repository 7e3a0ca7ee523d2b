package dev.nl2sql.view;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** Metrics that count how many get to each of a series of steps. Immutable. */
public final class FunnelOutline {

  private final String name;
  private final List<String> aliases;
  private final String description;
  private final List<String> steps;
  private final List<String> leadsTo;

  private FunnelOutline(Builder builder) {
    name = builder.name;
    aliases = builder.aliases;
    description = builder.description;
    steps = builder.steps;
    leadsTo = builder.leadsTo;
  }

  /** Starts one, for a semantic layer or a test. All else is empty by default. */
  public static Builder builder(String name) {
    return new Builder(name);
  }

  /** Its name. */
  public String name() {
    return name;
  }

  /** Its other names, in any language. */
  public List<String> aliases() {
    return aliases;
  }

  /** What it means; may be empty. */
  public String description() {
    return description;
  }

  /** The names of its dataset's metrics, from the top of the funnel to the bottom. */
  public List<String> steps() {
    return steps;
  }

  /** The names of the metrics, in any dataset, that its last step drives. */
  public List<String> leadsTo() {
    return leadsTo;
  }

  @Override
  public String toString() {
    return name;
  }

  /** Builds a {@link FunnelOutline}. Not thread-safe. */
  public static final class Builder {
    private final String name;
    private List<String> aliases = List.of();
    private String description = "";
    private List<String> steps = List.of();
    private List<String> leadsTo = List.of();

    private Builder(String name) {
      this.name = requireNonNull(name, "name");
    }

    /** Sets {@link FunnelOutline#aliases()}. */
    public Builder aliases(List<String> aliases) {
      this.aliases = List.copyOf(aliases);
      return this;
    }

    /** Sets {@link FunnelOutline#description()}. */
    public Builder description(String description) {
      this.description = requireNonNull(description, "description");
      return this;
    }

    /** Sets {@link FunnelOutline#steps()}. */
    public Builder steps(List<String> steps) {
      this.steps = List.copyOf(steps);
      return this;
    }

    /** Sets {@link FunnelOutline#leadsTo()}. */
    public Builder leadsTo(List<String> leadsTo) {
      this.leadsTo = List.copyOf(leadsTo);
      return this;
    }

    /** Returns the outline. */
    public FunnelOutline build() {
      return new FunnelOutline(this);
    }
  }
}
