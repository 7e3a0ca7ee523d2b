package dev.nl2sql.semantic.internal.rules;

import dev.nl2sql.Clarification;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.internal.text.Words;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.lattice.Lattice;
import dev.nl2sql.semantic.internal.rules.speech.Abstention;
import dev.nl2sql.semantic.internal.rules.speech.Language;
import dev.nl2sql.semantic.internal.rules.speech.Mismatch;
import dev.nl2sql.semantic.internal.rules.speech.Suggestions;
import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.semantic.internal.rules.words.Vocabulary;
import dev.nl2sql.semantic.internal.view.Datasets;
import dev.nl2sql.stage.Inquiry;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Writes SQL with no model. It answers only when every word is accounted for and there is one
 * reading that rests on no guess; it offers others as a clarification, and otherwise abstains.
 * Immutable.
 */
public final class RuleGenerator implements SqlGenerator {
  private static final int SUGGESTIONS = 3;

  /** Read once, and only when the rules are first asked. */
  private static final class WordLists {
    static final Vocabulary VOCABULARY = new Vocabulary();
    static final Naming NAMING = new Naming();
  }

  private final GenerationMode mode;

  /** Creates the generator that {@link java.util.ServiceLoader} finds. */
  public RuleGenerator() {
    this(GenerationMode.RULES);
  }

  private RuleGenerator(GenerationMode mode) {
    this.mode = mode;
  }

  @Override
  public String name() {
    return "rules";
  }

  @Override
  public SqlGenerator forMode(GenerationMode mode) {
    return new RuleGenerator(mode);
  }

  @Override
  public Candidate generate(GenerationRequest request) {
    Inquiry inquiry = request.inquiry();
    Question question = inquiry.question();
    Language language = Language.of(inquiry.language());
    boolean metricsOnly = mode == GenerationMode.METRICS_FIRST;
    // The rules would only write the same SQL again, so a failed attempt is for others to repair.
    if (mode == GenerationMode.MODEL
        || !request.attempts().isEmpty()
        || (metricsOnly && Datasets.of(inquiry).isEmpty())
        || (mode != GenerationMode.RULES && wasTaught(request))) {
      return Candidate.abstain();
    }
    if (!question.instruction().isBlank() || !question.plan().isBlank()) {
      return abstain(
          () ->
              language.say("The rules cannot follow an instruction or a plan.", "规则无法遵循附加的指令或计划。"));
    }
    Interpreter interpreter =
        new Interpreter(request, WordLists.VOCABULARY, WordLists.NAMING, metricsOnly);
    Dialogue dialogue = new Dialogue(interpreter, question.conversation().turns());
    Lattice lattice = interpreter.lookUp(question.text());
    List<Reading> readings = dialogue.read(question.text(), lattice);
    List<String> options = dialogue.options(readings, language);
    if (options.isEmpty()
        || (mode != GenerationMode.RULES && readings.stream().anyMatch(dialogue::mayInherit))) {
      return abstain(
          () ->
              Abstention.of(
                  language,
                  lattice.unknownWords(),
                  Mismatch.in(lattice, inquiry.view().semantics().outline(), language),
                  suggestions(interpreter, lattice, language)));
    }
    if (readings.size() > 1 && inquiry.mayClarify()) {
      return Candidate.unclear(
          Clarification.of(language.say("Which of these do you mean?", "您指的是哪一个？"), options));
    }
    Optional<Doubt> doubt = dialogue.doubt(question.text(), readings.get(0));
    if (doubt.isPresent()) {
      String why = doubt.get().in(language);
      return mode == GenerationMode.RULES && inquiry.mayClarify()
          ? Candidate.unclear(
              Clarification.of(why + language.say(" Is this what you mean?", "您指的是这个吗？"), options))
          : abstain(() -> language.say("The rules would have to guess. ", "规则无法确定。") + why);
    }
    Candidate candidate =
        Candidate.of(readings.get(0).sql())
            .withExplanation(
                language.say("Read as: " + options.get(0) + ".", "理解为：" + options.get(0) + "。"));
    return readings.size() == 1
        ? candidate
        : candidate.withWarning(
            Problem.of(
                ProblemCode.ASSUMED,
                "It could also mean: " + String.join(" | ", options.subList(1, options.size()))));
  }

  /**
   * Somebody may have corrected the rules' answer to this question, which only a model can heed.
   */
  private static boolean wasTaught(GenerationRequest request) {
    Inquiry inquiry = request.inquiry();
    String text = inquiry.question().text();
    return !inquiry.view().lessonVersion().isEmpty()
        && inquiry.view().lessonsFor(text).stream()
            .filter(lesson -> lesson.kind() == Item.Kind.EXAMPLE)
            .anyMatch(lesson -> Words.of(lesson.title()).likeness(Words.of(text)) == 1);
  }

  /** When a model comes next, nobody would read the explanation. */
  private Candidate abstain(Supplier<String> explanation) {
    return mode == GenerationMode.RULES
        ? Candidate.abstain().withExplanation(explanation.get())
        : Candidate.abstain();
  }

  private static List<String> suggestions(
      Interpreter interpreter, Lattice asked, Language language) {
    Set<Object> mentioned = asked.edges().map(Edge::meaning).collect(Collectors.toSet());
    return new Suggestions(language, mentioned)
        .of(interpreter.domains()).stream()
            .flatMap(
                group ->
                    group.stream()
                        .filter(
                            text ->
                                interpreter
                                        .read(interpreter.lookUp(text), Optional.empty(), false)
                                        .size()
                                    == 1)
                        .findFirst()
                        .stream())
            .limit(SUGGESTIONS)
            .toList();
  }
}
