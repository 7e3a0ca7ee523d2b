package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.text.Periods;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.TableName;
import java.time.Period;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads one YAML or JSON file of knowledge. knowledge.schema.json describes the same format. */
final class KnowledgeFile {
  private static final int VERSION = 1;
  private static final List<String> FILE =
      List.of(
          "$schema",
          "version",
          "draft",
          "business_overview",
          "warehouse_overview",
          "glossary",
          "tables",
          "joins",
          "examples",
          "table_choices",
          "concepts",
          "datasets");
  private static final List<String> TERM =
      List.of("definition", "synonyms", "always_on", "tables", "columns", "draft");
  private static final List<String> TABLE =
      List.of(
          "purpose",
          "aliases",
          "use_when",
          "avoid_when",
          "kind",
          "layer",
          "grain",
          "cost",
          "retention",
          "rules",
          "required_filters",
          "required_conditions",
          "columns",
          "draft");
  private static final List<String> COLUMN =
      List.of(
          "meaning",
          "aliases",
          "role",
          "values",
          "value_notes",
          "same_as",
          "not_to_be_confused_with",
          "sensitive",
          "draft");
  private static final List<String> JOIN = List.of("from", "to");
  private static final List<String> EXAMPLE = List.of("question", "sql", "native", "draft");
  private static final List<String> TABLE_CHOICE = List.of("question", "tables");
  private static final List<String> CONCEPT =
      List.of("description", "aliases", "tables", "columns", "relations", "draft");

  private final boolean draftFile;

  private KnowledgeFile(boolean draftFile) {
    this.draftFile = draftFile;
  }

  static void read(Node root, Knowledge.Builder into) {
    Fields.checkVersion(root, VERSION);
    Fields file = Fields.of(root, FILE);
    KnowledgeFile reader = new KnowledgeFile(file.flag("draft", false));
    into.businessOverview(file.text("business_overview"));
    into.warehouseOverview(file.text("warehouse_overview"));
    file.entries("glossary")
        .forEach((name, node) -> into.term(at(node, () -> reader.term(name, node))));
    file.entries("tables").forEach((name, node) -> into.table(reader.table(name, node)));
    file.items("joins").forEach(node -> into.join(at(node, () -> join(node))));
    file.items("examples").forEach(node -> into.example(reader.example(node)));
    file.items("table_choices")
        .forEach(node -> into.tableChoice(at(node, () -> tableChoice(node))));
    file.entries("concepts")
        .forEach((name, node) -> into.concept(at(node, () -> reader.concept(name, node))));
    file.get("datasets").ifPresent(into::datasets);
  }

  /** Gives the Java API's own complaints a file and line. */
  private static <T> T at(Node node, Supplier<T> building) {
    try {
      return building.get();
    } catch (IllegalArgumentException e) {
      throw node.location().error(e.getMessage() + ".");
    }
  }

  private Term term(String name, Node node) {
    Fields term = Fields.ofShorthand(node, TERM);
    return Term.builder(name)
        .definition(term.text("definition"))
        .synonyms(term.texts("synonyms"))
        .alwaysOn(term.flag("always_on", false))
        .tables(tables(term))
        .columns(columns(term, "columns"))
        .draft(term.flag("draft", draftFile))
        .at(node.location())
        .build();
  }

  private TableNotes table(String name, Node node) {
    Fields table = Fields.ofShorthand(node, TABLE);
    boolean draft = table.flag("draft", draftFile);
    TableNotes.Builder notes =
        TableNotes.builder(name)
            .purpose(table.text("purpose"))
            .aliases(table.texts("aliases"))
            .useWhen(String.join("; ", table.texts("use_when")))
            .avoidWhen(String.join("; ", table.texts("avoid_when")))
            .layer(table.text("layer"))
            .grain(table.text("grain"))
            .rules(table.texts("rules"))
            .requiredFilters(table.texts("required_filters"))
            .requiredConditions(table.texts("required_conditions"))
            .columns(
                table.entries("columns").entrySet().stream()
                    .map(column -> column(column.getKey(), column.getValue(), draft))
                    .toList())
            .draft(draft)
            .at(node.location());
    table.choice("kind", TableNotes.Kind.class).ifPresent(notes::kind);
    table.get("cost").ifPresent(cost -> at(cost, () -> notes.cost(cost.number().doubleValue())));
    table
        .get("retention")
        .ifPresent(
            value ->
                retention(value).ifPresent(period -> at(value, () -> notes.retention(period))));
    return notes.build();
  }

  private static Optional<Period> retention(Node node) {
    if (List.of("forever", "永久").contains(Names.fold(node.text()))) {
      return Optional.empty();
    }
    return Optional.of(
        Periods.parse(node.text())
            .orElseThrow(
                () ->
                    node.error(
                        "must be a length of time such as '90 days', '13 months' or 'forever', not '"
                            + node.text()
                            + "'.")));
  }

  private static ColumnNotes column(String name, Node node, boolean draftTable) {
    Fields column = Fields.ofShorthand(node, COLUMN);
    ColumnNotes.Builder notes =
        ColumnNotes.builder(name)
            .meaning(column.text("meaning"))
            .aliases(column.texts("aliases"))
            .values(column.get("values").map(KnowledgeFile::values).orElse(Map.of()))
            .valueNotes(column.text("value_notes"))
            .sameAs(columns(column, "same_as"))
            .notToBeConfusedWith(columns(column, "not_to_be_confused_with"))
            .sensitive(column.flag("sensitive", false))
            .draft(column.flag("draft", draftTable))
            .at(node.location());
    column.choice("role", ColumnNotes.Role.class).ifPresent(notes::role);
    return notes.build();
  }

  private static Map<String, String> values(Node node) {
    Map<String, String> values = new LinkedHashMap<>();
    if (node.isMapping()) {
      node.entries()
          .forEach(
              (value, meaning) ->
                  values.put(value, meaning.isNull() ? "" : meaning.text().strip()));
    } else {
      node.oneOrMore().forEach(value -> values.put(value.text(), ""));
    }
    return values;
  }

  private static Join join(Node node) {
    Fields join = Fields.of(node, JOIN);
    return new Join(
        Names.columns(join.required("from").texts()),
        Names.columns(join.required("to").texts()),
        node.location());
  }

  private Example example(Node node) {
    Fields fields = Fields.of(node, EXAMPLE);
    Example written =
        Example.of(fields.required("question").text(), fields.required("sql").text())
            .at(node.location());
    Example example = fields.flag("native", false) ? written.asNative() : written;
    return fields.flag("draft", draftFile) ? example.asDraft() : example;
  }

  private static TableChoice tableChoice(Node node) {
    Fields choice = Fields.of(node, TABLE_CHOICE);
    return new TableChoice(choice.required("question").text(), tables(choice), node.location());
  }

  private Concept concept(String name, Node node) {
    Fields fields = Fields.ofShorthand(node, CONCEPT);
    Concept.Builder concept =
        Concept.builder(name)
            .description(fields.text("description"))
            .aliases(fields.texts("aliases"))
            .tables(tables(fields))
            .columns(columns(fields, "columns"))
            .draft(fields.flag("draft", draftFile))
            .at(node.location());
    fields
        .entries("relations")
        .forEach(
            (relation, targets) ->
                targets.texts().forEach(target -> concept.relation(relation, target)));
    return concept.build();
  }

  private static List<TableName> tables(Fields fields) {
    return Names.tables(fields.texts("tables"));
  }

  private static List<ColumnName> columns(Fields fields, String key) {
    return Names.columns(fields.texts(key));
  }
}
