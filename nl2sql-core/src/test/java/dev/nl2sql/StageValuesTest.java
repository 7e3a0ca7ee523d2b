package dev.nl2sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.generation.Candidate;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.validation.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The author of a stage tests it by comparing what it returns. */
class StageValuesTest {
  private static List<Object> values() {
    return List.of(
        Verdict.accept(),
        Verdict.repair("a"),
        Verdict.repair("b"),
        Verdict.warn("a"),
        Candidate.abstain(),
        Candidate.of("a"),
        Candidate.of("a").asPortable(),
        Candidate.of("a").withExplanation("b"),
        Candidate.unanswerable("a"),
        Intent.of("a"),
        Intent.builder("a").metrics(List.of("b")).build(),
        Intent.unanswerable("a"),
        ModelReply.of("a"),
        ModelReply.of("a").withTokens(1, 2));
  }

  @Test
  void whatStagesReturnIsEqualByValueAndReadable() {
    assertThat(values()).isEqualTo(values()).hasSameHashCodeAs(values()).doesNotHaveDuplicates();
    assertThat(values().toString()).doesNotContain("@");
  }
}
