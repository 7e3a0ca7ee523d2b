package dev.nl2sql.cli.feedback;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.feedback.Feedback;
import dev.nl2sql.feedback.FeedbackEntry;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The parts of an example or of a term. */
final class LessonOptions {
  @Option(names = "--question", paramLabel = "TEXT", description = "The question.")
  private @Nullable String question;

  @Option(names = "--sql", paramLabel = "SQL", description = "The SQL of its answer.")
  private @Nullable String sql;

  @Option(names = "--term", paramLabel = "NAME", description = "A term, instead of a question.")
  private @Nullable String term;

  @Option(names = "--definition", paramLabel = "TEXT", description = "What the term means.")
  private @Nullable String definition;

  @Option(
      names = "--synonym",
      paramLabel = "NAME",
      description = "Another word for it. Repeatable.")
  private List<String> synonyms = new ArrayList<>();

  /** Feedback on what the options name, or empty if they name nothing. */
  Optional<Feedback> subject() {
    if (namesTerm()) {
      return Optional.of(Feedback.defining(term(Optional.empty())));
    }
    if (question == null && sql == null) {
      return Optional.empty();
    }
    String asked = required(question, Optional.empty(), "--question");
    return Optional.of(sql == null ? Feedback.on(asked) : Feedback.on(asked, sql));
  }

  /** An entry's lesson, with the parts that the options give replaced. */
  Item edit(FeedbackEntry entry) {
    if (namesTerm()) {
      return term(entry.lesson().filter(Term.class::isInstance).map(Term.class::cast));
    }
    if (question == null && sql == null) {
      throw new ConfigurationException(
          "Say what to change: --question, --sql, --term, --definition or --synonym.");
    }
    Optional<Example> before =
        entry.lesson().filter(Example.class::isInstance).map(Example.class::cast);
    return Example.of(
        required(
            question, before.map(Example::question).or(entry.feedback()::question), "--question"),
        required(sql, before.map(Example::sql), "--sql"));
  }

  private boolean namesTerm() {
    boolean named = term != null || definition != null || !synonyms.isEmpty();
    if (named && (question != null || sql != null)) {
      throw new ConfigurationException("Give either a term or a question with its SQL, not both.");
    }
    return named;
  }

  private Term term(Optional<Term> before) {
    return Term.builder(required(term, before.map(Term::name), "--term"))
        .definition(required(definition, before.map(Term::definition), "--definition"))
        .synonyms(synonyms.isEmpty() ? before.map(Term::synonyms).orElse(List.of()) : synonyms)
        .build();
  }

  private static String required(@Nullable String given, Optional<String> before, String option) {
    String text = given != null ? given : before.orElse("");
    if (text.isBlank()) {
      throw new ConfigurationException(option + " is missing or blank; give its text in quotes.");
    }
    return text;
  }
}
