package dev.nl2sql.internal.explain;

import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.QueryBody;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.SqlText;
import dev.nl2sql.sql.internal.syntax.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a query into words, clause by clause, from its syntax tree alone. */
final class QueryWords {
  private final Voice voice;
  private final SqlText text;
  // ORDER BY 1 describes an item again, so nested queries would multiply. No more fit in any case.
  private int expressionsLeft = Explainer.MAX_DESCRIPTION;

  QueryWords(Voice voice, SqlText text) {
    this.voice = voice;
    this.text = text;
  }

  String sentence(Query query) {
    return voice.say("Shows %s.", "查询%s。", of(query));
  }

  String sentence(Expr expression) {
    return voice.say("It means: %s.", "它的意思是：%s。", words(List.of()).of(expression));
  }

  private String of(Query query) {
    List<String> clauses = new ArrayList<>(List.of(body(query.body())));
    Optional<Select> select =
        query.body() instanceof Select only ? Optional.of(only) : Optional.empty();
    ExpressionWords words = words(select.map(Select::from).orElse(List.of()));
    if (!query.orderBy().isEmpty()) {
      List<String> keys = new ArrayList<>();
      for (Query.SortKey key : query.orderBy()) {
        String value = words.of(select.map(s -> byPosition(key.value(), s)).orElse(key.value()));
        keys.add(
            key.descending()
                ? voice.say("%s (highest first)", "%s 从高到低", value)
                : voice.say("%s (lowest first)", "%s 从低到高", value));
      }
      clauses.add(
          voice.say("sorted by %s", "按 %s排序", String.join(voice.say(", then ", "、再按 "), keys)));
    }
    if (query.offset() != null) {
      clauses.add(voice.say("skipping %s", "跳过 %s 条", words.of(query.offset())));
    }
    if (query.limit() != null) {
      clauses.add(voice.say("the first %s only", "只取前 %s 条", words.of(query.limit())));
    }
    for (Query.Cte step : query.with()) {
      clauses.add(
          voice.say(
              "with %s standing for [%s]", "其中 %s 指 [%s]", step.name().text(), of(step.query())));
    }
    return String.join(voice.say(", ", "，"), clauses);
  }

  private String body(QueryBody body) {
    if (body instanceof Select select) {
      return select(select);
    }
    if (body instanceof Query query) {
      return of(query);
    }
    if (body instanceof QueryBody.SetOperation set) {
      StringBuilder arms = new StringBuilder("[" + body(set.arms().get(0)) + "]");
      for (int i = 0; i < set.operators().size(); i++) {
        arms.append(connective(set.operators().get(i)))
            .append('[')
            .append(body(set.arms().get(i + 1)))
            .append(']');
      }
      return arms.toString();
    }
    return text.print(body.span()).strip();
  }

  private String connective(String operator) {
    if (operator.startsWith("UNION")) {
      return operator.contains("ALL")
          ? voice.say(" together with ", " 加上 ")
          : voice.say(" together with, less repeats, ", " 合并（去重） ");
    }
    return operator.startsWith("INTERSECT")
        ? voice.say(" that are also in ", " 且同时属于 ")
        : voice.say(" apart from ", " 除去 ");
  }

  private String select(Select select) {
    ExpressionWords words = words(select.from());
    String shown = voice.list(select.items().stream().map(item -> item(item, words)).toList());
    List<String> sources = select.from().stream().map(source -> source(source, words)).toList();
    List<String> clauses = new ArrayList<>();
    clauses.add(
        sources.isEmpty()
            ? shown
            : voice.say("%1$s from %2$s", " %2$s 中的 %1$s", shown, voice.list(sources)));
    if (select.where() != null) {
      clauses.add(voice.say("where %s", "条件是 %s", words.of(select.where())));
    }
    if (!select.groupBy().isEmpty()) {
      List<Expr> keys = select.groupBy().stream().map(key -> byPosition(key, select)).toList();
      clauses.add(voice.say("for each %s", "按 %s 分组", voice.list(words.all(keys))));
    }
    Stream.of(select.having(), select.qualify())
        .filter(Objects::nonNull)
        .forEach(
            kept -> clauses.add(voice.say("keeping those where %s", "只保留 %s 的结果", words.of(kept))));
    if (!select.distinctOn().isEmpty()) {
      clauses.add(
          voice.say(
              "one row for each %s", "每个 %s 只取一条", voice.list(words.all(select.distinctOn()))));
    } else if (select.distinct()) {
      clauses.add(voice.say("without repeats", "去除重复"));
    }
    if (select.top() != null) {
      clauses.add(voice.say("the first %s only", "只取前 %s 条", words.of(select.top())));
    }
    return String.join(voice.say(", ", "，"), clauses);
  }

