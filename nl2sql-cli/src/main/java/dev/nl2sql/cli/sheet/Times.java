package dev.nl2sql.cli.sheet;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of times.
 *
 * @param values one for each row; null where the cell is missing
 * @param offset the offset that all of them are at, if the cells gave any
 */
public record Times(List<@Nullable LocalDateTime> values, @Nullable ZoneOffset offset) {}
