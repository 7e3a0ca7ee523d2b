package dev.nl2sql.eval;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoringRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          [[1,"a"],[2,"b"]] | [["b",2.0],["a",1]]  | x                            | STANDARD SPIDER SPIDER2
          [[1,"a"],[2,"b"]] | [[2,"b"],[1,"a"]]    | x order  by 1                | BIRD
          [[1],[2]]         | [[2],[1]]            | x (y ORDER BY 1)             | STANDARD BIRD SPIDER2
          [[1],[2]]         | [[2],[1]]            | x 'order by' -- order by     | STANDARD BIRD SPIDER2
          [[1],[2]]         | [[2],[1]]            | x '(' ORDER BY 1             | BIRD
          [[1,"a"],[2,"b"]] | [["a",1],["b",2]]    | x ORDER BY 1                 | STANDARD SPIDER SPIDER2
          [[1,"a"],[2,"b"]] | [[1,"b"],[2,"a"]]    | x                            | SPIDER2
          [[1],[1],[2]]     | [[1],[2],[2]]        | x                            | BIRD
          [[1]]             | [["1"]]              | x                            | SPIDER2
          [[null]]          | [[0]]                | x                            | none
          [[1]]             | [[1,1]]              | x                            | SPIDER2
          [[1,2]]           | [[1]]                | x                            | none
          [[0.3]]           | [[0.30000000000000004]] | x                         | STANDARD SPIDER2
          [[3.333]]         | [[3.33]]             | x                            | SPIDER2
          [[3.35]]          | [[3.33]]             | x                            | none
          [[12345678901]]   | [[12345678902]]      | x                            | SPIDER2
          []                | []                   | x                            | STANDARD SPIDER BIRD SPIDER2
          []                | [[null]]             | x                            | none
          """)
  void eachRuleAcceptsWhatItsBenchmarkDoes(String gold, String rows, String sql, String accepting)
      throws JsonProcessingException {
    List<List<Object>> wanted = new ObjectMapper().readValue(gold, new TypeReference<>() {});
    List<List<Object>> got = new ObjectMapper().readValue(rows, new TypeReference<>() {});

    assertThat(
            Stream.of(ScoringRule.values())
                .filter(rule -> rule.matches(sql, wanted, got))
                .map(Enum::name)
                .collect(joining(" ")))
        .isEqualTo(accepting.replace("none", ""));
  }

  @Test
  void bytesAndInfinitiesAreComparedByValue() {
    assertThat(
            ScoringRule.STANDARD.matches(
                "x",
                List.of(List.of(new byte[] {1}, Double.POSITIVE_INFINITY)),
                List.of(List.of(new byte[] {1}, Float.POSITIVE_INFINITY))))
        .isTrue();
  }

  @Test
  @Timeout(20)
  void manyIdenticalColumnsAreNotTriedInEveryOrder() {
    List<Integer> gold = new ArrayList<>(Collections.nCopies(40, 0));
    gold.set(39, 1);

    assertThat(ScoringRule.SPIDER.matches("x", List.of(gold), List.of(Collections.nCopies(40, 0))))
        .isFalse();
  }
}
