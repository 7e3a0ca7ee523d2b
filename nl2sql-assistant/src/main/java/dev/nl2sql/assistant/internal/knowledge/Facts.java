package dev.nl2sql.assistant.internal.knowledge;

import static java.util.stream.Collectors.toSet;

import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.internal.text.Logs;
import dev.nl2sql.retrieval.KnowledgeHit;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.UserView;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds what one user may be told. It calls no chat model, and reads no row. */
public final class Facts {
  private static final Logger LOG = LoggerFactory.getLogger(Facts.class);

  /** Up to so many passages, and tables, are all read. Beyond that, retrieval picks some. */
  private static final int MAX_SCANNED = 300;

  private static final int RETRIEVED = 8;
  private static final Pattern KIND_OF_NAME =
      Pattern.compile(
          "(?i)^(?:(?:the|an?|our) )?(?:(?:term|metric|word|kpi|measure|dimension|dataset) )?"
              + "| (?:metric|kpi|measure|dimension|dataset|table)$|^(?:指标|术语)|(?:这个|这张)?(?:指标|术语|维度|数据集|词|表)$");

  private final Scope session;
  private final UserView view;
  private final Declared declared;
  private final Schema schema;

  Facts(Scope session, Voice voice) {
    this.session = session;
    this.view = session.view();
    this.declared = new Declared(view, voice);
    this.schema = new Schema(view, voice, declared);
  }

  /** Returns at most {@code count} facts that may bear on a text, best first. */
  public static List<Fact> search(Scope session, String text, Locale language, int count) {
    Facts facts = new Facts(session, new Voice(language));
    return Stream.concat(facts.about(text).stream(), facts.search(text).stream().map(Match::fact))
        .distinct()
        .limit(count)
        .toList();
  }

  /** What to call the one metric whose meaning a message asked for, if it did. */
  public static Optional<String> metricAskedAbout(String message, Request request) {
    Ask ask = Ask.of(message);
    Voice voice = new Voice(request.language());
    return ask.subjects().size() != 1 || ask.kind() == Ask.Kind.SQL
        ? Optional.empty()
        : new Facts(request.session(), voice)
            .named(ask.subject()).stream()
                .filter(fact -> fact.kind().equals("metric"))
                .findFirst()
                .map(metric -> voice.name(metric.title(), metric.names()));
  }

  UserView view() {
    return view;
  }

  Declared declared() {
    return declared;
  }

  Schema schema() {
    return schema;
  }

  /** The metrics, terms, fields, datasets and tables that go by exactly this name. */
  List<Fact> named(String name) {
    List<Fact> all = declared.named(name);
    for (String written : List.of(name, KIND_OF_NAME.matcher(name).replaceAll(""))) {
      String key = Keywords.key(written);
      if (key.isEmpty()) {
        continue;
      }
      List<Fact> direct = all.stream().filter(fact -> fact.goesBy(key)).toList();
      // A term's synonym also leads to the metric of the term's name, and the other way round.
      Set<String> titles = direct.stream().map(fact -> Keywords.key(fact.title())).collect(toSet());
      List<Fact> found =
          Stream.concat(
                  all.stream().filter(fact -> titles.contains(Keywords.key(fact.title()))),
                  schema.tablesNamed(written).stream().map(schema::table))
              .toList();
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  /** What goes by this name, or else the columns that do. */
  List<Fact> about(String name) {
    List<Fact> named = named(name);
    return named.isEmpty() ? schema.columnsNamed(name) : named;
  }

  /** The facts that share words with a question or that retrieval found, best first. */
  List<Match> search(String question) {
    Set<Fact> retrieved = new LinkedHashSet<>();
    retrieve(question).forEach(hit -> declared.of(hit.item()).ifPresent(retrieved::add));
    Set<Fact> pool = new LinkedHashSet<>(retrieved);
    pool.addAll(declared.named(question));
    pool.addAll(declared.overviews());
    view.knowledge().passages().stream()
        .limit(retrieved.isEmpty() ? Long.MAX_VALUE : MAX_SCANNED)
        .forEach(passage -> declared.of(passage).ifPresent(pool::add));
    for (Table table : tables(question)) {
      if (!schema.purpose(table).isBlank()) {
        pool.add(schema.table(table));
      }
      for (Column column : table.columns()) {
        if (schema.isDescribed(table, column)) {
          pool.add(schema.column(table, column));
        }
      }
    }
    List<Synonyms.Topic> topics = new Synonyms(view).topics(question);
    return pool.stream()
        .map(fact -> Match.of(fact, topics))
        .filter(match -> match.share() > 0 || retrieved.contains(match.fact()))
        .sorted(Comparator.comparingDouble(match -> -match.score()))
        .toList();
  }

  private List<Table> tables(String question) {
    List<Table> all = view.catalog().tables();
    return all.size() <= MAX_SCANNED
        ? all
        : session.tables(question, RETRIEVED).stream()
            .flatMap(table -> view.catalog().table(table.name()).stream())
            .toList();
  }

  private List<KnowledgeHit> retrieve(String question) {
    try {
      return session.searchKnowledge(question, RETRIEVED);
    } catch (RuntimeException e) {
      if (session.stopped().isPresent()) {
        throw e;
      }
      LOG.warn("The knowledge search failed, so words are compared", Logs.withoutData(LOG, e));
      return List.of();
    }
  }
}
