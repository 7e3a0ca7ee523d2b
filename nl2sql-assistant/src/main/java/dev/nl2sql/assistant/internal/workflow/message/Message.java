package dev.nl2sql.assistant.internal.workflow.message;

import dev.nl2sql.assistant.internal.workflow.data.Label;
import dev.nl2sql.assistant.internal.workflow.data.Queries;
import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Sql;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.steps.Focus;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Words;
import dev.nl2sql.sql.Column;
import dev.nl2sql.view.FieldOutline;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The metrics, period, segment and direction that a text names, and the words that are left. */
public final class Message {
  private static final List<Phrase> FALLS =
      Phrase.allOf(
          "drop|dropped|dropping|fall|fell|fallen|falling|down|decline|declined|declining|decrease|decreased|decreasing|dip|dipped|low|lower|less|fewer|plunge|plunged|plummet|plummeted|slump|slumped|tank|tanked|crash|crashed|collapse|collapsed|shrink|shrank|sink|sank|下降|下跌|下滑|降低|减少|变少|变低|走低|跌|降|少了|低|掉|暴跌|骤降|回落");
  private static final List<Phrase> RISES =
      Phrase.allOf(
          "rise|rose|risen|rising|up|increase|increased|increasing|jump|jumped|spike|spiked|surge|surged|grow|grew|grown|growing|growth|high|higher|climb|climbed|soar|soared|上升|上涨|增长|增加|提高|升高|变多|变高|走高|涨|升|多了|高|暴涨|激增|飙升");
  private static final List<Phrase> FILLERS =
      Phrase.allOf(
          "a|an|the|of|in|on|at|by|for|from|to|with|and|or|is|are|was|were|be|been|being|do|does|did|has|have|had|we|our|my|me|i|you|us|it|its|this|that|there|s|so|such|much|very|too|all|total|overall|please|can|could|would|should|tell|show|give|know|see|find|out|any|anything|something|what|which|how|why|go|goes|went|gone|going|get|got|come|came|look|like|over|during|between|since|about|recently|lately|now|suddenly|sudden|sharply|sharp|big|really|exactly|just|again|change|changed|changing|move|moved|happen|happened|happening|than|compared|versus|vs|usual|normal|expected|before|previous|week|month|day|number|figure|data|metric|other|else|rest|ok|okay|because|reason|cause|main|lot|wrong|help|understand|explain|but|hmm|then|only|bad|worse|better|good|的|了|是|有|在|吗|呢|啊|呀|吧|和|与|跟|请|帮|我|们|一下|看看|看|这么|那么|这样|这|那|它|会|都|总|整体|最近|近期|突然|明显|大幅|出现|发生|变化|变动|波动|多少|什么|哪些|哪个|情况|怎么样|如何|数据|指标|比|相比|环比|以来|从|到|中|里|为何|为什么|怎么|没有|是否|其他|得|很|只");
  private static final List<Phrase> EXCEPT =
      Phrase.allOf(
          "except|excluding|without|outside|not|other than|apart from|all but|除了|除|不含|不包括|排除|以外|之外");
  private static final List<Phrase> VERSUS =
      Phrase.allOf("than|versus|vs|compared|differ|difference|比|相比|差异");
  private static final int LONGEST_VALUE = 8;

  private final String text;
  private final Phrase words;
  private final List<MatchResult> places;
  private final BitSet metricWords = new BitSet();
  private final BitSet read = new BitSet();
  private final NavigableMap<Integer, List<Subject>> metrics = new TreeMap<>();
  private final PeriodReader.Periods periods;
  private final Segment segment;

