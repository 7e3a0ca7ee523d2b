package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Csv;
import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a data dictionary as a spreadsheet saved it: one table a file, or many. */
final class DictionarySheet {
  private static final int MAX_TITLE_ROWS = 50;
  private static final Pattern TABLE_TITLE =
      Pattern.compile("(?i)(?:table(?: name)?|表名称?|数据表|表)\\s*[:：]\\s*([^(（]*[^(（\\s]).*");
  private static final Pattern LIST_SEPARATOR = Pattern.compile("[,;|\n，；、]");
  private static final Set<String> NO =
      Set.of("", "n", "no", "false", "f", "0", "none", "n/a", "否", "不", "无", "不敏感", "非敏感");

  private static final Set<DictionaryField> STRUCTURE =
      Set.of(
          DictionaryField.SCHEMA,
          DictionaryField.TABLE,
          DictionaryField.COLUMN,
          DictionaryField.TYPE);

  private record Header(
      char separator, int row, List<String> cells, Map<DictionaryField, List<Integer>> fields) {}

  private final Path file;
  private final Header header;
  private final Map<List<String>, DataDictionary.Section> sections = new LinkedHashMap<>();
  private List<String> table;
  private String schema = "";

  private DictionarySheet(Path file, Header header) {
    this.file = file;
    this.header = header;
    this.table = List.of(KnowledgeFolder.stem(file));
  }

  static boolean isOne(String text) {
    return findHeader(text).filter(header -> header.separator() == '\t').isPresent();
  }

  static DataDictionary read(Path file, String text) {
    Header header =
        findHeader(text)
            .orElseThrow(
                () ->
                    Location.of(file, 1)
                        .error(
                            "no header of a data dictionary was found in the first "
                                + MAX_TITLE_ROWS
                                + " rows. It needs a column of names, headed 'column' or '字段名', and another such as 'description' or '说明'."));
    DictionarySheet sheet = new DictionarySheet(file, header);
    List<Csv.Row> rows = Csv.read(file, text, header.separator());
    if (STRUCTURE.containsAll(header.fields().keySet())) {
      Csv.Row row = rows.get(header.row());
      throw Location.of(file, row.line())
          .error(
              "none of "
                  + row.cells()
                  + " is known as a description. Head it 'description' or '说明'.");
    }
    for (int i = 0; i < rows.size(); i++) {
      Csv.Row row = rows.get(i);
      if (!sheet.readTitle(row) && i > header.row() && !sheet.repeatsHeader(row)) {
        sheet.readRow(row);
      }
    }
    List<String> folders = new ArrayList<>();
    file.toAbsolutePath().normalize().forEach(part -> folders.add(0, part.toString()));
    return new DataDictionary(
        List.copyOf(sheet.sections.values()), folders.stream().skip(1).limit(2).toList());
  }

