package dev.nl2sql.internal.redraft;

import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Changes to a query's own text. What is not changed keeps its spelling, so that masking finds the
 * same values in it.
 */
final class Edits {
  private record Edit(int start, int end, String text) {}

  private final Parsed<?> parsed;
  private final List<Edit> edits = new ArrayList<>();

  Edits(Parsed<?> parsed) {
    this.parsed = parsed;
  }

  String written(Span span) {
    return parsed.source().substring(start(span), end(span));
  }

  void replace(Span span, String text) {
    edits.add(new Edit(start(span), end(span), text));
  }

  void append(Span span, String text) {
    edits.add(new Edit(end(span), end(span), text));
  }

  /** Whether these tokens are among some that were replaced. */
  boolean covers(Span span) {
    return edits.stream().anyMatch(edit -> edit.start <= start(span) && end(span) <= edit.end);
  }

  Optional<String> result() {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits.stream().sorted(Comparator.comparingInt(Edit::start)).toList()) {
      if (edit.start >= copied) {
        text.append(parsed.source(), copied, edit.start).append(edit.text);
        copied = edit.end;
      }
    }
    return Optional.of(text + parsed.source().substring(copied))
        .filter(changed -> !changed.equals(parsed.source()));
  }

  private int start(Span span) {
    return parsed.tokens().get(span.start()).offset();
  }

  /**
   * Tokens do not keep their length in the source, so a span ends at the blanks before the next.
   */
  private int end(Span span) {
    int end = parsed.tokens().get(span.end()).offset();
    while (end > start(span) && Character.isWhitespace(parsed.source().charAt(end - 1))) {
      end--;
    }
    return end;
  }
}
