package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Clarification;
import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.internal.text.Languages;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.view.UserView;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;

/** Reads a message in the light of the turns before it. */
final class Exchange {
  private Exchange() {}

  static Optional<Problem> fault(Question question) {
    int length = question.text().length();
    if (length > Question.MAX_LENGTH) {
      return Optional.of(
          Problem.of(
              ProblemCode.INVALID_QUESTION,
              "The question has "
                  + length
                  + " characters; shorten it to at most "
                  + Question.MAX_LENGTH
                  + "."));
    }
    return question.text().codePoints().allMatch(Exchange::isInvisible)
        ? Optional.of(
            Problem.of(
                ProblemCode.INVALID_QUESTION,
                "The question is blank; say what you want to know about the data."))
        : Optional.empty();
  }

  static Optional<Problem> unknownDataset(Question question, UserView view) {
    return question.datasets().stream()
        .filter(name -> !view.semantics().hasDataset(name))
        .findFirst()
        .map(
            name ->
                Problem.of(ProblemCode.INVALID_QUESTION, "There is no dataset '" + name + "'.")
                    .withMessage(
                        new Wording("There is no dataset '%s'.", "没有名为“%s”的数据集。")
                            .in(Languages.of(question))
                            .formatted(name)));
  }

  /** Replaces the number of an option with the option, unless options are numbers themselves. */
  static Question withOptionSpelledOut(Question question) {
    List<String> options =
        question
            .conversation()
            .pendingClarification()
            .map(Clarification::options)
            .orElse(List.of());
    String text = Normalizer.normalize(question.text(), Normalizer.Form.NFKC).strip();
    for (int i = 0; i < options.size() && !options.contains(text); i++) {
      if (text.equals(String.valueOf(i + 1))) {
        return question.withText(options.get(i));
      }
    }
    return question.withText(question.text().strip());
  }

  /** How many clarifying questions in a row the asker has just been asked. */
  static int clarificationRounds(Question question) {
    List<Turn> turns = question.conversation().turns();
    int rounds = 0;
    while (rounds < turns.size()
        && turns.get(turns.size() - 1 - rounds).clarification().isPresent()) {
      rounds++;
    }
    return rounds;
  }

  private static boolean isInvisible(int c) {
    return Character.isSpaceChar(c)
        || Character.isISOControl(c)
        || Character.getType(c) == Character.FORMAT;
  }
}
