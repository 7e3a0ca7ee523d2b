package dev.nl2sql.view;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.User;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An example or term that was learned at run time, with whom it may be shown. Its words and
 * literals may come from rows that its author could see, which no check of names would notice.
 * Immutable.
 */
public final class Lesson {
  private final Item item;
  private final @Nullable User owner;
  private final @Nullable Clearance origin;

  private Lesson(Item item, @Nullable User owner, @Nullable Clearance origin) {
    if (!(item instanceof Term || item instanceof Example)) {
      throw new IllegalArgumentException("A lesson is an Example or a Term, not " + item.kind());
    }
    this.item = item;
    this.owner = owner;
    this.origin = origin;
  }

  /**
   * Returns a lesson for its author alone, who is the user with this name and tenant, for as long
   * as their clearance covers the one that it was written under.
   */
  public static Lesson ownedBy(User author, Clearance clearance, Item item) {
    return new Lesson(
        item, requireNonNull(author, "author"), requireNonNull(clearance, "clearance"));
  }

  /** Returns a lesson for those whose clearance covers the one that it was written under. */
  public static Lesson writtenUnder(Clearance clearance, Item item) {
    return new Lesson(item, null, requireNonNull(clearance, "clearance"));
  }

  /**
   * Returns a lesson for all who may see the tables and columns that it names, as knowledge in a
   * file is. A person must have found that it holds nothing from rows that some may not see.
   */
  public static Lesson shared(Item item) {
    return new Lesson(item, null, null);
  }

  Item item() {
    return item;
  }

  /** The item with its names resolved in a view, unless it is withheld there. */
  Optional<Item> boundIn(UserView view) {
    // Withholding a user's own words would tell them which of the words are hidden names.
    return view.knowledge()
        .resolve(item, view.guard())
        .filter(bound -> owner != null || view.knowledge().mayShow(bound));
  }

  boolean isFor(UserView view) {
    User asker = view.user();
    return (owner == null
            || (owner.name().equals(asker.name()) && owner.tenant().equals(asker.tenant())))
        && (origin == null || view.clearance().covers(origin));
  }

  /** The words that a question is compared with. */
  List<String> keys() {
    return item instanceof Term term
        ? Stream.concat(Stream.of(term.name()), term.synonyms().stream()).toList()
        : List.of(item.title());
  }

  /** All that decides who is shown what. */
  List<Object> identity() {
    return List.of(
        owner == null ? List.of() : List.of(owner.name(), owner.tenant()),
        String.valueOf(origin),
        item.id(),
        item.text());
  }
}
