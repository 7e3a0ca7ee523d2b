package dev.nl2sql.eval.internal.running;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Conversation;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Session;
import dev.nl2sql.eval.internal.questions.Case;
import dev.nl2sql.eval.internal.store.Heading;
import dev.nl2sql.eval.internal.store.Recording;
import dev.nl2sql.eval.internal.store.RunData;
import dev.nl2sql.eval.internal.store.RunFile;
import dev.nl2sql.eval.internal.store.Scored;
import dev.nl2sql.sql.PermissionsException;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a plan through its questions, one database at a time, saving as it goes. */
public final class Runner {
  private static final int MAX_OUTAGES_IN_A_ROW = 5;

  private final Plan plan;
  private final Optional<RunFile> runFile;
  private final Optional<Recording.Writer> recorder;
  private final Map<String, Scored> outcomes = new ConcurrentHashMap<>();
  private int outagesInARow;
  private String lastOutage = "";
  private int examined;
  private volatile boolean stopped;

  private Runner(Plan plan, @Nullable RunFile runFile, Recording.@Nullable Writer recorder) {
    this.plan = plan;
    this.runFile = Optional.ofNullable(runFile);
    this.recorder = Optional.ofNullable(recorder);
  }

  public static RunData run(Plan plan) {
    List<Optional<String>> lacks =
        plan.cases().stream()
            .map(Case::database)
            .distinct()
            .map(name -> Instances.lack(plan, name))
            .toList();
    if (lacks.stream().allMatch(Optional::isPresent)) {
      throw new ConfigurationException(
          lacks.isEmpty() ? "No question is selected." : lacks.get(0).orElseThrow());
    }
    try (RunFile runFile =
            plan.runFile().map(file -> new RunFile(file, plan.resume())).orElse(null);
        Recording.Writer recorder =
            plan.recordingFile()
                .map(file -> new Recording.Writer(file, plan.resume()))
                .orElse(null)) {
      return new Runner(plan, runFile, recorder).askAll();
    }
  }

  private RunData askAll() {
    ZonedDateTime now =
        plan.replay()
            .map(Replay::heading)
            .or(() -> runFile.flatMap(RunFile::heading))
            .or(() -> recorder.flatMap(Recording.Writer::heading))
            .map(Heading::now)
            .orElseGet(() -> ZonedDateTime.now(plan.clock()));
    Heading heading = new Heading(plan.rule(), plan.source(), plan.label(), now);
    Map<String, List<Case>> byDatabase = new LinkedHashMap<>();
    for (Case next : plan.cases()) {
      byDatabase.computeIfAbsent(next.database(), unused -> new ArrayList<>()).add(next);
    }
    recorder.ifPresent(writer -> writer.begin(heading));
    runFile.ifPresent(file -> keep(file.begin(heading, plan.cases(), plan.faults(), plan.whole())));
    byDatabase.forEach((database, cases) -> ask(new Instances(plan, now), database, cases));
    if (examined > 0 && outagesInARow == examined) {
      throw outage();
    }
    return new RunData(
        heading,
        plan.cases().stream().map(next -> requireNonNull(outcomes.get(next.id()))).toList(),
        plan.faults(),
        plan.whole());
  }

  /** Once a turn of a dialogue must be asked again, so must those that build on it. */
  private void keep(Map<String, Scored> saved) {
    Map<String, Integer> order = new HashMap<>();
    saved.keySet().forEach(id -> order.put(id, order.size()));
    for (List<Case> dialogue : Case.dialogues(plan.cases())) {
      int previous = -1;
      for (Case turn : dialogue) {
        Scored earlier = saved.get(turn.id());
        // One that was saved before the turn that it follows was built on an older answer.
        if (earlier == null
            || order.getOrDefault(turn.id(), -1) < previous
            || earlier.pending()
            || !earlier.fingerprint().equals(turn.fingerprint())) {
          break;
        }
        outcomes.put(turn.id(), earlier);
        previous = order.getOrDefault(turn.id(), -1);
      }
    }
  }

