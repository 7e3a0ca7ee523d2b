package dev.nl2sql.internal.prompt;

import dev.nl2sql.Attempt;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.generation.Prompt;
import dev.nl2sql.generation.Strategy;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.intent.IntentRequest;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.Message;
import dev.nl2sql.stage.Evidence;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.validation.VerificationRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Composes the messages of each model call, with the part that does not change first. */
public final class Prompts {
  private static final int REPAIRS_SHOWN = 2;
  private static final int PROBLEMS_SHOWN = 6;
  private static final int MAX_SQL = 8_000;
  private static final int MAX_DETAIL = 1_000;

  private final Templates templates;
  private final String server;
  private final List<String> rules;
  private final boolean showValues;
  private final boolean portable;

  /** Creates prompts for one database server, with the application's own rules for SQL. */
  public Prompts(
      Templates templates,
      String server,
      List<String> rules,
      boolean showValues,
      boolean portable) {
    this.templates = templates;
    this.server = server;
    this.rules = List.copyOf(rules);
    this.showValues = showValues;
    this.portable = portable;
  }

  /** Whether {@link #generation} asks for portable SQL rather than the engine's dialect. */
  public boolean askForPortableSql() {
    return portable;
  }

  /** The messages that ask what a question means. */
  public List<Message> intent(IntentRequest request) {
    PromptValues source = new PromptValues(request.inquiry(), request.evidence(), false);
    Map<String, Object> stable =
        source.stable(source.schema().outline(request.evidence().tables()), server, rules);
    Map<String, Object> values =
        source.withQuestion(stable, Intent.of(request.inquiry().question().text()));
    return List.of(
        Message.system(templates.render(Prompt.INTENT_SYSTEM, stable)),
        Message.user(templates.render(Prompt.INTENT_QUESTION, values)));
  }

  /** The messages that ask for SQL. Repairs are appended, which keeps the prefix cacheable. */
  public List<Message> generation(GenerationRequest request, Strategy strategy) {
    PromptValues source = new PromptValues(request.inquiry(), request.evidence(), portable);
    Map<String, Object> stable =
        source.stable(source.schema().ddl(request.evidence().tables()), server, rules);
    stable.put("shapes", source.shapes());
    Map<String, Object> values = source.withQuestion(stable, request.intent());
    values.put("context", templates.render(Prompt.CONTEXT, values));
    boolean first = request.inquiry().question().conversation().turns().isEmpty();
    List<Message> messages = new ArrayList<>();
    messages.add(Message.system(templates.render(Prompt.SYSTEM, stable)));
    String method =
        switch (strategy) {
          case DIRECT -> "";
          case PLAN_FIRST -> "\n\n" + templates.render(Prompt.PLAN_FIRST, values);
          case DECOMPOSED -> "\n\n" + templates.render(Prompt.DECOMPOSED, values);
        };
    String question = templates.render(first ? Prompt.QUESTION : Prompt.FOLLOW_UP, values) + method;
    List<Attempt> attempts = request.attempts();
    if (!attempts.isEmpty() && isRepeat(attempts.get(attempts.size() - 1))) {
      // A model that copies its failed query does better when it no longer sees it.
      messages.add(
          Message.user(
              question
                  + "\n\n"
                  + repair(request, attempts.get(attempts.size() - 1), values, true)));
      return messages;
    }
    messages.add(Message.user(question));
    for (Attempt attempt :
        attempts.subList(Math.max(0, attempts.size() - REPAIRS_SHOWN), attempts.size())) {
      String sql = sql(attempt);
      messages.add(Message.assistant(sql.isEmpty() ? "(no query)" : "```sql\n" + sql + "\n```"));
      messages.add(Message.user(repair(request, attempt, values, false)));
    }
    return messages;
  }

  private String repair(
      GenerationRequest request, Attempt attempt, Map<String, Object> values, boolean afresh) {
    values.put("sql", sql(attempt));
    values.put("afresh", afresh);
    values.put(
        "problems",
        attempt.problems().stream().limit(PROBLEMS_SHOWN).map(Prompts::problem).toList());
    values.put(
        "suggestion",
        Suggestion.of(attempt, request.inquiry().view(), request.evidence().tables(), portable)
            .orElse(""));
    return templates.render(Prompt.REPAIR, values);
  }

  private static String sql(Attempt attempt) {
    return Texts.clip(attempt.sql().orElse(""), MAX_SQL);
  }

  private static boolean isRepeat(Attempt attempt) {
    return attempt.problems().stream()
        .anyMatch(problem -> problem.code().equals(ProblemCode.REPEATED_SQL));
  }

  /** The messages that ask whether a result answers its question. */
  public List<Message> verification(VerificationRequest request) {
    PromptValues source = new PromptValues(request.inquiry(), request.evidence(), false);
    Map<String, Object> stable =
        source.stable(source.schema().ddl(request.evidence().tables()), server, rules);
    Map<String, Object> values = source.withQuestion(stable, request.intent());
    ResultPreview preview = new ResultPreview(request.result(), showValues);
    values.put("sql", Texts.clip(request.query().sql(), MAX_SQL));
    values.put("columns", preview.columns());
    values.put("rows", preview.rows());
    values.put("rowCount", String.valueOf(request.result().rows().size()));
    values.put("truncated", request.result().isTruncated());
    return List.of(
        Message.system(templates.render(Prompt.VERIFICATION_SYSTEM, stable)),
        Message.user(templates.render(Prompt.VERIFICATION_QUESTION, values)));
  }

  /** Whether any of the business's rules bears on a query. */
  public boolean hasRulesToReview(VerificationRequest request) {
    return !new PromptValues(request.inquiry(), request.evidence(), false)
        .businessRules(rules, request.query().tables())
        .isEmpty();
  }

  /** The messages that ask whether a query keeps the business's rules. */
  public List<Message> review(VerificationRequest request) {
    PromptValues source = new PromptValues(request.inquiry(), request.evidence(), false);
    Map<String, Object> stable =
        source.stable(source.schema().ddl(request.evidence().tables()), server, rules);
    Map<String, Object> values = source.withQuestion(stable, request.intent());
    values.put("sql", Texts.clip(request.query().sql(), MAX_SQL));
    values.put("businessRules", source.businessRules(rules, request.query().tables()));
    return List.of(
        Message.system(templates.render(Prompt.VERIFICATION_SYSTEM, stable)),
        Message.user(templates.render(Prompt.REVIEW, values)));
  }

  /** The messages with which the model chooses the evidence for a question. */
  public LinkingPrompts linking(Inquiry inquiry, Intent intent, Evidence found) {
    PromptValues source = new PromptValues(inquiry, found, false);
    Map<String, Object> stable =
        source.stable(source.schema().outline(found.tables()), server, rules);
    return new LinkingPrompts(templates, stable, source.withQuestion(stable, intent));
  }

  private static Map<String, String> problem(Problem problem) {
    return Map.of(
        "code", problem.code().name(),
        "detail", Texts.clipWhole(Texts.oneLine(problem.detail()), MAX_DETAIL),
        "advice", RepairAdvice.of(problem.code()));
  }
}
