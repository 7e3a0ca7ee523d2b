package dev.nl2sql.benchmarks.load;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Answer;
import dev.nl2sql.Event;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/** The askers of one run on one instance, and the judging of every call that they make. */
final class Soak {
  static final Duration DEADLINE = Duration.ofSeconds(15);

  /** A thread that is woken at its deadline must still get a core, among two hundred others. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  /** What may befall any question while the system is overloaded. */
  private static final Set<ProblemCode> OF_OVERLOAD =
      Set.of(ProblemCode.DATABASE_BUSY, ProblemCode.QUERY_TIMEOUT, ProblemCode.DEADLINE_EXCEEDED);

  final Queue<String> faults = new ConcurrentLinkedQueue<>();
  final Map<String, Integer> outcomes = new ConcurrentSkipListMap<>();
  final AtomicInteger finished = new AtomicInteger();
  final LongAccumulator longest = new LongAccumulator(Math::max, 0);
  final LongAdder fromCache = new LongAdder();
  final LongAdder rows = new LongAdder();
  final LongAdder marksInPrompts = new LongAdder();

  /** Set while the database restarts, and until the pool has had time to replace what it held. */
  volatile long outageEnds = System.nanoTime();

  private final Nl2Sql nl2sql;
  private final ScheduledExecutorService saboteur = Executors.newSingleThreadScheduledExecutor();

  Soak(Nl2Sql nl2sql) {
    this.nl2sql = nl2sql;
  }

  /** Starts every asker, with {@code each} questions to ask one after another. */
  List<Thread> start(int each) {
    List<Thread> threads = new ArrayList<>();
    for (int number = 0; number < Asker.COUNT; number++) {
      Asker asker = new Asker(number);
      Thread thread = new Thread(() -> askAll(asker, each), "asker-" + number);
      thread.setDaemon(true);
      thread.setUncaughtExceptionHandler((unused, thrown) -> faults.add(asker + " got " + thrown));
      thread.start();
      threads.add(thread);
    }
    return threads;
  }

  void await(List<Thread> askers) throws InterruptedException {
    for (Thread asker : askers) {
      for (int seen = -1; asker.isAlive(); asker.join(2 * DEADLINE.toMillis())) {
        if (seen == finished.get()) {
          throw new IllegalStateException("Stuck at " + List.of(asker.getStackTrace()));
        }
        seen = finished.get();
      }
    }
    saboteur.shutdownNow();
    saboteur.awaitTermination(1, TimeUnit.MINUTES);
  }

  int count(Mishap mishap, String outcome) {
    return outcomes.getOrDefault(label(mishap, outcome), 0);
  }

  private void askAll(Asker asker, int each) {
    Random random = new Random(31L * asker.number() + each);
    Session session = nl2sql.forUser(asker.user());
    for (int i = 0; i < each; i++) {
      Mishap mishap = Mishap.draw(random);
      int least = random.nextInt(Asker.ROWS_EACH);
      CompletableFuture<Answer> ended = new CompletableFuture<>();
      Question question =
          Question.of(mishap.question(asker, least))
              .withListener(event -> watch(asker, event, ended));
      long start = System.nanoTime();
      Answer answer =
          switch (mishap) {
            case CANCELLATION ->
                cancelled(session.askAsync(question), ended, random.nextInt(1_000));
            case INTERRUPT -> interrupted(session, question, random.nextInt(1_000));
            default ->
                random.nextInt(10) == 0 ? session.askAsync(question).join() : session.ask(question);
          };
      judge(asker, mishap, least, answer, start);
      finished.incrementAndGet();
    }
  }

  /** The future gives up at once, so it is the last event that shows the work to have ended. */
  private Answer cancelled(
      CompletableFuture<Answer> future, CompletableFuture<Answer> ended, int afterMillis) {
    var unused = saboteur.schedule(() -> future.cancel(true), afterMillis, TimeUnit.MILLISECONDS);
    return ended.join();
  }

  private Answer interrupted(Session session, Question question, int afterMillis) {
    AtomicReference<Optional<Thread>> target =
        new AtomicReference<>(Optional.of(Thread.currentThread()));
    Runnable interrupt =
        () -> {
          synchronized (target) {
            requireNonNull(target.get()).ifPresent(Thread::interrupt);
          }
        };
    var unused = saboteur.schedule(interrupt, afterMillis, TimeUnit.MILLISECONDS);
    Answer answer = session.ask(question);
    synchronized (target) {
      target.set(Optional.empty());
      Thread.interrupted();
    }
    return answer;
  }

  private void watch(Asker asker, Event event, CompletableFuture<Answer> ended) {
    if (event instanceof Event.ModelReplied call) {
      call.request()
          .messages()
          .forEach(message -> marksInPrompts.add(ownMarks(asker, message.text())));
    } else if (event instanceof Event.Finished last) {
      ended.complete(last.answer());
    }
  }

  private int ownMarks(Asker asker, String text) {
    Map<Boolean, List<String>> marks = asker.marksIn(text);
    requireNonNull(marks.get(false)).forEach(mark -> faults.add(asker + " was shown " + mark));
    return requireNonNull(marks.get(true)).size();
  }

  private void judge(Asker asker, Mishap mishap, int least, Answer answer, long start) {
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    longest.accumulate(took.toMillis());
    if (took.compareTo(DEADLINE.plus(GRACE)) > 0) {
      faults.add(mishap + " took " + took + ": " + answer);
    }
    if (Thread.interrupted()) {
      faults.add(mishap + " left its thread interrupted: " + answer);
    }
    ownMarks(asker, answer.toJson());
    Optional<ProblemCode> code = answer.problem().map(Problem::code);
    outcomes.merge(label(mishap, code.map(ProblemCode::name).orElse("right")), 1, Integer::sum);
    if (code.isPresent()) {
      boolean outage =
          code.get().equals(ProblemCode.DATABASE_UNAVAILABLE) && start - outageEnds < 0;
      if (!outage && !mishap.explains(code.get()) && !OF_OVERLOAD.contains(code.get())) {
        faults.add(mishap + " cannot explain " + answer);
      }
      return;
    }
    List<List<Object>> got =
        answer.result().orElseThrow().rows().stream()
            .map(
                row ->
                    List.<Object>of(
                        requireNonNull(row.get(0)),
                        ((Number) requireNonNull(row.get(1))).longValue()))
            .toList();
    if (!mishap.isSurvivable() || !got.equals(asker.rowsAbove(least))) {
      faults.add(asker + " got wrong rows after " + mishap + ": " + got);
    }
    rows.add(got.size());
    fromCache.add(answer.isFromCache() ? 1 : 0);
  }

  private static String label(Mishap mishap, String outcome) {
    return "%-15s %-21s".formatted(mishap.name().toLowerCase(Locale.ROOT), outcome);
  }
}
