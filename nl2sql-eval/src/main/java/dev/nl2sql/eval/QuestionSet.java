package dev.nl2sql.eval;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.eval.internal.questions.Case;
import dev.nl2sql.eval.internal.questions.QuestionFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/** Questions with their gold answers. Immutable. */
public final class QuestionSet {
  private final QuestionFile file;
  private final List<Case> cases;

  /** One question. Immutable. Applications do not implement this: releases add methods. */
  public interface Entry {
    /** Its id in the file, or else its number. */
    String id();

    /** The name of its database, or empty. */
    String database();

    /** The words. */
    String question();

    /** Its category or difficulty, or empty. */
    String category();
  }

  private QuestionSet(QuestionFile file, List<Case> cases) {
    this.file = file;
    this.cases = cases;
  }

  /**
   * Reads JSON Lines, a JSON array or CSV of at most 256 MB, or a folder that holds {@code
   * questions.jsonl} or is Spider, BIRD or Spider 2.0-lite as published. A bad line is left out and
   * listed among the {@link #faults()}.
   *
   * @throws ConfigurationException if no question can be read
   */
  public static QuestionSet read(Path path) {
    QuestionFile file = QuestionFile.read(path);
    return new QuestionSet(file, file.cases());
  }

  /** The questions, in the file's order. */
  public List<Entry> entries() {
    return List.copyOf(cases);
  }

  /** What could not be read, with file, line and cause. */
  public List<String> faults() {
    return file.faults();
  }

  /** The rule of the benchmark that this is, or else {@link ScoringRule#STANDARD}. */
  public ScoringRule rule() {
    return file.rule();
  }

  /** Whether every record of the file is here, as a submission needs. */
  public boolean isWhole() {
    return cases.size() == file.size();
  }

  /** Keeps the questions that pass the test. */
  public QuestionSet filter(Predicate<? super Entry> test) {
    return new QuestionSet(file, cases.stream().filter(test).toList());
  }

  /**
   * Keeps {@code size} questions drawn at random, or a few more to keep a dialogue whole. With one
   * seed, a smaller sample is part of a larger one.
   *
   * @throws IllegalArgumentException if {@code size} is not positive
   */
  public QuestionSet sample(int size, long seed) {
    if (size < 1) {
      throw new IllegalArgumentException("A sample needs at least one question: " + size);
    }
    List<List<Case>> dialogues = new ArrayList<>(Case.dialogues(cases));
    Collections.shuffle(dialogues, new Random(seed));
    Set<String> drawn = new HashSet<>();
    for (int i = 0; i < dialogues.size() && drawn.size() < size; i++) {
      dialogues.get(i).forEach(turn -> drawn.add(turn.id()));
    }
    return filter(entry -> drawn.contains(entry.id()));
  }

  QuestionFile file() {
    return file;
  }

  List<Case> cases() {
    return cases;
  }
}
