package dev.nl2sql.semantic.internal.rules;

import dev.nl2sql.Clarification;
import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.semantic.internal.rules.lattice.Lattice;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.speech.Language;
import dev.nl2sql.semantic.internal.rules.speech.Paraphrase;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a message in the light of the turns before it. Nothing is kept between requests: earlier
 * messages are read again, against what the user may see now.
 */
final class Dialogue {
  private static final int MAX_TURNS_BACK = 6;
  private static final Pattern YES = Pattern.compile("(y|yes|ok|okay|sure|是|是的|对|对的|好|好的)[.!。]?");

  private final Interpreter interpreter;
  private final List<Turn> turns;
  private final Map<Integer, List<Reading>> known = new HashMap<>();

  Dialogue(Interpreter interpreter, List<Turn> turns) {
    this.interpreter = interpreter;
    this.turns = turns;
  }

  /** The readings of the new message. */
  List<Reading> read(String text, Lattice lattice) {
    return read(turns.size(), text, () -> lattice);
  }

  private List<Reading> read(int turn, String text, Supplier<Lattice> words) {
    Optional<Clarification> asked =
        turn == 0 ? Optional.empty() : turns.get(turn - 1).clarification();
    if (asked.isPresent()) {
      Optional<Reading> chosen = choice(text, asked.get().options(), at(turn - 1));
      if (chosen.isPresent()) {
        return List.of(chosen.get());
      }
    }
    Lattice lattice = words.get();
    Optional<Reading> earlier = turn == 0 ? Optional.empty() : single(at(turn - 1));
    List<Reading> readings = interpreter.read(lattice, earlier, turn > 0);
    if (asked.isPresent() && readings.isEmpty()) {
      return completed(turn, lattice);
    }
    // A follow-up does not reopen a choice that the asker has already made.
    List<Reading> settled =
        readings.stream()
            .filter(reading -> earlier.filter(before -> continues(reading, before)).isPresent())
            .toList();
    return settled.size() == 1 ? settled : readings;
  }

  /** The first guess in the reading of the new message that the asker has not yet accepted. */
  Optional<Doubt> doubt(String text, Reading reading) {
    int last = turns.size() - 1;
    Optional<Clarification> asked = last < 0 ? Optional.empty() : turns.get(last).clarification();
    if (asked.flatMap(question -> choice(text, question.options(), at(last))).isPresent()) {
      return Optional.empty();
    }
    List<Doubt> accepted =
        reading.followsUp() && asked.isEmpty()
            ? at(last).stream().flatMap(interpreter::doubts).toList()
            : List.of();
    return interpreter.doubts(reading).filter(doubt -> !accepted.contains(doubt)).findFirst();
  }

  private static boolean continues(Reading reading, Reading before) {
    return reading.followsUp() && reading.plan().operands().containsAll(before.plan().operands());
  }

  /** "By revenue" completes the question that was asked back about. */
  private List<Reading> completed(int turn, Lattice lattice) {
    return at(turn - 1).stream()
        .limit(1)
        .flatMap(open -> interpreter.read(lattice, Optional.of(open), true).stream())
        .toList();
  }

  private List<Reading> at(int turn) {
    if (turns.size() - turn > MAX_TURNS_BACK) {
      return List.of();
    }
    List<Reading> readings = known.get(turn);
    if (readings == null) {
      String text = turns.get(turn).standalone();
      readings = read(turn, text, () -> interpreter.lookUp(text));
      known.put(turn, readings);
    }
    return readings;
  }

  private static Optional<Reading> single(List<Reading> readings) {
    return readings.size() == 1 ? Optional.of(readings.get(0)) : Optional.empty();
  }

  /**
   * Whether the message may rely on a condition of the question before it that it does not repeat.
   */
  boolean mayInherit(Reading reading) {
    if (turns.isEmpty() || at(turns.size() - 1).contains(reading)) {
      return false;
    }
    List<Operand> own = restricted(reading);
    return single(at(turns.size() - 1))
        .map(before -> !own.containsAll(restricted(before)))
        .orElse(true);
  }

  private static List<Operand> restricted(Reading reading) {
    return reading.plan().conditions().stream()
        .flatMap(condition -> condition.operands().stream())
        .toList();
  }

  /** The reading that a reply names: by its option, its number, or words that only it has. */
  private Optional<Reading> choice(String reply, List<String> options, List<Reading> readings) {
    String said = Texts.folded(reply).strip();
    List<String> named =
        options.stream()
            .filter(
                option ->
                    option.equals(reply)
                        || said.equals(String.valueOf(options.indexOf(option) + 1)))
            .toList();
    if (named.isEmpty() && options.size() == 1) {
      named = YES.matcher(said).matches() ? options : List.of();
    } else if (named.isEmpty()) {
      named =
          options.stream()
              .filter(option -> said.length() > 1 && option.toLowerCase(Locale.ROOT).contains(said))
              .toList();
    }
    if (named.size() != 1) {
      return Optional.empty();
    }
    String option = named.get(0);
    return Stream.of(Language.values())
        .map(language -> options(readings, language).indexOf(option))
        .filter(i -> i >= 0)
        .findFirst()
        .map(readings::get);
  }

  /** A line for each reading, with as much detail as it takes to tell them apart; or none. */
  List<String> options(List<Reading> readings, Language language) {
    return Stream.of(false, true)
        .map(qualified -> new Paraphrase(language, interpreter.values(), qualified))
        .map(paraphrase -> readings.stream().map(reading -> paraphrase.of(reading.plan())).toList())
        .filter(lines -> Set.copyOf(lines).size() == lines.size())
        .findFirst()
        .orElse(List.of());
  }
}
