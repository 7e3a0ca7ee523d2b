package dev.nl2sql.semantic.internal.model;

import java.util.List;

/**
 * Metrics that count how many get to each of a series of steps.
 *
 * @param leadsTo the names of the metrics, in any dataset, that the last step drives
 */
public record Funnel(Label label, List<String> steps, List<String> leadsTo) {}
