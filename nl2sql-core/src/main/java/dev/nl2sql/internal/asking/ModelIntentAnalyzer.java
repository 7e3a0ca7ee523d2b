package dev.nl2sql.internal.asking;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.intent.IntentAnalyzer;
import dev.nl2sql.intent.IntentRequest;
import dev.nl2sql.internal.prompt.Prompts;
import dev.nl2sql.internal.reply.ReplyText;
import dev.nl2sql.internal.text.OpenWords;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.time.TimeWords;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.retrieval.KnowledgeHit;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Asks the model what a question means. An unusable reply costs a warning, never the answer. */
public final class ModelIntentAnalyzer implements IntentAnalyzer {
  private static final String REPLY =
      replySchema("\"timeWords\": TEXT, \"from\": TEXT, \"to\": TEXT, \"zone\": TEXT,");

  // Weak models fill in every field that they are offered.
  private static final String TIMELESS_REPLY = replySchema("");

  private final Prompts prompts;

  /** Creates an analyzer that sends these prompts. */
  public ModelIntentAnalyzer(Prompts prompts) {
    this.prompts = prompts;
  }

  @Override
  public Intent analyze(IntentRequest request) {
    ModelRequest call =
        ModelRequest.builder()
            .purpose("intent")
            .jsonSchema(TimeWords.occurIn(said(request)) ? REPLY : TIMELESS_REPLY)
            .messages(prompts.intent(request))
            .build();
    ModelReply reply = request.inquiry().model().orElseThrow().complete(call);
    return ReplyText.object(ReplyText.withoutThinking(reply.text()), "status")
        .flatMap(object -> read(object, request))
        .orElseGet(
            () ->
                Intent.builder(request.inquiry().question().text())
                    .warning(
                        Problem.of(
                            ProblemCode.INTENT_UNKNOWN,
                            "The model's analysis of the question could not be read."))
                    .build());
  }

  /** Servers keep this order, so a clear question's reply cannot run on into a reason. */
  private static String replySchema(String timeFields) {
    return """
        {"type": "object", "required": ["status"], "additionalProperties": false, "properties": {
          "status": {"enum": ["clear", "unclear", "unanswerable"]},
          "reason": TEXT, "ask": TEXT, "options": LIST,
          "question": TEXT, "metrics": LIST, "dimensions": LIST, "filters": LIST,
          TIME "searchTerms": LIST}}
        """
        .replace("TIME", timeFields)
        .replace("LIST", "{\"type\": \"array\", \"items\": TEXT}")
        .replace("TEXT", "{\"type\": \"string\"}");
  }

  private static Optional<Intent> read(JsonNode object, IntentRequest request) {
    return switch (ReplyText.line(object.path("status")).toLowerCase(Locale.ROOT)) {
      case "clear" -> Optional.of(clear(object, request));
      case "unclear" ->
          ReplyText.clarification(object, request.inquiry().question().text()).map(Intent::unclear);
      case "unanswerable" -> unanswerable(object, request);
      default -> Optional.empty();
    };
  }

  /** Having seen only some tables, the model cannot know: its search terms get a chance first. */
  private static Optional<Intent> unanswerable(JsonNode object, IntentRequest request) {
    if (!request.evidence().isWholeSchema()
        && !ReplyText.lines(object.path("searchTerms")).isEmpty()) {
      return Optional.of(clear(object, request));
    }
    return Optional.of(ReplyText.line(object.path("reason")))
        .filter(ReplyText::hasWords)
        .map(Intent::unanswerable);
  }

  private static Intent clear(JsonNode object, IntentRequest request) {
    String rewritten =
        object.path("question").isTextual()
            ? Texts.oneLine(object.path("question").textValue())
            : "";
    // A first question already stands alone, and rewording could only lose something.
    boolean followsUp = !request.inquiry().question().conversation().turns().isEmpty();
    Intent.Builder intent =
        Intent.builder(
            followsUp && ReplyText.hasWords(rewritten)
                ? rewritten
                : request.inquiry().question().text());
    // What nobody said may help to find tables, but must not reach the query as a requirement.
    String grounds = said(request) + "\n" + definitions(request);
    List<String> searchTerms = new ArrayList<>(ReplyText.lines(object.path("searchTerms")));
    intent
        .metrics(grounded(object.path("metrics"), grounds, searchTerms))
        .dimensions(grounded(object.path("dimensions"), grounds, searchTerms))
        .filters(grounded(object.path("filters"), grounds, searchTerms))
        .searchTerms(searchTerms);
    if (wasSaid(ReplyText.line(object.path("timeWords")), said(request))) {
      parsed(object.path("from"), LocalDate::parse).ifPresent(intent::from);
      parsed(object.path("to"), LocalDate::parse).ifPresent(intent::to);
      parsed(object.path("zone"), ZoneId::of).ifPresent(intent::zone);
    }
    return intent.build();
  }

  /** Weak models fill in today's date unasked, which would then narrow the query. */
  private static boolean wasSaid(String words, String said) {
    return TimeWords.occurIn(words)
        && said.toLowerCase(Locale.ROOT).contains(words.toLowerCase(Locale.ROOT));
  }

  /** Returns the items whose words are all in {@code grounds}, and adds the others to the rest. */
  private static List<String> grounded(JsonNode items, String grounds, List<String> rest) {
    List<String> kept = new ArrayList<>();
    for (String item : ReplyText.lines(items)) {
      (OpenWords.remain(item, grounds) ? rest : kept).add(item);
    }
    return kept;
  }

  private static String said(IntentRequest request) {
    Question question = request.inquiry().question();
    return Stream.concat(
            question.conversation().turns().stream().map(Turn::question),
            Stream.of(question.text(), question.instruction()))
        .collect(joining("\n"));
  }

  private static String definitions(IntentRequest request) {
    UserView view = request.inquiry().view();
    List<TableName> tables = request.evidence().tables().stream().map(Table::name).toList();
    return Stream.<Item>concat(
                view.knowledge().terms().stream().filter(Term::isAlwaysOn),
                request.evidence().knowledge().stream().map(KnowledgeHit::item))
            .map(Item::text)
            .collect(joining("\n"))
        + view.semantics().describe(request.inquiry().question(), tables);
  }

  private static <T> Optional<T> parsed(JsonNode field, Function<String, T> parser) {
    try {
      return Optional.of(ReplyText.line(field)).filter(text -> !text.isEmpty()).map(parser);
    } catch (DateTimeException garbled) {
      return Optional.empty();
    }
  }
}