  private String item(Select.Item item, ExpressionWords words) {
    String value = words.of(item.value());
    Name alias = item.alias();
    return alias == null || alias.text().equals(value)
        ? value
        : voice.say("%s (as %s)", "%s（记为 %s）", value, alias.text());
  }

  private String source(Source source, ExpressionWords words) {
    if (source instanceof Source.Named named) {
      return named.name().text();
    }
    if (source instanceof Source.Derived derived) {
      return "[" + of(derived.query()) + "]";
    }
    if (source instanceof Source.Join join) {
      String joined = join(join.type(), source(join.left(), words), source(join.right(), words));
      // That keys match goes without saying; any other condition changes what is counted.
      Expr on = join.on();
      return on == null || comparesColumns(on)
          ? joined
          : voice.say("%s (matching where %s)", "%s（关联条件：%s）", joined, words.of(on));
    }
    return text.print(source.span()).strip();
  }

  private String join(Source.JoinType type, String left, String right) {
    return switch (type) {
      case INNER, ASOF -> voice.say("%s joined with %s", "%s 关联 %s", left, right);
      case LEFT -> voice.say("%s joined with any matching %s", "%s 关联（可无匹配）%s", left, right);
      case RIGHT ->
          voice.say("%2$s joined with any matching %1$s", "%2$s 关联（可无匹配）%1$s", left, right);
      case FULL ->
          voice.say("%s and %s, matched where they can be", "%s 与 %s（无匹配的也保留）", left, right);
      case SEMI -> voice.say("%s that have a match in %s", "在 %2$s 中有匹配的 %1$s", left, right);
      case ANTI -> voice.say("%s that have no match in %s", "在 %2$s 中无匹配的 %1$s", left, right);
    };
  }

  private static boolean comparesColumns(Expr condition) {
    return condition instanceof Expr.Operation operation
        && operation.operator().equals("=")
        && operation.operands().stream().allMatch(Expr.Reference.class::isInstance);
  }

  /** The 2 of {@code GROUP BY 2} stands for the second item. */
  private static Expr byPosition(Expr key, Select select) {
    if (key instanceof Expr.Literal literal && literal.token().kind() == Token.Kind.NUMBER) {
      for (int i = 0;
          i < select.items().size() && !(select.items().get(i).value() instanceof Expr.Star);
          i++) {
        if (literal.token().text().equals(String.valueOf(i + 1))) {
          return select.items().get(i).value();
        }
      }
    }
    return key;
  }

  /** Aliases give way to table names, except where one table stands twice. */
  private ExpressionWords words(List<Source> from) {
    List<Source.Named> tables = from.stream().flatMap(QueryWords::tables).toList();
    Map<String, String> tableOfAlias = new HashMap<>();
    for (Source.Named table : tables) {
      Source.Alias alias = table.alias();
      Name known = alias == null ? table.name() : alias.name();
      boolean twice =
          tables.stream().filter(other -> other.name().key().equals(table.name().key())).count()
              > 1;
      tableOfAlias.put(known.key(), twice ? known.text() : table.name().text());
    }
    return new ExpressionWords(
        voice,
        text,
        tableOfAlias,
        from.size() == 1 && !(from.get(0) instanceof Source.Join),
        this::of,
        () -> expressionsLeft-- > 0);
  }

  private static Stream<Source.Named> tables(Source source) {
    if (source instanceof Source.Join join) {
      return Stream.concat(tables(join.left()), tables(join.right()));
    }
    return source instanceof Source.Named named ? Stream.of(named) : Stream.empty();
  }
}
