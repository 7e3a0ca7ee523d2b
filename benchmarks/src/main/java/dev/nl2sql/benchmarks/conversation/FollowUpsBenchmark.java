package dev.nl2sql.benchmarks.conversation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Dialogue;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.benchmarks.accuracy.Meter;
import dev.nl2sql.benchmarks.data.DirectSql;
import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.benchmarks.data.QuestionSet.Entry;
import dev.nl2sql.eval.ScoringRule;
import dev.nl2sql.model.LanguageModel;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Execution accuracy of a real model on a seeded sample of SParC's conversations, through the
 * assistant. Each message follows the assistant's own replies, right or wrong.
 *
 * <p>Arguments: the data folder; {@code --size N} conversations (20); {@code --effort} (fast);
 * {@code --parallel N} databases at once; {@code --out FOLDER}; {@code --report} to ask nothing
 * more. {@code NL2SQL_MODEL} and {@code OPENAI_BASE_URL} name the model.
 */
public final class FollowUpsBenchmark {
  private static final long SEED = 1;

  /** What became of a turn; {@code dialogue} lets a run that was stopped go on after it. */
  record Outcome(
      String id,
      String db,
      int turn,
      String question,
      boolean right,
      String route,
      String status,
      String gold,
      String sql,
      double seconds,
      List<Meter.Call> calls,
      String dialogue) {}

  private final QuestionSet set;
  private final Run run;
  private final Effort effort;
  private final String name;

  private FollowUpsBenchmark(QuestionSet set, Run run) {
    this.set = set;
    this.run = run;
    this.effort = Effort.valueOf(run.option("--effort", "fast").toUpperCase(Locale.ROOT));
    this.name = "follow-ups-" + effort.name().toLowerCase(Locale.ROOT);
  }

  /** Asks what has not been asked yet, then prints the report. */
  public static void main(String[] args) throws Exception {
    QuestionSet sparc = QuestionSet.in(args, "sparc-dev");
    Run run = new Run(args, "--size", "--effort");
    FollowUpsBenchmark benchmark = new FollowUpsBenchmark(QuestionSet.in(args, "spider-dev"), run);
    List<List<Entry>> sample =
        benchmark.draw(sparc.questions(), Integer.parseInt(run.option("--size", "20")));
    benchmark.ask(sample);
    benchmark.report(sample);
  }

  /** Draws conversations whose gold queries all run. A smaller sample is the start of a larger. */
  private List<List<Entry>> draw(List<Entry> turns, int size) throws SQLException {
    List<List<Entry>> all =
        new ArrayList<>(
            turns.stream()
                .collect(groupingBy(turn -> turn.text("dialog"), LinkedHashMap::new, toList()))
                .values());
    Collections.shuffle(all, new Random(SEED));
    List<List<Entry>> sample = new ArrayList<>();
    for (List<Entry> conversation : all) {
      if (sample.size() < size && canBeScored(conversation)) {
        sample.add(conversation);
      }
    }
    if (size < 1 || sample.size() < size) {
      throw new IllegalArgumentException(
          "--size must be positive, and at most the number of conversations that can be scored");
    }
    return sample;
  }

