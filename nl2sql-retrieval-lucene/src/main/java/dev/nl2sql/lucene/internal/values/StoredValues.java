package dev.nl2sql.lucene.internal.values;

import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.lucene.internal.cache.BoundedCache;
import dev.nl2sql.lucene.internal.values.Mentions.Mention;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.retrieval.ValueRequest;
import dev.nl2sql.retrieval.ValueSearch;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that a question mentions, among those that the knowledge declares and those that
 * the asking user can read. What is read is remembered only for users who see the same rows.
 * Thread-safe.
 */
public final class StoredValues implements ValueSearch {
  private static final long MEMORY = 64 << 20;
  private static final int SAMPLES = 3;
  private static final int LONGEST_SAMPLE = 60;
  private static final int GUESSES_PER_COLUMN = 3;
  private static final int MOST_GUESSES = 12;

  /** A catalog of up to this many tables is read whole when a word may be one of its values. */
  private static final int SMALL_CATALOG = 32;

  private static final int MOST_REMEMBERED_TABLES = 128;
  private static final double SIGN_OF_TABLE = 0.5;

  private static final Comparator<StoredValue> BEST_FIRST =
      Comparator.comparingDouble((StoredValue value) -> -value.score())
          .thenComparingInt(value -> -value.mention().orElse("").length())
          .thenComparing(value -> !value.value().equals(value.mention().orElse("")));

  private final boolean sampling;
  private final BoundedCache<TableSample.Key, TableSample> samples =
      new BoundedCache<>(MEMORY, TableSample::bytes);

  /** Without {@code sampling}, the database is never read. */
  public StoredValues(boolean sampling) {
    this.sampling = sampling;
  }

  @Override
  public List<StoredValue> search(ValueRequest request) {
    UserView view = request.view();
    List<Table> tables =
        request.tables().stream()
            .distinct()
            .flatMap(name -> view.catalog().table(name).stream())
            .toList();
    Map<Table, TableSample> read = read(view, tables);
    Mentions mentions = new Mentions(request.question(), tables, view.knowledge());
    List<StoredValue> mentioned = new ArrayList<>();
    List<StoredValue> examples = new ArrayList<>();
    Set<ColumnName> crowded = new HashSet<>();
    for (Table table : tables) {
      Map<String, ColumnValues> stored =
          read.containsKey(table) ? read.get(table).columns() : Map.of();
      Map<String, Map<String, String>> declared = declared(view, table);
      for (Column column : table.columns()) {
        ColumnName name = new ColumnName(table.name(), column.name());
        ColumnValues values = stored.get(column.name());
        Map<String, String> meanings = declared.getOrDefault(column.name(), Map.of());
        if ((values != null || !meanings.isEmpty()) && Sampler.isOpen(view, name)) {
          List<StoredValue> found = mentioned(name, values, meanings, mentions);
          mentioned.addAll(found);
          examples.addAll(samples(name, values, meanings, found));
          if (values != null && values.areMany()) {
            crowded.add(name);
          }
        }
      }
    }
    return Stream.concat(strongest(mentioned, crowded).stream(), examples.stream()).toList();
  }

  /**
   * Returns mentioned values that have one of {@code words}, as signs of which tables are meant. A
   * small catalog is read for them; in a large one, only what has been read before is searched.
   */
  public List<StoredValue> known(UserView view, String question, List<String> words) {
    if (!sampling || words.isEmpty()) {
      return List.of();
    }
    List<Table> tables = view.catalog().tables();
    List<TableSample> known =
        tables.size() <= SMALL_CATALOG
            ? List.copyOf(read(view, tables).values())
            : remembered(view);
    if (known.stream().allMatch(sample -> sample.columns().isEmpty())) {
      return List.of();
    }
    int[] keys = Mentions.keysOf(words);
    // The words are known to name nothing.
    Mentions mentions = new Mentions(question, List.of(), view.knowledge());
    // So a value fares the same in every column, and many tables may hold it.
    Map<Map.Entry<String, Boolean>, Optional<Mention>> judged = new HashMap<>();
    List<StoredValue> found = new ArrayList<>();
    for (TableSample sample : known) {
      for (Map.Entry<String, ColumnValues> column : sample.columns().entrySet()) {
        ColumnName name = new ColumnName(sample.key().table(), column.getKey());
        for (String value : column.getValue().with(keys)) {
          judged
              .computeIfAbsent(
                  Map.entry(value, column.getValue().areMany()),
                  entry -> mentions.of(name, value, entry.getValue()))
              .filter(mention -> mention.score() >= SIGN_OF_TABLE && Sampler.isOpen(view, name))
              .ifPresent(
                  mention ->
                      found.add(
                          StoredValue.mentioned(name, value, mention.text(), mention.score())));
        }
      }
    }
    return strongest(found, Set.of());
  }