  /** Reads a text. Values are those of its metric, or else of the one given, or else of any. */
  public Message(String written, Vocabulary vocabulary, LocalDate today, Optional<Subject> about) {
    text = Texts.folded(written);
    words = Phrase.of(written);
    places = Words.WORD.matcher(text).results().toList();

    List<Phrase> fields =
        vocabulary.subjects().stream()
            .map(Subject::dataset)
            .distinct()
            .flatMap(dataset -> dataset.fields().stream())
            .flatMap(field -> Vocabulary.phrases(field.name(), field.aliases()).stream())
            .distinct()
            .toList();
    readMetrics(vocabulary.names(), fields);
    StringBuilder rest = new StringBuilder(text);
    metricWords.stream()
        .mapToObj(places::get)
        .forEach(word -> rest.replace(word.start(), word.end(), " ".repeat(word.group().length())));
    periods = PeriodReader.read(rest.toString(), today);
    IntStream.range(0, places.size())
        .filter(i -> periods.read().get(places.get(i).start()))
        .forEach(read::set);
    if (metrics.isEmpty()) {
      readMetrics(vocabulary.stems(), fields);
    }
    List<Subject> candidates =
        metrics.isEmpty()
            ? about.map(List::of).orElse(vocabulary.subjects())
            : metrics.firstEntry().getValue();
    // Of the datasets that have a metric of this name, the one that knows most of the other words.
    Optional<Subject> fittest =
        candidates.stream()
            .max(
                Comparator.comparingInt(
                    each -> readValues(each, (BitSet) read.clone()).fields().size()));
    segment = fittest.map(subject -> readValues(subject, read)).orElse(Segment.ALL);
    if (!metrics.isEmpty()) {
      metrics.put(metrics.firstKey(), List.of(fittest.orElseThrow()));
    }
    Phrase.take(fields, words, read);
  }

  /** Whether a text names a period. */
  public static boolean isPeriod(String text) {
    return PeriodReader.read("in " + Texts.folded(text), LocalDate.EPOCH).period().isPresent();
  }

  /** The longest name wins, so "sales channel" does not name sales. */
  private void readMetrics(Map<Phrase, List<Subject>> names, List<Phrase> fields) {
    BitSet taken = (BitSet) read.clone();
    Stream.concat(names.keySet().stream(), fields.stream())
        .sorted(Comparator.comparingInt(name -> -name.size()))
        .forEachOrdered(
            name -> {
              for (int start : name.in(words, taken)) {
                taken.set(start, start + name.size());
                List<Subject> named = names.get(name);
                if (named != null) {
                  metrics.put(start, named);
                  metricWords.set(start, start + name.size());
                }
              }
            });
    read.or(metricWords);
  }

  private Segment readValues(Subject subject, BitSet taken) {
    record Value(String field, Label label, Phrase name) {}
    List<Value> values = new ArrayList<>();
    for (FieldOutline field : subject.dataset().fields()) {
      if (subject.metric().filterableBy().contains(field.name())) {
        field
            .values()
            .forEach(
                (value, aliases) ->
                    Vocabulary.phrases(value, aliases)
                        .forEach(
                            name ->
                                values.add(new Value(field.name(), typed(field, value), name))));
      }
    }
    values.sort(Comparator.comparingInt(value -> -value.name().size()));
    Segment found = Segment.ALL;
    for (Value value : values) {
      // A code such as "A" or "in" is more likely a word of the sentence.
      for (int start :
          FILLERS.contains(value.name()) ? List.<Integer>of() : value.name().in(words, taken)) {
        found =
            with(found, value.field(), value.label(), start, start + value.name().size(), taken);
      }
    }
    return found;
  }

  private static Label typed(FieldOutline field, String value) {
    return switch (field.type()) {
      case INTEGER, DECIMAL, FLOAT ->
          value.matches("-?\\d+(\\.\\d+)?") ? Label.of(new BigDecimal(value)) : Label.of(value);
      case BOOLEAN -> Label.of(value.equalsIgnoreCase("true") || value.equals("1"));
      default -> Label.of(value);
    };
  }

  /** Adds a value to a segment, or leaves it out if a word such as "except" stands just before. */
  private Segment with(Segment so, String field, Label label, int start, int end, BitSet taken) {
    taken.set(start, end);
    boolean except =
        EXCEPT.stream()
            .anyMatch(
                word ->
                    word.in(words, new BitSet()).stream()
                        .anyMatch(at -> at < start && start - at - word.size() <= 3));
    if (except) {
      Phrase.take(EXCEPT, words, taken);
      return so.without(Segment.of(field, label));
    }
    List<Label> labels =
        Stream.concat(so.where().getOrDefault(field, List.of()).stream(), Stream.of(label))
            .distinct()
            .toList();
    return so.and(new Segment(Map.of(field, labels), List.of()));
  }

