package dev.nl2sql.jdbc;

import java.util.OptionalDouble;

/** What the database's planner expects of a query. Immutable. */
public final class PlanEstimate {
  private final String plan;
  private final OptionalDouble rows;
  private final OptionalDouble cost;

  private PlanEstimate(String plan, OptionalDouble rows, OptionalDouble cost) {
    this.plan = plan;
    this.rows = rows;
    this.cost = cost;
  }

  /** Returns an estimate that has no figures. */
  public static PlanEstimate of(String plan) {
    return new PlanEstimate(plan, OptionalDouble.empty(), OptionalDouble.empty());
  }

  /** Returns this estimate with a number of rows. */
  public PlanEstimate withRows(double rows) {
    return new PlanEstimate(plan, OptionalDouble.of(rows), cost);
  }

  /** Returns this estimate with a cost. */
  public PlanEstimate withCost(double cost) {
    return new PlanEstimate(plan, rows, OptionalDouble.of(cost));
  }

  /** The plan as the database prints it, permissions included; empty on an unknown engine. */
  public String plan() {
    return plan;
  }

  /** The most rows that any step is expected to produce. SQLite and H2 do not say. */
  public OptionalDouble rows() {
    return rows;
  }

  /** The total cost in the planner's own unit. Only PostgreSQL says. */
  public OptionalDouble cost() {
    return cost;
  }

  @Override
  public String toString() {
    return "PlanEstimate[rows=" + rows + ", cost=" + cost + "]";
  }
}
