package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.internal.time.Grain;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A table that holds some of a dataset's metrics, already aggregated.
 *
 * @param cost relative to that of other tables
 * @param grain that of its time dimensions
 * @param filters the conditions that the rows it was made from had to meet
 * @param attributes the column for each attribute's name
 * @param measures the column for each aggregate
 */
public record Summary(
    Role role,
    double cost,
    Grain grain,
    Optional<Period> retention,
    List<Term> filters,
    Map<String, String> attributes,
    Map<Measure, String> measures) {}
