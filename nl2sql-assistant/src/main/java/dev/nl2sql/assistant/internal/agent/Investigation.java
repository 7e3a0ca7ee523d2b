package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Clarification;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.User;
import dev.nl2sql.assistant.Approval;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The agent's work on one message: from a question or a pause, to a conclusion or the next pause.
 */
final class Investigation {
  private static final int CONVERSATION_TOKENS = 400;
  private static final int BACKGROUND_FACTS = 2;
  private static final int MAX_ANSWER = 2_000;

  private final Desk desk;
  private final Request request;
  private final Progress progress;
  private final Map<String, Action> actions;
  private final Seals seals;
  private final String planning;
  private final String skills;
  private final Calls calls;
  private final List<String> answers = new ArrayList<>();
  private int earlierEffects;
  private String goal;
  private List<String> plan = List.of();

  Investigation(
      Desk desk,
      Progress progress,
      Map<String, Action> actions,
      Seals seals,
      String planning,
      String skills) {
    this.desk = desk;
    this.request = desk.request();
    this.progress = progress;
    this.actions = actions;
    this.seals = seals;
    this.planning = planning;
    this.skills = skills;
    this.calls = new Calls(desk, progress, false);
    this.goal = request.text();
  }

  Reply begin() {
    return reply(() -> work(true));
  }

  Reply resume(PausedState state) {
    goal = state.goal();
    plan = state.plan();
    answers.addAll(state.answers());
    progress.effects.addAll(state.effects());
    earlierEffects = progress.effects.size();
    String message = state.call().isPresent() ? request.text() : chosen(state.asked());
    if (Says.isQuit(message)) {
      return Reply.builder(Route.ANALYSIS, Reply.Status.ANSWERED)
          .text(desk.say(Says.STOPPED))
          .build();
    }
    request.understoodAs(goal);
    return reply(
        () -> {
          state.log().forEach(entry -> progress.reserve(entry.result()));
          for (PausedState.Entry entry : state.log()) {
            if (request.session().stopped().isEmpty()) {
              calls.replay(entry, Optional.ofNullable(actions.get(entry.tool())));
            }
          }
          if (request.session().stopped().isPresent()) {
            return new Ending.Stopped(request.session().stopped().get());
          }
          if (state.call().isPresent()) {
            return decide(state.call().get());
          }
          remember(
              "You asked "
                  + quoted(state.asked().question())
                  + ". The user said "
                  + quoted(message));
          return work(true);
        });
  }

  /** The message, or the option whose number it is. */
  private String chosen(Clarification asked) {
    String message = request.text().strip();
    int number = message.matches("[1-8]") ? Integer.parseInt(message) : 0;
    return number >= 1 && number <= asked.options().size()
        ? asked.options().get(number - 1)
        : message;
  }

  /** Makes the waiting call if this user approves just that call, for the first time. */
  private Ending decide(PausedState.Pending pending) {
    Action action = actions.get(pending.tool());
    if (action == null || !action.needsApproval()) {
      return work(true);
    }
    try {
      Arguments arguments = Arguments.of(pending.arguments(), action.tool().parameters());
      Seals.Verdict verdict =
          seals.redeem(
              pending.seal(), user(), action.name(), shown(arguments), request.now().toInstant());
      if (verdict == Seals.Verdict.USED || !Says.isYes(request.text())) {
        return skip(action, arguments, verdict == Seals.Verdict.USED);
      }
      if (verdict == Seals.Verdict.INVALID) {
        return new Ending.Proposed(action, arguments, true);
      }
      progress.spendStep();
      calls.make(action, arguments);
    } catch (Mistake mistake) {
      calls.failed(action.name(), pending.arguments(), mistake.problem());
      return work(true);
    }
    return work(false);
  }

  private Ending skip(Action action, Arguments arguments, boolean decidedBefore) {
    calls.forbid(action, arguments);
    calls.failed(
        action.name(),
        arguments.json(),
        Problem.of(
                ProblemCode.TOOL_FAILED, (decidedBefore ? Says.DECIDED : Says.DECLINED).english())
            .withMessage(desk.say(decidedBefore ? Says.DECIDED : Says.DECLINED)));
    if (!decidedBefore) {
      remember(
          "The user did not approve "
              + action.name()
              + (Says.isNo(request.text()) ? "." : ", and said " + quoted(request.text())));
    }
    return work(true);
  }

  private Ending work(boolean needsPlan) {
    String task = task();
    Planner planner = new Planner(desk, progress, calls, planning, task, plan, answers.size());
    Optional<Clarification> asked = needsPlan ? planner.revise() : Optional.empty();
    if (asked.isPresent()) {
      return new Ending.Asked(asked.get());
    }
    ToolChat chat =
        new ToolChat(
            request.session().model().orElseThrow(),
            actions.values().stream().map(Action::tool).toList(),
            "agent",
            Executor.instructions(skills),
            task + Briefing.section("Done so far", calls.log()) + "\n\n" + planner.describe());
    Ending ending =
        new Executor(desk, progress, calls, actions, chat, Optional.of(planner), 0).run();
    plan = planner.plan();
    return ending;
  }

