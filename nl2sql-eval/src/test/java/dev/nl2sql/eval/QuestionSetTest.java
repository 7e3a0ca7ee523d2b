package dev.nl2sql.eval;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuestionSetTest extends InAFolder {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "question,gold_sql\n\"订单, 总数?\",SELECT 1\nTwo?,\"SELECT\n2\"",
        "\uFEFFsep=;\r\nOur questions;\r\n\r\n Question ;Gold SQL;\r\n订单, 总数?;SELECT 1;\r\n;;\r\nTwo?;SELECT 2;\r\n",
        "问题\t标准SQL\n订单, 总数?\tSELECT 1\n问题\t标准SQL\nTwo?\tSELECT 2\n",
        "```csv\nquestion\n\"订单, 总数?\"\nTwo?\n```\n",
        "// ours\n{\"question\": \"订单, 总数?\"},\n\n{\"Question\": \"Two?\", \"goldSql\": \"SELECT 2\"}",
        "[\n {\"question\": \"订单, 总数?\"},\n {\"question\": \"Two?\"},\n]",
        "{\n \"question\": \"订单, 总数?\"\n}\n{\n \"question\": \"Two?\"\n}"
      })
  void readsFilesAsPeopleSaveThem(String text) throws IOException {
    for (String charset : List.of("UTF-8", "UTF-16LE", "GB18030")) {
      Path file = Files.write(folder.resolve("set.txt"), text.getBytes(Charset.forName(charset)));

      QuestionSet set = QuestionSet.read(file);

      assertThat(set.faults()).isEmpty();
      assertThat(set.entries())
          .extracting(QuestionSet.Entry::question)
          .containsExactly("订单, 总数?", "Two?");
    }
  }

  @Test
  void aBadLineIsNamedAndSpoilsNoOther() throws IOException {
    QuestionSet set =
        QuestionSet.read(
            write(
                "set.jsonl",
                """
                {"id": "a", "question": "One?"}
                {"id": "b", "question": "Two?
                {"id": "a", "question": "Three?"}
                {"id": "c"}
                {"question": "Five?", "db": "jdbc:postgresql://host/db?password=hunter2"}
                {"question": "Six?", "answerable": "perhaps"}
                {"id": "d", "question": "Seven?"}
                """));

    assertThat(set.entries()).extracting(QuestionSet.Entry::id).containsExactly("a", "d");
    assertThat(String.join("\n", set.faults()))
        .contains(
            "line 2: this is not valid JSON",
            "line 3: line 1 has the id a too",
            "line 4: there is no question",
            "line 5: db must be",
            "line 6: answerable must be")
        .doesNotContain("hunter2");
  }

  @Test
  void sqlThatWasNotQuotedIsNotCutAtItsComma() throws IOException {
    QuestionSet set =
        QuestionSet.read(write("set.csv", "question,sql\nOne?,SELECT 1\nTwo?,SELECT 1, 2\n"));

    assertThat(set.faults()).singleElement().asString().contains("line 3", "more cells");
  }

  @ParameterizedTest
  @CsvSource({
    "'', holds no questions",
    "'a,b', column called question",
    "'{\"x\": 1}', No question can be read"
  })
  void aFileWithoutQuestionsIsRefused(String text, String message) throws IOException {
    Path file = write("set.csv", text);

    assertThatThrownBy(() -> QuestionSet.read(file))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aSmallerSampleIsPartOfALargerOneAndDialoguesStayWhole() throws IOException {
    String rows =
        IntStream.range(0, 40).mapToObj(i -> "Q" + i + "," + i / 2).collect(joining("\n"));
    QuestionSet set = QuestionSet.read(write("set.csv", "question,dialog\n" + rows));

    assertThat(set.sample(5, 7).entries()).hasSize(6).isSubsetOf(set.sample(20, 7).entries());
    assertThat(set.sample(20, 7).entries()).isNotEqualTo(set.sample(20, 8).entries());
  }
}
