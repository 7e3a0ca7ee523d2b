package dev.nl2sql.benchmarks.load;

import dev.nl2sql.ProblemCode;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.time.Duration;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What goes wrong with one of the soak's questions, how often, and how it may then end. */
enum Mishap {
  MODEL_ERROR(20, ProblemCode.MODEL_UNAVAILABLE),
  MODEL_CRASH(5, ProblemCode.EXTENSION_FAILED),
  MODEL_STALL(5, ProblemCode.DEADLINE_EXCEEDED),
  NO_SQL_AT_ALL(10, ProblemCode.NO_SQL),
  WRITE(10, ProblemCode.NOT_READ_ONLY),
  DATABASE_STALL(2, ProblemCode.QUERY_TIMEOUT),
  CANCELLATION(30, ProblemCode.CANCELLED),
  INTERRUPT(20, ProblemCode.CANCELLED),
  REPAIR(50, null),
  NONE(0, null);

  private static final Pattern ASKED =
      Pattern.compile("Question: List (\\w+) above (\\d+), case ([A-Z_]+)");

  private final int perThousand;
  private final String failure;

  Mishap(int perThousand, @Nullable ProblemCode failure) {
    this.perThousand = perThousand;
    this.failure = failure == null ? "" : failure.name();
  }

  static Mishap draw(Random random) {
    int lot = random.nextInt(1_000);
    for (Mishap mishap : values()) {
      lot -= mishap.perThousand;
      if (lot < 0) {
        return mishap;
      }
    }
    return NONE;
  }

  /** Whether a question may still be answered. */
  boolean isSurvivable() {
    return failure.isEmpty() || this == CANCELLATION || this == INTERRUPT;
  }

  boolean explains(ProblemCode code) {
    return code.name().equals(failure);
  }

  /** Users with the same table ask in the same words, which puts the cache to the test. */
  String question(Asker asker, int least) {
    return "List %s above %d, case %s".formatted(asker.table(), least, name());
  }

  /** The model, which misbehaves as the question tells it to. */
  static ModelReply reply(ModelRequest request) {
    Matcher asked = ASKED.matcher(request.messages().get(1).text());
    if (!asked.find()) {
      throw new AssertionError("No question in " + request);
    }
    String rest = " FROM " + asked.group(1) + " WHERE amount > " + asked.group(2);
    String right = "SELECT mark, amount" + rest + " ORDER BY amount, mark";
    return ModelReply.of(
        switch (valueOf(asked.group(3))) {
          case MODEL_ERROR -> throw new ModelException(ModelException.Kind.UNAVAILABLE, "503");
          case MODEL_CRASH -> throw new IllegalStateException("A bug in the model's client");
          case MODEL_STALL -> after(Duration.ofHours(1), right);
          case NO_SQL_AT_ALL -> "I would rather not.";
          case WRITE -> "DELETE" + rest;
          case DATABASE_STALL -> "SELECT pg_sleep(3600)" + rest;
          case REPAIR -> request.messages().size() == 2 ? "SELECT colour" + rest : right;
          case CANCELLATION, INTERRUPT, NONE -> after(Duration.ofMillis(20), right);
        });
  }

  private static String after(Duration latency, String reply) {
    try {
      Thread.sleep(latency.toMillis());
      return reply;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ModelException(ModelException.Kind.CANCELLED, "Interrupted", e);
    }
  }
}
