package dev.nl2sql.benchmarks.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [[1,"a"],[2,"b"]] | [["b",2.0],["a",1]] | false | true
          [[1,"a"],[2,"b"]] | [["b",2],["a",1]]   | true  | false
          [[1,"a"],[2,"b"]] | [[1,"b"],[2,"a"]]   | false | false
          [[1],[1],[2]]     | [[1],[2],[2]]       | false | false
          [[1]]             | [["1"]]             | false | false
          [[null]]          | [[""]]              | false | false
          [[1,1]]           | [[1]]               | false | false
          []                | []                  | true  | true
          """)
  void comparesRowsUnderAnyOrderOfColumns(String ours, String gold, boolean ordered, boolean same)
      throws JsonProcessingException {
    ObjectMapper json = new ObjectMapper();

    assertThat(Result.of(json.readTree(ours)).matches(Result.of(json.readTree(gold)), ordered))
        .isEqualTo(same);
  }
}