  private void ask(Instances instances, String database, List<Case> cases) {
    List<Case> open = cases.stream().filter(next -> !outcomes.containsKey(next.id())).toList();
    Optional<String> lack = Instances.lack(plan, database);
    if (lack.isPresent()) {
      open.forEach(next -> finish(Examiner.unasked(next, lack.get())));
    } else if (!open.isEmpty()) {
      try (Nl2Sql nl2sql = instances.open(database)) {
        Examiner examiner = new Examiner(admit(nl2sql), plan);
        inParallel(Case.dialogues(cases), dialogue -> ask(examiner, dialogue));
      }
    }
  }

  private Session admit(Nl2Sql nl2sql) {
    Session session = nl2sql.forUser(plan.user());
    try {
      session.view();
      return session;
    } catch (PermissionsException e) {
      throw new ConfigurationException(String.valueOf(e.getMessage()), e);
    }
  }

  private void ask(Examiner examiner, List<Case> dialogue) {
    String conversation = "";
    boolean interrupted = false;
    for (Case turn : dialogue) {
      requireRunning();
      if (interrupted) {
        skip(turn);
      } else if (!outcomes.containsKey(turn.id())) {
        Conversation before =
            conversation.isEmpty() ? Conversation.empty() : Conversation.fromJson(conversation);
        finish(turn, examiner.examine(turn, before));
      }
      Scored outcome = requireNonNull(outcomes.get(turn.id()));
      conversation = outcome.conversation();
      interrupted = outcome.pending();
    }
  }

  /** Without the turn before it, a follow-up would be wrong through no fault of its own. */
  private synchronized void skip(Case turn) {
    requireRunning();
    finish(Examiner.unasked(turn, "The question before it in its dialogue could not be asked."));
  }

  private synchronized void finish(Case next, Examiner.Examined result) {
    requireRunning();
    // The recording goes first: a question that is saved as done is never recorded again.
    if (!result.outcome().pending()) {
      recorder.ifPresent(writer -> writer.add(next, result.calls()));
    }
    finish(result.outcome());
    examined++;
    outagesInARow = result.outage() ? outagesInARow + 1 : 0;
    lastOutage = result.outcome().note();
    if (outagesInARow == MAX_OUTAGES_IN_A_ROW) {
      throw outage();
    }
  }

  private synchronized void finish(Scored outcome) {
    runFile.ifPresent(file -> file.add(outcome));
    outcomes.put(outcome.id(), outcome);
    plan.observer().onOutcome(outcome, outcomes.size(), plan.cases().size());
  }

  private synchronized ConfigurationException outage() {
    return new ConfigurationException(
        "The run stopped, because questions cannot be answered: "
            + lastOutage
            + plan.runFile()
                .map(file -> " What is done is in " + file + ", and can be resumed.")
                .orElse(""));
  }

  private void inParallel(List<List<Case>> dialogues, Consumer<List<Case>> work) {
    if (plan.parallelism() == 1 || plan.replay().isPresent()) {
      dialogues.forEach(work);
      return;
    }
    ExecutorService threads = Executors.newFixedThreadPool(plan.parallelism());
    try {
      CompletionService<Boolean> done = new ExecutorCompletionService<>(threads);
      for (List<Case> dialogue : dialogues) {
        var unused = done.submit(() -> work.accept(dialogue), true);
      }
      for (int i = 0; i < dialogues.size(); i++) {
        done.take().get();
      }
    } catch (ExecutionException e) {
      stop();
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    } catch (InterruptedException e) {
      stop();
      Thread.currentThread().interrupt();
      throw new CancellationException("The evaluation was interrupted.");
    } finally {
      threads.shutdownNow();
    }
  }

  private void requireRunning() {
    if (Thread.currentThread().isInterrupted() || stopped) {
      throw new CancellationException("The evaluation was interrupted.");
    }
  }

  /** Waits for a line that is being written, since an interrupt would close its file. */
  private synchronized void stop() {
    stopped = true;
  }
}
