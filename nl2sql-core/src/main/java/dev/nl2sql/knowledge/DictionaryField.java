package dev.nl2sql.knowledge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** What a column of a data dictionary holds, known by its usual headers, surest first. */
enum DictionaryField {
  SCHEMA("schema", "schemaname", "tableschema", "模式", "模式名"),
  TABLE(
      "tablenameoriginal",
      "originaltablename",
      "physicaltablename",
      "表英文名",
      "表英文名称",
      "英文表名",
      "物理表名",
      "tablename",
      "table",
      "表名",
      "表名称",
      "数据表",
      "数据表名",
      "表",
      "entity",
      "entityname"),
  TABLE_DESCRIPTION(
      "tabledescription",
      "tablecomment",
      "tabledesc",
      "表说明",
      "表描述",
      "表注释",
      "表备注",
      "表中文名",
      "表中文名称",
      "中文表名"),
  COLUMN(
      "originalcolumnname",
      "columnnameoriginal",
      "physicalname",
      "physicalcolumnname",
      "technicalname",
      "字段英文名",
      "字段英文名称",
      "英文字段名",
      "英文名",
      "英文名称",
      "字段代码",
      "字段编码",
      "columnname",
      "column",
      "fieldname",
      "field",
      "colname",
      "col",
      "variablename",
      "variable",
      "attributename",
      "attribute",
      "字段名",
      "字段名称",
      "字段",
      "列名",
      "列名称",
      "name",
      "名称"),
  LABEL(
      "label",
      "displayname",
      "businessname",
      "logicalname",
      "friendlyname",
      "中文名",
      "中文名称",
      "字段中文名",
      "字段中文名称",
      "中文字段名",
      "显示名称"),
  ALIASES("aliases", "alias", "synonyms", "synonym", "别名", "同义词"),
  MEANING(
      "columndescription",
      "fielddescription",
      "description",
      "meaning",
      "definition",
      "businessdefinition",
      "businessmeaning",
      "businessdescription",
      "explanation",
      "desc",
      "columncomment",
      "comment",
      "comments",
      "字段说明",
      "字段描述",
      "字段含义",
      "字段注释",
      "业务含义",
      "说明",
      "描述",
      "含义",
      "注释",
      "notes",
      "note",
      "remarks",
      "remark",
      "备注"),
  VALUES(
      "valuedescription",
      "values",
      "knownvalues",
      "allowedvalues",
      "possiblevalues",
      "validvalues",
      "codes",
      "enum",
      "取值",
      "取值说明",
      "取值范围",
      "枚举值",
      "值说明",
      "值域",
      "码值"),
  UNIT("unit", "units", "单位"),
  ROLE("role", "角色"),
  SENSITIVE("sensitive", "issensitive", "pii", "敏感", "是否敏感"),
  /** The catalog knows better; this only helps to recognise the header. */
  TYPE("dataformat", "datatype", "type", "columntype", "类型", "数据类型", "字段类型");

  private static final int MAX_HEADER = 100;
  private static final Pattern NOISE = Pattern.compile("[(（][^()（）]*[)）]|[^\\p{L}\\p{N}]");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> headers;

  DictionaryField(String... headers) {
    this.headers = List.of(headers);
  }

  static List<String> normalize(List<String> cells) {
    return cells.stream()
        .map(
            cell ->
                cell.length() > MAX_HEADER ? "" : NOISE.matcher(Names.fold(cell)).replaceAll(""))
        .toList();
  }

  /** The positions of this field in a normalized row of headers, surest first. */
  List<Integer> positionsIn(List<String> row) {
    List<Integer> positions = new ArrayList<>();
    for (int i = 0; i < row.size(); i++) {
      if (headers.contains(row.get(i))) {
        positions.add(i);
      }
    }
    positions.sort(Comparator.comparing(position -> headers.indexOf(row.get(position))));
    return positions;
  }
}
