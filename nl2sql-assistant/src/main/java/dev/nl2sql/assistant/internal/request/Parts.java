package dev.nl2sql.assistant.internal.request;

import dev.nl2sql.assistant.Reply;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The parts that an assistant was built from.
 *
 * @param workflows claims and covers the messages that one of the workflows does
 * @param agent takes every other analysis, and resumes when {@link Request#pausedState()} is there
 * @param followUps suggests what to ask after a reply that has no suggestions of its own
 */
public record Parts(
    Handler knowledge,
    Handler dashboards,
    Handler workflows,
    Handler agent,
    BiFunction<Request, Reply, List<String>> followUps) {}