  /** The separator is the one under which an early row has the most known headers. */
  private static Optional<Header> findHeader(String text) {
    Header best = null;
    for (char separator : ",;\t|".toCharArray()) {
      List<Csv.Row> rows = Csv.peek(text, separator, MAX_TITLE_ROWS);
      for (int row = 0; row < rows.size(); row++) {
        List<String> cells = DictionaryField.normalize(rows.get(row).cells());
        Map<DictionaryField, List<Integer>> fields = new EnumMap<>(DictionaryField.class);
        for (DictionaryField field : DictionaryField.values()) {
          fields.put(field, field.positionsIn(cells));
        }
        fields.values().removeIf(List::isEmpty);
        boolean named =
            fields.containsKey(DictionaryField.COLUMN) || fields.containsKey(DictionaryField.TABLE);
        if (named && fields.size() > (best == null ? 1 : best.fields().size())) {
          best = new Header(separator, row, cells, fields);
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** A row such as "Table: orders" names the table of the rows below it. */
  private boolean readTitle(Csv.Row row) {
    List<String> filled = row.cells().stream().filter(cell -> !cell.isEmpty()).toList();
    String first = filled.get(0);
    boolean nameIsBeside = filled.size() > 1 && (first.endsWith(":") || first.endsWith("："));
    Matcher title = TABLE_TITLE.matcher(nameIsBeside ? first + filled.get(1) : first);
    if (!title.matches()) {
      return false;
    }
    // Further down a sheet, an unknown table must not fall back to the file's name.
    table =
        sections.isEmpty()
            ? List.of(title.group(1), KnowledgeFolder.stem(file))
            : List.of(title.group(1));
    return true;
  }

  private boolean repeatsHeader(Csv.Row row) {
    return header.fields().values().stream()
        .flatMap(List::stream)
        .allMatch(
            i ->
                i < row.cells().size()
                    && DictionaryField.normalize(row.cells().subList(i, i + 1))
                        .get(0)
                        .equals(header.cells().get(i)));
  }

  private void readRow(Csv.Row row) {
    Location location = Location.of(file, row.line());
    if (row.cells().stream().skip(header.cells().size()).anyMatch(cell -> !cell.isEmpty())) {
      throw location.error(
          "this row has more cells than the header. Put quotes round text that holds a '"
              + header.separator()
              + "'.");
    }
    // Merged cells are saved as one value followed by blanks.
    schema = cells(row, DictionaryField.SCHEMA).findFirst().orElse(schema);
    List<String> tables = cells(row, DictionaryField.TABLE).toList();
    if (!tables.isEmpty()) {
      // Engines with one schema ignore the sheet's.
      table = schema.isEmpty() ? tables : List.of(schema + "." + tables.get(0), tables.get(0));
    }
    List<String> names = cells(row, DictionaryField.COLUMN).toList();
    String meaning = String.join("\n", cells(row, DictionaryField.MEANING).toList());
    String description = String.join("\n", cells(row, DictionaryField.TABLE_DESCRIPTION).toList());
    if (names.isEmpty() && tables.isEmpty()) {
      return;
    }
    DataDictionary.Section section =
        sections.computeIfAbsent(
            table, key -> new DataDictionary.Section(key, "", location, new ArrayList<>()));
    description = description.isEmpty() && names.isEmpty() ? meaning : description;
    if (section.description().isEmpty()) {
      sections.put(
          table,
          new DataDictionary.Section(table, description, section.location(), section.rows()));
    } else if (!header.fields().containsKey(DictionaryField.COLUMN)) {
      throw location.error(
          "this table is described again. If the rows are its columns, head their names 'column' or '字段名'.");
    }
    if (!names.isEmpty()) {
      ColumnNotes notes = column(row, names.get(0)).meaning(meaning).at(location).build();
      section.rows().add(new DataDictionary.Row(notes, names.subList(1, names.size())));
    }
  }

  private ColumnNotes.Builder column(Csv.Row row, String name) {
    String values = String.join("\n", cells(row, DictionaryField.VALUES).toList());
    Map<String, String> codes = CodeList.parse(values);
    Stream<String> aliases =
        cells(row, DictionaryField.ALIASES)
            .flatMap(LIST_SEPARATOR::splitAsStream)
            .map(String::strip)
            .filter(alias -> !alias.isEmpty());
    ColumnNotes.Builder notes =
        ColumnNotes.builder(name)
            .aliases(Stream.concat(cells(row, DictionaryField.LABEL), aliases).toList())
            .values(codes)
            .valueNotes(
                new Description()
                    .add(codes.isEmpty() ? values : "")
                    .add("Unit", cells(row, DictionaryField.UNIT).toList())
                    .toString())
            .sensitive(
                cells(row, DictionaryField.SENSITIVE)
                    .anyMatch(cell -> !NO.contains(Fields.normalize(cell))));
    cells(row, DictionaryField.ROLE)
        .findFirst()
        .flatMap(DictionarySheet::role)
        .ifPresent(notes::role);
    return notes;
  }

  private static Optional<ColumnNotes.Role> role(String cell) {
    return switch (Fields.normalize(cell)) {
      case "dimension", "维度" -> Optional.of(ColumnNotes.Role.DIMENSION);
      case "metric", "measure", "指标", "度量" -> Optional.of(ColumnNotes.Role.METRIC);
      case "errormeasure" -> Optional.of(ColumnNotes.Role.ERROR_MEASURE);
      default -> Optional.empty();
    };
  }

  /** The row's filled cells of one field. */
  private Stream<String> cells(Csv.Row row, DictionaryField field) {
    return header.fields().getOrDefault(field, List.of()).stream()
        .filter(position -> position < row.cells().size())
        .map(row.cells()::get)
        .filter(cell -> !cell.isEmpty())
        .distinct();
  }
}
