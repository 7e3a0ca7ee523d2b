package dev.nl2sql.eval.internal.running;

import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Question;
import dev.nl2sql.User;
import dev.nl2sql.eval.Evaluation;
import dev.nl2sql.eval.Run;
import dev.nl2sql.eval.ScoringRule;
import dev.nl2sql.eval.internal.questions.Case;
import dev.nl2sql.eval.internal.questions.Predictions;
import dev.nl2sql.eval.internal.questions.QuestionFile;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What an evaluation is to do, with its input files read. */
public record Plan(
    QuestionFile file,
    List<Case> cases,
    ScoringRule rule,
    int maxRows,
    Optional<String> jdbcUrl,
    Consumer<Nl2SqlBuilder> settings,
    UnaryOperator<Question> questionSettings,
    User user,
    Clock clock,
    String label,
    int parallelism,
    Optional<Predictions> predictions,
    Optional<Replay> replay,
    Optional<Path> runFile,
    Optional<Path> recordingFile,
    boolean resume,
    Evaluation.Observer observer) {

  Run.Source source() {
    if (predictions.isPresent()) {
      return Run.Source.PREDICTIONS;
    }
    return replay.isPresent() ? Run.Source.REPLAY : Run.Source.MODEL;
  }

  List<String> faults() {
    return Stream.concat(
            file.faults().stream(), predictions.stream().flatMap(read -> read.faults().stream()))
        .toList();
  }

  boolean whole() {
    return cases.size() == file.size();
  }
}
