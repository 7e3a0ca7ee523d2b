package dev.nl2sql.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextTableTest {
  @Test
  void alignsChineseEmojiAndAccentsByTheirWidthOnScreen() {
    assertThat(table("绿茶", "👍🏽", "👨‍👩‍👧", "🇨🇳", "❤️", "e\u0301", "abcde"))
        .containsExactly(
            "v      end",
            "-----  ---",
            "绿茶   |",
            "👍🏽     |",
            "👨‍👩‍👧     |",
            "🇨🇳     |",
            "❤️     |",
            "e\u0301      |",
            "abcde  |");
  }

  @Test
  void alignsNumbersRightWithEveryDigit() {
    assertThat(table(9007199254740995L, new BigDecimal("12345678901234567.10"), 1e10, -5L, null))
        .containsExactly(
            "                   v  end",
            "--------------------  ---",
            " 9007199254740995.00  |",
            "12345678901234567.10  |",
            "      10000000000.00  |",
            "               -5.00  |",
            "                NULL  |");
  }

  @Test
  void addsNoLongTailOfZerosForTheSakeOfOneFraction() {
    assertThat(table(0.123456, 2L)).endsWith("0.123456  |", "       2  |");
  }

  @Test
  void tellsNullFromEmptyTextAndFromTheWord() {
    assertThat(table(null, "", "NULL")).endsWith("NULL    |", "        |", "\"NULL\"  |");
  }

  @Test
  void showsControlCharactersInsteadOfSendingThem() {
    assertThat(table("a\033[2J\nb\r\233" + (char) 0x202E))
        .endsWith("a\\u001b[2J\\nb\\r\\u009b\\u202e  |");
  }

  @Test
  void keepsALongCellWholeWithoutPaddingTheOthersToIt() {
    assertThat(table("x".repeat(500), "y"))
        .endsWith("x".repeat(500) + "  |", "y" + " ".repeat(79) + "  |");
  }

  private static List<String> table(Object... values) {
    StringWriter text = new StringWriter();
    TextTable.write(
        QueryResult.of(
            List.of(ResultColumn.of("v", ""), ResultColumn.of("end", "")),
            Arrays.stream(values).map(value -> Arrays.asList(value, "|")).toList()),
        new PrintWriter(text));
    return text.toString().lines().toList();
  }
}