  private boolean canBeScored(List<Entry> conversation) throws SQLException {
    for (Entry turn : conversation) {
      Optional<Path> file = set.file(turn.db());
      if (file.isEmpty() || DirectSql.rows(file.get(), turn.goldSql()).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** Prompts that begin alike follow one another, which lets the server reuse its work on them. */
  private void ask(List<List<Entry>> sample) throws Exception {
    Map<String, Outcome> done = run.saved(name, Outcome.class);
    List<Run.Task> tasks = new ArrayList<>();
    sample.stream()
        .filter(
            conversation -> !conversation.stream().allMatch(turn -> done.containsKey(turn.id())))
        .collect(groupingBy(conversation -> conversation.get(0).db(), TreeMap::new, toList()))
        .forEach(
            (db, conversations) ->
                tasks.add(model -> askAll(set.file(db).orElseThrow(), model, conversations, done)));
    run.perform(tasks);
  }

  private void askAll(
      Path database,
      LanguageModel model,
      List<List<Entry>> conversations,
      Map<String, Outcome> done)
      throws IOException, SQLException {
    Meter meter = new Meter(model);
    try (Nl2Sql nl2sql =
        Nl2Sql.builder()
            .jdbcUrl("jdbc:sqlite:" + database)
            .model(meter)
            .effort(effort)
            .budget(Run.PATIENT)
            .maxClarifications(0)
            .clock(Run.CLOCK)
            .build()) {
      Assistant assistant = Assistant.builder(nl2sql).build();
      for (List<Entry> conversation : conversations) {
        Dialogue dialogue = Dialogue.empty();
        for (Entry turn : conversation) {
          Outcome outcome = done.get(turn.id());
          if (outcome == null) {
            outcome = askOne(assistant, meter, database, turn, dialogue);
            run.save(name, outcome);
            System.err.printf(
                "%s #%s: %s, %s, %d calls, %.0f s%n",
                turn.db(),
                turn.id(),
                outcome.route(),
                outcome.right() ? "right" : "wrong",
                outcome.calls().size(),
                outcome.seconds());
          }
          dialogue = Dialogue.fromJson(outcome.dialogue());
        }
      }
    }
  }

  private static Outcome askOne(
      Assistant assistant, Meter meter, Path database, Entry turn, Dialogue before)
      throws SQLException {
    long start = System.nanoTime();
    Reply reply = assistant.reply(turn.question(), before);
    double seconds = (System.nanoTime() - start) / 1e9;
    String sql =
        reply
            .answer()
            .filter(answer -> answer.status() == Answer.Status.ANSWERED)
            .flatMap(Answer::sql)
            .orElse("");
    var gold = DirectSql.rows(database, turn.goldSql()).orElseThrow();
    boolean right =
        !sql.isBlank()
            && DirectSql.rows(database, sql)
                .filter(rows -> ScoringRule.SPIDER.matches(turn.goldSql(), gold, rows))
                .isPresent();
    return new Outcome(
        turn.id(),
        turn.db(),
        turn.fields().path("turn").asInt(),
        turn.question(),
        right,
        reply.route().name(),
        reply.status().name(),
        turn.goldSql(),
        sql,
        seconds,
        meter.take(),
        reply.dialogue().toJson());
  }

  private void report(List<List<Entry>> sample) throws IOException {
    Map<String, Outcome> saved = run.saved(name, Outcome.class);
    List<Outcome> turns = new ArrayList<>();
    List<Outcome> afterRight = new ArrayList<>();
    List<List<Outcome>> whole = new ArrayList<>();
    for (List<Entry> conversation : sample) {
      List<Outcome> asked =
          conversation.stream().flatMap(turn -> Stream.ofNullable(saved.get(turn.id()))).toList();
      turns.addAll(asked);
      IntStream.range(1, asked.size())
          .filter(i -> asked.get(i - 1).right())
          .forEach(i -> afterRight.add(asked.get(i)));
      if (asked.size() == conversation.size()) {
        whole.add(asked);
      }
    }
    System.out.printf(
        "%s at %s on %d of %d turns of %d SParC conversations, saved in %s%n",
        run.modelName(),
        effort,
        turns.size(),
        sample.stream().mapToInt(List::size).sum(),
        sample.size(),
        run.file(name));
    line(
        "First turns",
        Run.share(turns.stream().filter(turn -> turn.turn() == 0).toList(), Outcome::right));
    line(
        "Follow-ups",
        Run.share(turns.stream().filter(turn -> turn.turn() > 0).toList(), Outcome::right));
    line("  after a right turn", Run.share(afterRight, Outcome::right));
    line("All turns", Run.share(turns, Outcome::right));
    line("Whole conversations", Run.share(whole, asked -> asked.stream().allMatch(Outcome::right)));
    line(
        "Routed by the model",
        Run.share(
            turns,
            turn -> turn.calls().stream().anyMatch(call -> call.purpose().equals("routing"))));
    line(
        "Misrouted or asked back",
        Run.share(
            turns,
            turn ->
                !turn.route().equals(Route.QUERY.name())
                    || turn.status().equals(Reply.Status.NEEDS_CLARIFICATION.name())));
    System.out.printf(
        "A turn: %.2f calls, %.0f s%n",
        turns.stream().mapToInt(turn -> turn.calls().size()).average().orElse(0),
        turns.stream().mapToDouble(Outcome::seconds).average().orElse(0));
  }

  private static void line(String title, String figure) {
    System.out.printf("%-26s %s%n", title, figure);
  }
}
