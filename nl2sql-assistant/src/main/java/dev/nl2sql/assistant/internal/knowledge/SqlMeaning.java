package dev.nl2sql.assistant.internal.knowledge;

import dev.nl2sql.assistant.Source;
import dev.nl2sql.internal.explain.Explainer;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.DatasetOutline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Says what SQL does, without running it. Hidden names are read like any that do not exist. */
final class SqlMeaning {
  private static final int MAX_NOTES = 8;
  private static final List<Construct> CONSTRUCTS =
      Tabulation.rows("sql.txt").stream().map(Construct::of).toList();

  private final Facts facts;
  private final Voice voice;

  /** A part of SQL, with a pattern if a query that uses it deserves a note. */
  private record Construct(List<String> names, Optional<Pattern> use, Wording meaning) {
    static Construct of(List<String> row) {
      return new Construct(
          List.of(row.get(0).split(", ", -1)),
          Optional.of(row.get(1))
              .filter(pattern -> !pattern.equals("-"))
              .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE)),
          new Wording(row.get(2), row.get(3)));
    }

    Fact fact(Voice voice) {
      return new Fact("sql", names.get(0), names, meaning.in(voice.language()), "");
    }
  }

  SqlMeaning(Facts facts, Voice voice) {
    this.facts = facts;
    this.voice = voice;
  }

  /** The keyword or function of this name. */
  static List<Fact> construct(String name, Voice voice) {
    String key =
        Keywords.key(
            name.replaceAll(
                "(?i)^(?:an?|the) |\\bin sql\\b|\\bsql\\b(?: *[中里]?的)?| (?:function|clause|keyword)$|(?<!窗口)函数$|子句$",
                ""));
    return CONSTRUCTS.stream()
        .map(each -> each.fact(voice))
        .filter(each -> each.goesBy(key))
        .toList();
  }

  /** Empty if the SQL is neither a query nor an expression. */
  Optional<Telling> explain(String sql) {
    return new Explainer(facts.view(), voice.language())
        .inWords(sql)
        .map(
            words -> {
              List<Fact> notes = notes(sql).stream().limit(MAX_NOTES).toList();
              List<Source> sources = new ArrayList<>();
              sources.add(Source.of("query", voice.say("The SQL", "这段 SQL")).withExcerpt(sql));
              notes.forEach(note -> sources.add(note.source()));
              return new Telling(
                  words
                      + voice.bullets(
                          notes, MAX_NOTES, note -> voice.labelled(note.title(), note.text())),
                  sources);
            });
  }

  private List<Fact> notes(String sql) {
    Predicate<String> isUsed = SqlNames.of(sql)::has;
    List<Fact> notes = new ArrayList<>();
    for (DatasetOutline dataset : facts.view().semantics().outline()) {
      if (isUsed.test(dataset.name())) {
        dataset.metrics().stream()
            .filter(metric -> isUsed.test(metric.name()))
            .forEach(metric -> notes.add(facts.declared().metric(dataset, metric)));
      }
    }
    String code = SqlNames.withoutLiterals(sql);
    CONSTRUCTS.stream()
        .filter(construct -> construct.use().filter(use -> use.matcher(code).find()).isPresent())
        .forEach(construct -> notes.add(construct.fact(voice)));
    for (Table table : facts.view().catalog().tables()) {
      if (isUsed.test(table.name().name())) {
        for (Column column : table.columns()) {
          if (isUsed.test(column.name()) && facts.schema().isDescribed(table, column)) {
            notes.add(facts.schema().column(table, column));
          }
        }
      }
    }
    return notes;
  }
}
