package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Answer;
import dev.nl2sql.Limits;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Reasons;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.internal.prompt.SchemaText;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Answers "what tables are there?" from the catalog. A model could not: it sees only the tables
 * that were retrieved, and may not read the system catalog.
 */
final class CatalogQuestions {
  private static final Pattern ABOUT_TABLES =
      Pattern.compile("\\btables\\b|\\btable names\\b|(哪些|什么|所有|全部|多少[张个]?|几[张个])的?(数据)?表");
  private static final Pattern COUNTING = Pattern.compile("how many|number of|多少|几");
  private static final Pattern SAYS_NOTHING_ELSE =
      Pattern.compile(
          "\\b(?:what|which|how|many|number|list|show|tell|give|me|us|all|of|the|tables?|names?|are|is|there|exists?|available"
              + "|do|does|can|i|we|you|have|has|contains?|see|query|use|in|this|my|our|database|db|schema|please)\\b"
              + "|数据库|数据|哪些|什么|所有|全部|多少|列出|显示|查看|查询|可以|可用|一共|总共|这个|请问|一下|[请我们你库里中面都共有能的几张个表名吗呢]"
              + "|[\\s\\p{P}]");

  private CatalogQuestions() {}

  static Optional<Outcome> answer(String question, UserView view, Limits limits) {
    String text = question.toLowerCase(Locale.ROOT);
    if (!ABOUT_TABLES.matcher(text).find()
        || !SAYS_NOTHING_ELSE.matcher(text).replaceAll("").isEmpty()
        || tablesAreData(view)) {
      return Optional.empty();
    }
    List<Table> tables = view.catalog().tables();
    boolean counting = COUNTING.matcher(text).find();
    QueryResult result =
        counting
            ? QueryResult.of(
                List.of(ResultColumn.of("tables", "BIGINT")),
                List.of(List.of((long) tables.size())))
            : listing(tables, view, limits);
    Outcome outcome =
        Outcome.of(
            Answer.builder(Answer.Status.ANSWERED)
                .result(result)
                .reasons(Reasons.none().withGenerator("catalog")));
    return Optional.of(
        result.isTruncated()
            ? outcome.warned(
                List.of(
                    Problem.of(
                        ProblemCode.TRUNCATED,
                        "There are "
                            + tables.size()
                            + " tables; raise the limits to list them all.")))
            : outcome);
  }

  /** A restaurant's database has tables of another kind. */
  private static boolean tablesAreData(UserView view) {
    return view.catalog().tables().stream()
        .map(table -> table.name().name().toLowerCase(Locale.ROOT))
        .anyMatch(
            name -> name.equals("table") || name.equals("tables") || name.endsWith("_tables"));
  }

  private static QueryResult listing(List<Table> tables, UserView view, Limits limits) {
    SchemaText schema = new SchemaText(view);
    List<List<String>> rows =
        tables.stream()
            .limit(limits.maxRows())
            .map(table -> List.of(schema.name(table.name()), schema.purpose(table)))
            .toList();
    return QueryResult.of(
            List.of(ResultColumn.of("table", "TEXT"), ResultColumn.of("description", "TEXT")), rows)
        .withTruncated(tables.size() > rows.size());
  }
}
