package dev.nl2sql.feedback;

import dev.nl2sql.Question;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.knowledge.Term;

/** The bounds of what people type. Nothing is cut: what is too long is refused. */
final class TextLimits {
  static final int SQL = 20_000;
  private static final int PROSE = 2_000;
  private static final int NAME = 200;
  private static final int SYNONYMS = 20;

  private TextLimits() {}

  /** On one line, so that it cannot pose as a further part of a prompt. */
  static String question(String text) {
    return words(text, Question.MAX_LENGTH, "question");
  }

  static String sql(String text) {
    if (within(text, SQL, "SQL").isBlank()) {
      throw invalid("The SQL is blank.");
    }
    return text.strip();
  }

  static String comment(String text) {
    return within(text, PROSE, "comment").strip();
  }

  static Term term(Term term) {
    if (term.isAlwaysOn() || !term.tables().isEmpty() || !term.columns().isEmpty()) {
      throw invalid(
          "A term from feedback has only a name, synonyms and a definition; name its columns in the definition, as table.column.");
    }
    if (term.synonyms().size() > SYNONYMS) {
      throw invalid(
          "The term has " + term.synonyms().size() + " synonyms; give at most " + SYNONYMS + ".");
    }
    return Term.builder(words(term.name(), NAME, "term"))
        .synonyms(term.synonyms().stream().map(name -> words(name, NAME, "synonym")).toList())
        .definition(words(term.definition(), PROSE, "definition"))
        .build();
  }

  private static String words(String text, int limit, String what) {
    if (within(text, limit, what).codePoints().noneMatch(Character::isLetterOrDigit)) {
      throw invalid("The " + what + " has no words.");
    }
    return Texts.oneLine(text);
  }

  private static String within(String text, int limit, String what) {
    if (text.length() > limit) {
      throw invalid(
          "The "
              + what
              + " has "
              + text.length()
              + " characters; shorten it to at most "
              + limit
              + ".");
    }
    return text;
  }

  static FeedbackException invalid(String message) {
    return new FeedbackException(FeedbackException.Kind.INVALID, message);
  }
}
