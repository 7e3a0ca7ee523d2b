package dev.nl2sql.internal.evidence;

import dev.nl2sql.internal.text.Wording;

/** The reasons that the core itself has for offering a table. */
public final class Why {
  public static final Wording MODEL = new Wording("chosen by the model", "由模型选出");
  static final Wording WHOLE_SCHEMA = new Wording("the whole schema was offered", "所有表都在候选之列");
  static final Wording RETRIEVER = new Wording("chosen by the retriever", "由检索选出");
  static final Wording GENERATOR = new Wording("chosen by the generator", "生成查询时选用");
  static final Wording CATALOG = new Wording("taken from the catalog", "取自数据目录");
  static final Wording LAST_QUERY = new Wording("used by the previous query", "上一条查询用到了它");
  static final Wording KNOWLEDGE = new Wording("named by \"%s\"", "“%s”提到了它");
  static final Wording BRIDGE = new Wording("joins %s to the other tables", "用于将 %s 与其他表关联");

  private Why() {}
}