  /** What it is about, as far as it says. */
  public Focus focus() {
    boolean falls = Phrase.take(FALLS, words, (BitSet) read.clone());
    boolean rises = Phrase.take(RISES, words, (BitSet) read.clone());
    return new Focus(
        metrics.values().stream().map(named -> named.get(0)).distinct().toList(),
        periods.period(),
        periods.base(),
        segment,
        falls == rises ? 0 : falls ? -1 : 1);
  }

  /** Whether it sets segments against each other, which is not a question about time. */
  boolean comparesSegments() {
    return segment.where().values().stream().anyMatch(labels -> labels.size() > 1)
        && Phrase.take(VERSUS, words, (BitSet) read.clone());
  }

  Phrase words() {
    return words;
  }

  BitSet metricWords() {
    return (BitSet) metricWords.clone();
  }

  /** The words that are neither understood, nor among those given, nor without weight. */
  public BitSet unread(BitSet also) {
    BitSet taken = (BitSet) read.clone();
    taken.or(also);
    Stream.of(FALLS, RISES, FILLERS)
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(phrase -> -phrase.size()))
        .forEachOrdered(phrase -> Phrase.take(List.of(phrase), words, taken));
    taken.flip(0, words.size());
    return taken;
  }

  /** The text of some words, each run of them as one string. */
  public List<String> quote(BitSet which) {
    List<String> runs = new ArrayList<>();
    for (int start = which.nextSetBit(0);
        start >= 0;
        start = which.nextSetBit(which.nextClearBit(start))) {
      runs.add(text(start, which.nextClearBit(start)));
    }
    return runs;
  }

  private String text(int start, int end) {
    return text.substring(places.get(start).start(), places.get(end - 1).end());
  }

  /**
   * Looks for unread words among a metric's stored values, as the user. Those that are found are
   * cleared, and narrow the segment.
   */
  public Segment lookUp(Queries queries, Subject subject, Segment so, BitSet unread) {
    Map<String, int[]> guesses = new LinkedHashMap<>();
    for (int length = LONGEST_VALUE; length > 0; length--) {
      for (int start = 0; start + length <= words.size() && guesses.size() < 200; start++) {
        if (!unread.get(start, start + length).isEmpty()
            && text(start, start + length)
                .chars()
                .noneMatch(c -> Character.isISOControl(c) || Character.isSurrogate((char) c))) {
          guesses.putIfAbsent(text(start, start + length), new int[] {start, start + length});
        }
      }
    }
    Map<String, Map.Entry<String, Label>> stored = new HashMap<>();
    for (FieldOutline field : subject.dataset().fields()) {
      boolean text =
          field.type() == Column.Kind.TEXT
              || (field.type() == Column.Kind.OTHER && field.kind() != FieldOutline.Kind.ENTITY);
      if (guesses.isEmpty()
          || !text
          || field.kind() == FieldOutline.Kind.TIME
          || !subject.metric().filterableBy().contains(field.name())) {
        continue;
      }
      String sql =
          "SELECT %1$s FROM %2$s WHERE LOWER(CAST(%1$s AS VARCHAR(200))) IN (%3$s) GROUP BY %1$s"
              .formatted(
                  Sql.name(field.name()),
                  Sql.name(subject.dataset().name()),
                  String.join(", ", guesses.keySet().stream().map(Sql::literal).toList()));
      queries
          .rows(sql)
          .forEach(
              row ->
                  stored.putIfAbsent(
                      Texts.folded(String.valueOf(row.get(0))),
                      Map.entry(field.name(), Label.of(row.get(0)))));
    }
    Segment found = so;
    BitSet taken = new BitSet();
    for (Map.Entry<String, int[]> guess : guesses.entrySet()) {
      Map.Entry<String, Label> value = stored.get(guess.getKey());
      int[] at = guess.getValue();
      if (value != null && taken.get(at[0], at[1]).isEmpty()) {
        found = with(found, value.getKey(), value.getValue(), at[0], at[1], taken);
      }
    }
    unread.andNot(taken);
    return found;
  }
}
