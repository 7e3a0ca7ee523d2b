package dev.nl2sql.assistant.internal.chart;

import java.util.Locale;
import java.util.Set;

/** What a caller may set of a chart's looks. */
public record Style(String title, Locale language, Set<String> highlights) {}
