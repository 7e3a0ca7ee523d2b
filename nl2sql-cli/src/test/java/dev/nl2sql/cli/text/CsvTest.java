package dev.nl2sql.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class CsvTest {
  @Test
  void quotesWhatWouldSplitACell() {
    assertThat(row(false, "a \"b\",\nc", "x;=1", " y", "茶"))
        .isEqualTo("\"a \"\"b\"\",\nc\",\"x;=1\",\" y\",茶\n");
  }

  @Test
  void tellsNullFromEmptyText() {
    assertThat(row(false, null, "", "NULL")).isEqualTo(",\"\",NULL\n");
  }

  @Test
  void keepsFormulasFromComputing() {
    assertThat(row(false, "=1+1", "@SUM(A1)", "-2+3", "+A1", " =1", "\t1", "＝1"))
        .isEqualTo("'=1+1,'@SUM(A1),'-2+3,'+A1,' =1,\"'\t1\",'＝1\n");
  }

  @Test
  void leavesNegativeNumbersAloneEvenAsText() {
    assertThat(row(false, -5L, new BigDecimal("-0.50"), -1e21, "-7.25"))
        .isEqualTo("-5,-0.50,-1000000000000000000000,-7.25\n");
  }

  @Test
  void keepsControlCharactersInAFileButNotOnATerminal() {
    assertThat(row(false, "a\033b")).isEqualTo("a\033b\n");
    assertThat(row(true, "a\033b")).isEqualTo("a\\u001bb\n");
  }

  private static String row(boolean terminal, Object... values) {
    StringWriter text = new StringWriter();
    List<ResultColumn> columns = Collections.nCopies(values.length, ResultColumn.of("=c", ""));
    Csv.write(
        QueryResult.of(columns, List.of(Arrays.asList(values))), new PrintWriter(text), terminal);
    assertThat(text.toString()).startsWith("'=c");
    return text.toString().substring(text.toString().indexOf('\n') + 1);
  }
}
