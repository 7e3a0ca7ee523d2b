package dev.nl2sql.internal.prompt;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.internal.privacy.Masking;
import dev.nl2sql.internal.text.OpenWords;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.retrieval.KnowledgeHit;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.stage.Evidence;
import dev.nl2sql.stage.Inquiry;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The values of template variables: only text, flags, and lists and maps of them. */
final class PromptValues {
  private static final DateTimeFormatter NOW =
      DateTimeFormatter.ofPattern("EEEE uuuu-MM-dd HH:mm", Locale.ENGLISH);
  private static final int HISTORY_TOKENS = 1_500;

  private final Inquiry inquiry;
  private final Evidence evidence;
  private final boolean portable;
  private final Dialect dialect;
  private final SchemaText schema;

  PromptValues(Inquiry inquiry, Evidence evidence, boolean portable) {
    this.inquiry = inquiry;
    this.evidence = evidence;
    this.portable = portable;
    this.dialect = portable ? PortableStyle.DIALECT : inquiry.view().dialect();
    this.schema = new SchemaText(inquiry.view(), dialect);
  }

  SchemaText schema() {
    return schema;
  }

  /** What a system message may hold: nothing that a user typed, and no stored value. */
  Map<String, Object> stable(String schemaText, String server, List<String> rules) {
    BoundKnowledge knowledge = inquiry.view().knowledge();
    Map<String, Object> values = new HashMap<>();
    values.put("dialect", dialect.displayName());
    values.put("portable", portable);
    values.put("server", server);
    values.put("language", languageName(inquiry.language()));
    values.put("schema", schemaText);
    values.put(
        "overview",
        Stream.of(knowledge.businessOverview(), knowledge.warehouseOverview())
            .map(String::strip)
            .filter(text -> !text.isEmpty())
            .collect(joining("\n")));
    values.put(
        "terms", knowledge.terms().stream().filter(Term::isAlwaysOn).map(Term::text).toList());
    values.put("dialectRules", dialect.writingRules());
    values.put("rules", rules);
    values.put("wholeSchema", evidence.isWholeSchema());
    values.put("mayClarify", inquiry.mayClarify());
    return values;
  }

  /** A question that is limited to datasets is shown no queries on tables. */
  List<Map<String, String>> shapes() {
    if (!inquiry.question().datasets().isEmpty()) {
      return List.of();
    }
    boolean hasLimit = portable || dialect.has(SqlFeature.LIMIT_CLAUSE);
    return new WorkedExamples(inquiry.view(), dialect, hasLimit, evidence.tables()).all();
  }

  /** The JDK looks a name up anew each time, so the two usual ones are spared that. */
  private static String languageName(Locale language) {
    if (language.equals(Locale.ENGLISH)) {
      return "English";
    }
    return language.equals(Locale.CHINESE) ? "Chinese" : language.getDisplayName(Locale.ENGLISH);
  }

  /** Adds what belongs to this question. */
  Map<String, Object> withQuestion(Map<String, Object> stable, Intent intent) {
    ZonedDateTime now = intent.zone().map(inquiry.now()::withZoneSameInstant).orElse(inquiry.now());
    Map<String, Object> values = new HashMap<>(stable);
    values.put("question", inquiry.question().text());
    values.put(
        "standalone",
        inquiry.question().conversation().turns().isEmpty()
            ? inquiry.question().text()
            : intent.standalone());
    values.put("instruction", inquiry.question().instruction());
    values.put("plan", inquiry.question().plan());
    values.put("now", NOW.format(now));
    values.put("today", now.toLocalDate().toString());
    values.put("zone", now.getZone().getId().equals("Z") ? "UTC" : now.getZone().getId());
    values.put(
        "period",
        (intent.from().map(day -> "from " + day).orElse("")
                + intent.to().map(day -> " through " + day).orElse(""))
            .strip());
    values.put("metrics", beyondTheQuestion(intent.metrics(), intent));
    values.put("dimensions", beyondTheQuestion(intent.dimensions(), intent));
    values.put("filters", beyondTheQuestion(intent.filters(), intent));
    values.put(
        "datasets",
        inquiry
            .view()
            .semantics()
            .describe(inquiry.question(), evidence.tables().stream().map(Table::name).toList()));
    values.put("datasetsOnly", !inquiry.question().datasets().isEmpty());
    values.put("samples", samples());
    values.put("matches", matches(intent));
    values.put("knowledge", items(false));
    values.put("examples", items(true));
    values.put("history", history());
    return values;
  }

