package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Attempt;
import dev.nl2sql.Conversation;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Stage;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.internal.evidence.EvidenceGatherer;
import dev.nl2sql.internal.evidence.Findings;
import dev.nl2sql.internal.prompt.SchemaText;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.sql.Table;
import dev.nl2sql.stage.Evidence;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.validation.VerificationRequest;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a stage is given to write its prompt from, made smaller whenever a model cannot read that
 * much. It is used by one thread at a time.
 */
final class PromptFit {
  private static final int MAX_SHRINKS = 4;
  private static final int SMALLEST_SCHEMA = 100;
  private static final int TOKENS_PER_VALUE = 4;

  private final Call call;
  private final Intent intent;
  private EvidenceGatherer gatherer;
  private Inquiry inquiry;
  private Findings findings;
  private int shrinks;

  PromptFit(
      Call call, EvidenceGatherer gatherer, Inquiry inquiry, Intent intent, Findings findings) {
    this.call = call;
    this.gatherer = gatherer;
    this.inquiry = inquiry;
    this.intent = intent;
    this.findings = findings;
  }

  Inquiry inquiry() {
    return inquiry;
  }

  Findings findings() {
    return findings;
  }

  /** Repeats {@code stage}, which reads this object, for as long as shrinking may help it. */
  <T> T shrinking(int attempt, Supplier<T> stage) {
    while (true) {
      try {
        return stage.get();
      } catch (ModelException e) {
        if (e.kind() != ModelException.Kind.CONTEXT_OVERFLOW
            || shrinks++ >= MAX_SHRINKS
            || !call.stage(Stage.RETRIEVAL, attempt, this::shrink)) {
          throw e;
        }
        call.gateway().warn(shortened());
      }
    }
  }

  /** Retrieves again after a failed attempt, within what is known to fit. */
  void lookAgain(List<Attempt> failed) {
    findings =
        call.stage(
            Stage.RETRIEVAL,
            failed.size() + 1,
            () -> gatherer.gatherAgain(inquiry, intent, findings, failed.get(failed.size() - 1)));
  }

  /** The least with which a result can be judged: the tables that its query reads. */
  static VerificationRequest narrowed(VerificationRequest request) {
    List<Table> read =
        request.evidence().tables().stream()
            .filter(table -> request.query().tables().contains(table.name()))
            .toList();
    return VerificationRequest.of(
        withRecentTurns(request.inquiry(), 0),
        request.intent(),
        Evidence.ofSelection(read).withKnowledge(request.evidence().knowledge()),
        request.query(),
        request.result());
  }

  static Problem shortened() {
    return Problem.of(
        ProblemCode.PROMPT_SHORTENED,
        "A prompt was too long for the model, so less of the schema, values, knowledge and history"
            + " was sent; raise the model's context size, or lower schemaTokenBudget.");
  }

  /** Halves the room until less is sent. Retrieval chooses anew, so that the best parts stay. */
  private boolean shrink() {
    int before = tokens();
    for (int room = Math.min(before, gatherer.tokenBudget()) / 2;
        room >= SMALLEST_SCHEMA;
        room /= 2) {
      gatherer = gatherer.within(room);
      findings = gatherer.gather(inquiry, intent);
      inquiry = withRecentTurns(inquiry, room / 3);
      if (tokens() < before) {
        return true;
      }
    }
    return false;
  }

  private int tokens() {
    Evidence evidence = findings.evidence();
    return Texts.tokens(new SchemaText(inquiry.view()).ddl(evidence.tables()))
        + evidence.knowledge().stream().mapToInt(hit -> Texts.tokens(hit.item().text())).sum()
        + evidence.values().stream()
            .mapToInt(value -> TOKENS_PER_VALUE + Texts.tokens(value.value()))
            .sum()
        + inquiry.question().conversation().turns().stream().mapToInt(PromptFit::tokens).sum();
  }

  /** The last turn always stays, because a follow-up means nothing without it. */
  private static Inquiry withRecentTurns(Inquiry inquiry, int room) {
    List<Conversation.Turn> turns = inquiry.question().conversation().turns();
    int first = turns.size();
    for (int left = room; first > 0; first--) {
      left -= tokens(turns.get(first - 1));
      if (left < 0 && first < turns.size()) {
        break;
      }
    }
    Conversation recent = Conversation.empty();
    for (Conversation.Turn turn : turns.subList(first, turns.size())) {
      recent = recent.plus(turn);
    }
    return inquiry.withQuestion(inquiry.question().after(recent));
  }

  private static int tokens(Conversation.Turn turn) {
    return Texts.tokens(turn.question() + turn.sql().orElse(""));
  }
}
