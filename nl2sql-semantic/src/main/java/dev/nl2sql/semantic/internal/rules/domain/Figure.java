package dev.nl2sql.semantic.internal.rules.domain;

import java.util.List;

/**
 * A declared metric.
 *
 * @param homes the things whose rows it is computed from
 * @param countable whether it can answer "how many"
 * @param function its aggregate function, or empty text if it is derived
 * @param addsUp whether its values for separate rows add up to the value for them all
 */
public record Figure(
    String domain,
    String id,
    Name name,
    List<Thing> homes,
    boolean countable,
    String function,
    boolean addsUp)
    implements Referent {}
