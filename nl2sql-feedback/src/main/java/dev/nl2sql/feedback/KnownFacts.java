package dev.nl2sql.feedback;

import dev.nl2sql.Question;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Words;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.Lessons;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The knowledge that a proposal might contradict. It is only what the author may see, because the
 * verdict may quote it.
 */
final class KnownFacts {
  private static final int TOKENS = 3_000;
  private static final int MAX_FACT = 2_000;

  private final Item proposed;
  private final UserView view;
  private final List<Item> items;

  /** Approved lessons come first, and replace knowledge of the same name, as they do in prompts. */
  KnownFacts(Item proposed, UserView view, Lessons approved) {
    this.proposed = proposed;
    this.view = view;
    Map<String, Item> byId = new LinkedHashMap<>();
    String text = proposed instanceof Example ? proposed.title() : proposed.text();
    approved.find(text, view).forEach(item -> byId.put(item.id(), item));
    view.knowledge().items().forEach(item -> byId.putIfAbsent(item.id(), item));
    this.items = List.copyOf(byId.values());
  }

  /** An item that gives the same question other SQL, or the same word another definition. */
  Optional<Item> rival() {
    return items.stream().filter(this::isRival).findFirst();
  }

  private boolean isRival(Item item) {
    if (proposed instanceof Term term && item instanceof Term known) {
      return names(term).anyMatch(name -> names(known).anyMatch(other -> isSame(name, other)))
          && !term.definition().equals(known.definition());
    }
    return proposed instanceof Example example
        && item instanceof Example known
        && isSame(example.question(), known.question())
        && !fingerprint(example).equals(fingerprint(known));
  }

  private static Stream<String> names(Term term) {
    return Stream.concat(Stream.of(term.name()), term.synonyms().stream());
  }

  private static boolean isSame(String one, String other) {
    return Words.of(one).likeness(Words.of(other)) == 1;
  }

  private Optional<String> fingerprint(Example example) {
    return view.check(example.sql()).query().map(ResolvedQuery::fingerprint);
  }

  /** The texts that bear most on the proposal, as many as fit. */
  List<String> texts() {
    BoundKnowledge knowledge = view.knowledge();
    List<String> all = new ArrayList<>();
    Words words = Words.of(proposed.text());
    items.stream()
        .filter(item -> item instanceof Term term && (term.isAlwaysOn() || isUsed(term, words)))
        .forEach(item -> all.add(item.text()));
    for (TableName table : proposed.tables()) {
      knowledge.table(table).ifPresent(notes -> all.addAll(about(table.name(), notes.text())));
    }
    for (ColumnName column : proposed.columns()) {
      String name = column.table().name() + "." + column.column();
      knowledge.column(column).ifPresent(notes -> all.addAll(about(name, notes.text())));
    }
    all.add(view.semantics().describe(Question.of(proposed.title()), proposed.tables()));
    all.add(knowledge.businessOverview());
    all.add(knowledge.warehouseOverview());
    items.stream()
        .map(item -> Map.entry(item.text(), bearing(item, words)))
        .filter(scored -> scored.getValue() > 0)
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .forEach(scored -> all.add(scored.getKey()));
    return fitting(all);
  }

  private static boolean isUsed(Term term, Words words) {
    return names(term).map(Words::of).anyMatch(words::contains);
  }

  private static List<String> about(String name, String text) {
    return text.isEmpty() ? List.of() : List.of(name + ": " + text);
  }

  private double bearing(Item item, Words words) {
    return words.likeness(Words.of(item.text()))
        + (Collections.disjoint(item.tables(), proposed.tables()) ? 0 : 0.25);
  }

  private static List<String> fitting(List<String> texts) {
    List<String> kept = new ArrayList<>();
    int left = TOKENS;
    for (String whole : new LinkedHashSet<>(texts)) {
      String text = Texts.clip(whole, MAX_FACT);
      int tokens = Texts.tokens(text);
      if (!text.isBlank() && tokens <= left) {
        kept.add(text);
        left -= tokens;
      }
    }
    return kept;
  }
}
