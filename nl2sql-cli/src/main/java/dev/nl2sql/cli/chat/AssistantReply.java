package dev.nl2sql.cli.chat;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.Source;
import dev.nl2sql.cli.answer.AnswerReply;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Reply;
import dev.nl2sql.cli.text.Printable;
import dev.nl2sql.internal.text.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the assistant said to one message of a chat. */
record AssistantReply(dev.nl2sql.assistant.Reply reply) implements Reply {
  private static final Wording SOURCES = new Wording("Sources: ", "来源：");
  private static final Wording NEXT = new Wording("Ask next:", "可以接着问：");
  private static final Wording STEPS =
      new Wording("(%s steps; /steps shows them)", "（共 %s 步，输入 /steps 查看）");

  /** A message that never reached the assistant fails as a query does. */
  static AssistantReply failed(Problem problem) {
    return new AssistantReply(
        dev.nl2sql.assistant.Reply.builder(Route.QUERY, dev.nl2sql.assistant.Reply.Status.FAILED)
            .answer(Answer.builder(Answer.Status.FAILED).problem(problem).build())
            .problem(problem)
            .text(problem.message())
            .build());
  }

  @Override
  public String json() {
    return reply.toJson();
  }

  @Override
  public Optional<Problem> problem() {
    return reply.problem();
  }

  @Override
  public boolean succeeded() {
    return reply.status() == dev.nl2sql.assistant.Reply.Status.ANSWERED;
  }

  /** The answer, if a query is all that the message led to. */
  Optional<Answer> query() {
    return reply.answer().filter(answer -> reply.route() == Route.QUERY);
  }

  @Override
  public void explain(Format format, Console console) {
    if (query().isPresent()) {
      new AnswerReply(query().get(), true, reply.usage()).explain(format, console);
      if (succeeded() && query().get().reasons().generator().isEmpty()) {
        // No SQL was written, as for "as a pie chart", so the answer does not say it all.
        console.tell(Printable.line(reply.text()));
      }
      return;
    }
    List<String> text = new ArrayList<>(reply.text().lines().toList());
    reply.links().stream()
        .filter(link -> !reply.text().contains(link.url()))
        .forEachOrdered(link -> text.add("  " + link.title() + ": " + link.url()));
    // The text is the result, but it would spoil a file of rows.
    if (succeeded() && format == Format.TABLE) {
      text.forEach(line -> console.out().println(Printable.line(line)));
    } else {
      text.forEach(line -> console.tell(Printable.line(line)));
    }
    reply.answer().flatMap(Answer::result).ifPresent(result -> format.writeRows(result, console));
    notes().forEach(note -> console.tell(Printable.line(note)));
    console.out().flush();
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    reply
        .clarification()
        .ifPresent(
            asked ->
                AnswerReply.question(asked).stream()
                    .filter(line -> !reply.text().contains(line))
                    .flatMap(String::lines)
                    .forEachOrdered(notes::add));
    reply
        .problem()
        .map(Problem::detail)
        .filter(detail -> !reply.text().contains(detail))
        .ifPresent(detail -> detail.lines().forEachOrdered(notes::add));
    reply.warnings().forEach(warning -> notes.add("Warning: " + warning.message()));
    if (!reply.sources().isEmpty()) {
      notes.add(
          SOURCES.in(reply.language())
              + reply.sources().stream().map(Source::name).distinct().collect(joining("; ")));
    }
    if (reply.steps().size() > 1) {
      notes.add(STEPS.with(reply.steps().size()).in(reply.language()));
    }
    return notes;
  }

  /** Lists what might be asked next. */
  void suggest(Console console) {
    if (!reply.suggestions().isEmpty()) {
      console.tell("\n" + NEXT.in(reply.language()));
      reply.suggestions().forEach(next -> console.tell("  " + Printable.line(next)));
    }
  }

  /** Each step with what it was given, what it found and its SQL. */
  String steps() {
    List<String> lines = new ArrayList<>();
    describe(reply.steps(), "", lines);
    return lines.isEmpty() ? "The last reply had no steps." : String.join("\n", lines);
  }

  private static void describe(List<ReplyStep> steps, String indent, List<String> lines) {
    for (int i = 0; i < steps.size(); i++) {
      ReplyStep step = steps.get(i);
      lines.add(
          indent
              + (i + 1)
              + ". "
              + step.name()
              + (step.arguments().isEmpty() ? "" : " " + step.arguments()));
      Stream.of(
              step.summary(), step.problem().map(Problem::detail).orElse(""), step.sql().orElse(""))
          .flatMap(String::lines)
          .forEachOrdered(line -> lines.add(indent + "   " + line));
      describe(step.children(), indent + "   ", lines);
    }
  }
}
