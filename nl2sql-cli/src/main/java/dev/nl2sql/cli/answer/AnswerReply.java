package dev.nl2sql.cli.answer;

import dev.nl2sql.Answer;
import dev.nl2sql.Clarification;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Reasons;
import dev.nl2sql.Usage;
import dev.nl2sql.Vote;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.ExitStatus;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Reply;
import dev.nl2sql.cli.text.Counts;
import dev.nl2sql.cli.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * An answer, with its work shown.
 *
 * @param generated whether the SQL is news to the user, who did not write it
 * @param usage the answer's own cost, and that of whatever led to it
 */
public record AnswerReply(Answer answer, boolean generated, Usage usage) implements Reply {
  public AnswerReply(Answer answer, boolean generated) {
    this(answer, generated, answer.usage());
  }

  @Override
  public String json() {
    // The command line's word for SQL that passed the checks and was not run.
    return answer.status() == Answer.Status.GENERATED && !generated
        ? answer.toJson().replaceFirst("\"status\":\"generated\"", "\"status\":\"valid\"")
        : answer.toJson();
  }

  @Override
  public Optional<Problem> problem() {
    return answer.problem();
  }

  @Override
  public boolean succeeded() {
    return answer.status() == Answer.Status.ANSWERED || answer.status() == Answer.Status.GENERATED;
  }

  @Override
  public void explain(Format format, Console console) {
    if (generated || answer.draftSql().isPresent()) {
      answer
          .draftSql()
          .ifPresent(
              draft ->
                  console.tell("-- As written:\n" + draft.strip() + "\n-- For this database:"));
      answer.sql().ifPresent(sql -> console.tell(sql.strip() + "\n"));
    }
    answer.result().ifPresent(result -> format.writeRows(result, console));
    if (answer.status() == Answer.Status.GENERATED) {
      console.out().println("valid");
    }
    List<String> notes = new ArrayList<>();
    if (answer.result().isPresent()) {
      notes.add("");
      notes.addAll(generated ? reasons(answer.reasons()) : List.of());
    }
    answer.vote().ifPresent(vote -> notes.addAll(vote(vote)));
    answer.clarification().ifPresent(asked -> notes.addAll(question(asked)));
    notes.addAll(problems());
    notes.addAll(warnings());
    if (answer.result().isPresent() || (usage.modelCalls() > 0 && !isSetUpFault())) {
      notes.add(cost());
    }
    notes.forEach(note -> console.tell(Printable.line(note)));
  }

  private boolean isSetUpFault() {
    return ExitStatus.of(this) == ExitStatus.SET_UP;
  }

  private static List<String> reasons(Reasons reasons) {
    List<String> lines = new ArrayList<>();
    String about = reasons.explanation().isBlank() ? reasons.description() : reasons.explanation();
    if (!about.isBlank()) {
      lines.add(about.strip());
    }
    lines.addAll(reasons.caveats());
    if (!reasons.generator().isEmpty()) {
      lines.add("Written by: " + reasons.generator());
    }
    reasons
        .tables()
        .forEach(
            (table, why) -> lines.add("Table " + table.name() + (why.isBlank() ? "" : ": " + why)));
    if (!reasons.knowledge().isEmpty()) {
      lines.add("Knowledge: " + String.join("; ", reasons.knowledge()));
    }
    if (!reasons.checks().isEmpty()) {
      lines.add("Checked: " + String.join(", ", reasons.checks()));
    }
    return lines;
  }

  private static List<String> vote(Vote vote) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Vote: "
            + vote.count(Vote.Stance.AGREES)
            + " of "
            + vote.ballots().size()
            + " candidates agree.");
    vote.ballots().stream()
        .filter(ballot -> ballot.stance() == Vote.Stance.DISSENTS)
        .map(
            ballot ->
                "  Dissent ("
                    + ballot.voter()
                    + "): "
                    + (ballot.sql().isEmpty() ? "no query" : ballot.sql().replaceAll("\\s+", " ")))
        .forEachOrdered(lines::add);
    return lines;
  }

  public static List<String> question(Clarification asked) {
    List<String> lines = new ArrayList<>(List.of(asked.question()));
    for (int i = 0; i < asked.options().size(); i++) {
      lines.add("  " + (i + 1) + ". " + asked.options().get(i));
    }
    return lines;
  }

  /** The problem that ended the question, then whatever else was wrong with the last SQL. */
  private List<String> problems() {
    List<String> details = new ArrayList<>();
    answer.problem().ifPresent(problem -> details.add(problem.detail()));
    if (!details.isEmpty() && !isSetUpFault()) {
      // After a vote, the very last attempt may be another candidate's.
      answer.attempts().stream()
          .filter(
              attempt ->
                  attempt.problems().stream().anyMatch(p -> p.detail().equals(details.get(0))))
          .reduce((earlier, later) -> later)
          .stream()
          .flatMap(attempt -> attempt.problems().stream())
          .map(Problem::detail)
          .filter(detail -> !details.get(0).contains(detail))
          .forEachOrdered(details::add);
    }
    return details.stream().flatMap(String::lines).toList();
  }

  private List<String> warnings() {
    List<String> lines = new ArrayList<>();
    answer.warnings().stream()
        .filter(warning -> !warning.code().equals(ProblemCode.TRUNCATED))
        .forEachOrdered(
            w ->
                lines.add(
                    "Warning: "
                        + w.message()
                        + (w.detail().equals(w.message()) ? "" : " " + w.detail())));
    if (answer.result().filter(QueryResult::isTruncated).isPresent()) {
      lines.add("Warning: The result is truncated. Raise --max-rows or narrow the query.");
    }
    return lines;
  }

  private String cost() {
    List<String> parts = new ArrayList<>();
    answer.result().ifPresent(result -> parts.add(Counts.of(result.rows().size(), "row")));
    if (answer.attempts().size() > 1) {
      parts.add(Counts.of(answer.attempts().size(), "attempt"));
    }
    if (usage.modelCalls() > 0) {
      parts.add(Counts.of(usage.modelCalls(), "model call"));
      parts.add(Counts.of(usage.inputTokens(), "token") + " in");
      parts.add(String.format(Locale.ROOT, "%,d out", usage.outputTokens()));
    }
    parts.add(String.format(Locale.ROOT, "%.2f s", answer.duration().toMillis() / 1000.0));
    return "(" + String.join(", ", parts) + ")";
  }
}
