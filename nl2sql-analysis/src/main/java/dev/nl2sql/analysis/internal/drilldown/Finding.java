package dev.nl2sql.analysis.internal.drilldown;

import java.util.List;

/**
 * What a method found.
 *
 * @param movedTogether whether the leaves outside the causes moved by more than noise
 * @param cutAt the depth at which the bound on work stopped the search, or 0
 */
public record Finding(List<Slice> causes, boolean movedTogether, int cutAt) {}
