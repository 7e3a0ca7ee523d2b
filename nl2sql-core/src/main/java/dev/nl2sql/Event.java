package dev.nl2sql;

import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.sql.TableName;
import java.time.Duration;
import java.util.List;

/** Something that happened while a question was answered. */
public interface Event {
  /** The {@link Answer#id()} of the answer being worked on. */
  String answerId();

  /** A step of the pipeline. */
  enum Stage {
    /** Working out what is asked. */
    INTENT,
    /** Choosing tables, values and knowledge. */
    RETRIEVAL,
    /** Letting the model choose among the tables, columns and knowledge. */
    LINKING,
    /** Writing the SQL. */
    GENERATION,
    /** Checking the SQL. */
    VALIDATION,
    /** Running the SQL. */
    EXECUTION,
    /** Judging the result. */
    VERIFICATION,
    /** Comparing the candidates' results. */
    VOTE
  }

  /** A stage began, in the attempt with this number, counted from 1. */
  record StageStarted(String answerId, Stage stage, int attempt) implements Event {}

  /** These tables were put before generators that were about to write SQL. */
  record TablesOffered(String answerId, List<TableName> tables) implements Event {}

  /** The model replied. The request holds the prompts exactly as they were sent. */
  record ModelCalled(String answerId, ModelRequest request, ModelReply reply, Duration duration)
      implements Event {}

  /** A call to the model failed. */
  record ModelFailed(String answerId, ModelRequest request, ModelException failure)
      implements Event {}

  /** An attempt ended, well or badly. */
  record AttemptFinished(String answerId, Attempt attempt) implements Event {}

  /** The answer is ready. This is the last event of every call that returns one. */
  record Finished(String answerId, User user, Answer answer) implements Event {}
}
