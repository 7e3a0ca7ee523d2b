package dev.nl2sql.eval.internal.store;

import java.util.List;

/**
 * All that there is to a run.
 *
 * @param whole whether the outcomes are those of every record of the question file
 */
public record RunData(Heading heading, List<Scored> outcomes, List<String> faults, boolean whole) {}