  /** Hints that only restate the question draw a model away from its exact words. */
  private static List<String> beyondTheQuestion(List<String> hints, Intent intent) {
    return OpenWords.remain(String.join(" ", hints), intent.standalone()) ? hints : List.of();
  }

  /** The application's rules, those of the tables that a query reads, and the terms in play. */
  List<String> businessRules(List<String> general, List<TableName> tables) {
    BoundKnowledge knowledge = inquiry.view().knowledge();
    List<String> all = new ArrayList<>(general);
    for (TableName table : tables) {
      knowledge
          .table(table)
          .ifPresent(
              notes -> notes.rules().forEach(rule -> all.add(schema.name(table) + ": " + rule)));
    }
    knowledge.terms().stream().filter(Term::isAlwaysOn).map(Term::text).forEach(all::add);
    all.addAll(items(false));
    return all;
  }

  private List<String> items(boolean examples) {
    return evidence.knowledge().stream()
        .map(KnowledgeHit::item)
        .filter(item -> (item.kind() == Item.Kind.EXAMPLE) == examples)
        .map(this::text)
        .toList();
  }

  private String text(Item item) {
    if (!portable || !(item instanceof Example example)) {
      return item.text();
    }
    return "Question: "
        + example.question()
        + example
            .portableSql()
            .map(sql -> "\nSQL: " + sql)
            .orElseGet(
                () -> "\nSQL in the server's own dialect, not to be copied: " + example.sql());
  }

  private List<String> samples() {
    Map<ColumnName, String> byColumn =
        evidence.values().stream()
            .filter(value -> value.mention().isEmpty())
            .collect(
                groupingBy(
                    StoredValue::column,
                    LinkedHashMap::new,
                    mapping(this::literal, joining(", "))));
    return byColumn.entrySet().stream()
        .map(column -> schema.name(column.getKey()) + ": " + column.getValue())
        .toList();
  }

  private List<String> matches(Intent intent) {
    String asked =
        Stream.concat(
                inquiry.question().conversation().turns().stream().map(Turn::standalone),
                Stream.of(inquiry.question().text(), intent.standalone()))
            .distinct()
            .collect(joining("\n"));
    return evidence.values().stream()
        .flatMap(
            value ->
                value.mention().stream()
                    .filter(words -> !Masking.hidesPart(inquiry.model(), asked, words))
                    .map(
                        words ->
                            '"'
                                + words
                                + "\": "
                                + schema.name(value.column())
                                + " = "
                                + literal(value)
                                + (value.meaning().isEmpty()
                                    ? ""
                                    : " (" + Texts.oneLine(value.meaning()) + ")")))
        .toList();
  }

  /**
   * Line breaks are shown as escapes, so that a stored value cannot pose as a line of the prompt.
   */
  private String literal(StoredValue value) {
    return "'" + value.value().replace("'", "''").replace("\r", "\\r").replace("\n", "\\n") + "'";
  }

  /** The latest turns that fit; always the very last. */
  private List<Map<String, String>> history() {
    List<Turn> turns = inquiry.question().conversation().turns();
    List<Map<String, String>> history = new ArrayList<>();
    int tokens = 0;
    for (int i = turns.size() - 1; i >= 0; i--) {
      Turn turn = turns.get(i);
      String asked =
          turn.clarification()
              .map(
                  c ->
                      c.question()
                          + (c.options().isEmpty()
                              ? ""
                              : " (" + String.join(" / ", c.options()) + ")"))
              .orElse("");
      String question =
          turn.standalone().equals(turn.question())
              ? turn.question()
              : turn.question() + " (meaning: " + turn.standalone() + ")";
      String sql = turn.sql().orElse("");
      tokens += Texts.tokens(question + sql + asked);
      if (tokens > HISTORY_TOKENS && !history.isEmpty()) {
        break;
      }
      history.add(0, Map.of("question", question, "sql", sql, "asked", asked));
    }
    return history;
  }
}