  private String task() {
    desk.figures().learnQuestion(goal + "\n" + String.join("\n", answers));
    Finding background = Briefing.search(request, goal, BACKGROUND_FACTS);
    return Briefing.data(request, goal)
        + Briefing.section(
            "Knowledge", background.sources.isEmpty() ? List.of() : List.of(background.text))
        + Briefing.section("Instruction", List.of(request.question().instruction()))
        + Briefing.section("Earlier messages", List.of(request.transcript(CONVERSATION_TOKENS)))
        + Briefing.section("Question", Stream.concat(Stream.of(goal), answers.stream()).toList())
        + (Wording.isChinese(request.language()) ? "\nWrite to the user in Chinese." : "");
  }

  private Reply reply(Supplier<Ending> work) {
    Ending ending;
    try {
      ending = work.get();
    } catch (ModelException e) {
      ending = new Ending.Stopped(request.session().problemOf(e));
    }
    Reply.Builder reply;
    if (ending instanceof Ending.Concluded concluded) {
      reply =
          Reply.builder(Route.ANALYSIS, Reply.Status.ANSWERED)
              .text(desk.results().fill(concluded.text()));
    } else if (ending instanceof Ending.Asked asked) {
      reply = asking(asked.question());
    } else if (ending instanceof Ending.Proposed proposed) {
      reply = proposing(proposed);
    } else {
      reply = stopped(((Ending.Stopped) ending).problem());
    }
    return reply
        .steps(calls.steps())
        .charts(progress.charts)
        .sources(List.copyOf(progress.sources))
        .warnings(List.copyOf(progress.warnings))
        .build();
  }

  private Reply.Builder asking(Clarification question) {
    pause(question, Optional.empty());
    Results results = desk.results();
    return waiting(
        Clarification.of(
            results.fill(question.question()),
            question.options().stream().map(results::fill).toList()));
  }

  private Reply.Builder proposing(Ending.Proposed proposed) {
    Tool tool = proposed.action().tool();
    String shown = shown(proposed.arguments());
    String seal = seals.seal(user(), tool.name(), shown, request.now().toInstant());
    pause(
        Clarification.of("", List.of()),
        Optional.of(new PausedState.Pending(tool.name(), proposed.arguments().json(), seal)));
    String question =
        (proposed.again() ? desk.say(Says.NOT_VALID) : "")
            + desk.say(Says.MAY_I.with(tool.name(), shown));
    return waiting(
            Clarification.of(question, List.of(desk.say(Says.APPROVE), desk.say(Says.DECLINE))))
        .approval(Approval.of(tool.name(), tool.description(), shown));
  }

  /** Gives what was found, in the tools' own words, or fails if nothing was. */
  private Reply.Builder stopped(Problem problem) {
    String found = Findings.of(calls.steps());
    // Such a failure leaves the dialogue paused, so that the same answer can be sent again.
    boolean canRetry =
        request.pausedState().isPresent()
            && problem.code().equals(ProblemCode.MODEL_UNAVAILABLE)
            && progress.effects.size() == earlierEffects;
    if (found.isEmpty() || canRetry || problem.code().equals(ProblemCode.CANCELLED)) {
      return request.failed(Route.ANALYSIS, problem);
    }
    progress.warnings.add(
        Problem.of(ProblemCode.CUT_SHORT, problem.toString())
            .withMessage(request.worded(problem).message()));
    return Reply.builder(Route.ANALYSIS, Reply.Status.ANSWERED)
        .text(desk.say(Says.SO_FAR) + "\n" + found);
  }

  private void pause(Clarification question, Optional<PausedState.Pending> call) {
    request.pause(
        new PausedState(
                goal, plan, answers, progress.log, List.copyOf(progress.effects), question, call)
            .toJson());
  }

  private static Reply.Builder waiting(Clarification question) {
    return Reply.builder(Route.ANALYSIS, Reply.Status.NEEDS_CLARIFICATION)
        .text(question.question())
        .clarification(question);
  }

  /**
   * The arguments as the tool would get them, with no character that is invisible or turns text
   * round.
   */
  private String shown(Arguments arguments) {
    return Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]")
        .matcher(arguments.withTexts(desk.results()::fill).json())
        .replaceAll(
            found ->
                found.group().chars().mapToObj(c -> "\\\\u%04x".formatted(c)).collect(joining()));
  }

  private User user() {
    return request.session().view().user();
  }

  private void remember(String answer) {
    answers.add(Texts.clipWhole(answer, MAX_ANSWER));
  }

  private static String quoted(String text) {
    return Json.cell(Texts.clipWhole(text, MAX_ANSWER / 2)).toString();
  }
}