  /** Every table gets its first query before any gets more. */
  private Map<Table, TableSample> read(UserView view, List<Table> tables) {
    Sampler sampler = new Sampler(view);
    Map<Table, TableSample> read = new LinkedHashMap<>();
    for (Table table : sampling ? tables : List.<Table>of()) {
      TableSample.Key key = new TableSample.Key(view.dataScope(table.name()), table.name());
      TableSample sample = samples.get(key);
      if (sample != null && sample.isFresh()) {
        read.put(table, sample);
      } else if (sampler.hasTime()) {
        read.put(table, remember(view, sampler.start(key, table)));
      }
    }
    read.replaceAll(
        (table, sample) ->
            sample.unfinished().isEmpty() ? sample : remember(view, sampler.finish(sample)));
    return read;
  }

  /** What a cancelled question failed to read must not count as unreadable for everyone else. */
  private TableSample remember(UserView view, TableSample sample) {
    if (!view.isCancelled()) {
      samples.put(sample.key(), sample);
    }
    return sample;
  }

  private List<TableSample> remembered(UserView view) {
    List<TableSample> all = samples.values();
    List<TableSample> own = new ArrayList<>();
    for (int i = all.size() - 1; i >= 0 && own.size() < MOST_REMEMBERED_TABLES; i--) {
      TableSample sample = all.get(i);
      if (!sample.columns().isEmpty()
          && sample.isFresh()
          && sample.key().scope().equals(view.dataScope(sample.key().table()))) {
        own.add(sample);
      }
    }
    own.sort(Comparator.comparing(sample -> sample.key().table().toString()));
    return own;
  }

  private static Map<String, Map<String, String>> declared(UserView view, Table table) {
    Map<String, Map<String, String>> declared = new HashMap<>();
    for (ColumnNotes column :
        view.knowledge().table(table.name()).map(TableNotes::columns).orElse(List.of())) {
      declared.put(column.name(), column.values());
    }
    return declared;
  }

  private static List<StoredValue> mentioned(
      ColumnName column,
      @Nullable ColumnValues stored,
      Map<String, String> meanings,
      Mentions mentions) {
    Stream<String> candidates =
        Stream.concat(
            meanings.keySet().stream(),
            stored == null
                ? Stream.empty()
                : stored.with(mentions.wholeKeys(), mentions.partKeys()).stream());
    List<StoredValue> found = new ArrayList<>();
    boolean amongMany = stored != null && stored.areMany();
    for (String value : candidates.distinct().toList()) {
      String meaning = meanings.getOrDefault(value, "");
      // A number in a question is far more often a quantity than a code.
      boolean code =
          value.length() < 3 && !meaning.isEmpty() && value.chars().allMatch(Character::isDigit);
      Stream.of(
              code ? Optional.<Mention>empty() : mentions.of(column, value, amongMany),
              mentions.of(column, meaning, /* amongMany= */ false))
          .flatMap(Optional::stream)
          .max(Comparator.comparingDouble(Mention::score))
          .ifPresent(
              mention ->
                  found.add(
                      StoredValue.mentioned(column, value, mention.text(), mention.score())
                          .withMeaning(meaning)));
    }
    return limitGuesses(found, GUESSES_PER_COLUMN);
  }

  /**
   * Drops guesses at words that are part of an exact mention and, in {@code crowded} columns, at
   * words that are one: 'Rock' makes 'Rock Me' unlikely, but 'Finance' not 'Finance Center'.
   */
  private static List<StoredValue> strongest(List<StoredValue> values, Set<ColumnName> crowded) {
    List<String> exact =
        values.stream()
            .filter(value -> value.score() == 1)
            .flatMap(value -> value.mention().stream())
            .distinct()
            .toList();
    List<StoredValue> kept = new ArrayList<>();
    for (StoredValue value : values) {
      String words = value.mention().orElse("");
      boolean explained =
          exact.stream()
              .anyMatch(
                  whole ->
                      whole.equals(words)
                          ? crowded.contains(value.column())
                          : whole.contains(words));
      if (value.score() > 0.9 || !explained) {
        kept.add(value);
      }
    }
    return limitGuesses(kept, MOST_GUESSES);
  }

  private static List<StoredValue> limitGuesses(List<StoredValue> values, int guesses) {
    long exact = values.stream().filter(value -> value.score() == 1).count();
    return values.stream().sorted(BEST_FIRST).limit(exact + guesses).toList();
  }

  private static List<StoredValue> samples(
      ColumnName column,
      @Nullable ColumnValues stored,
      Map<String, String> meanings,
      List<StoredValue> mentioned) {
    return Stream.concat(
            meanings.keySet().stream(), stored == null ? Stream.empty() : stored.values().stream())
        .filter(value -> value.length() <= LONGEST_SAMPLE)
        .distinct()
        .limit(SAMPLES)
        .filter(value -> mentioned.stream().noneMatch(found -> found.value().equals(value)))
        .map(
            value ->
                StoredValue.sample(column, value).withMeaning(meanings.getOrDefault(value, "")))
        .toList();
  }
}
