package dev.nl2sql.assistant.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FiguresTest {
  private final Figures figures = new Figures(2025);

  FiguresTest() {
    figures.learn(
        "[\"2021-03-02T14:30:00\", \"iPhone 15\", 1234567.891, -310.4, 0.12345, 4620, 47]",
        "",
        Set.of());
    figures.learn("[\"growth_pct\"]\n[8.26]", "", Set.of());
    figures.learnConditions("orders WHERE amount > 250");
    figures.learnQuestion("Did it fall 33% in the last 6 weeks?");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,234,567.89",
        "$1234568",
        "1.2M",
        "1.23 million",
        "1,235k",
        "1,200,000",
        "123.5万",
        "约120万元",
        "fell by 310",
        "-310.40",
        "12.3%",
        "12 percent",
        "１２％",
        "8.3%",
        "about 5,000",
        "4.6k",
        "USD4620",
        "orders over 250",
        "the iPhone 15",
        "in the last 6 weeks",
        "最近6周",
        "in 2021 and 2024",
        "on 2025-03-09 at 09:15",
        "from March 3 to 9, 2025",
        "2025年3月9日",
        "the top 3 in Q4, see r1",
        "1. First\n2) Second",
        "{r1.total.77}"
      })
  void found(String text) {
    assertThat(figures.unfound(text)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,234,567.80",
        "1.3M",
        "1.2B",
        "124万",
        "311",
        "310.5",
        "12.4%",
        "47%",
        "33%",
        "5,000",
        "4,700",
        "250%",
        "25",
        "6 orders",
        "9 weeks",
        "1999 orders",
        "USD999",
        "in March 999 orders",
        "top 13%",
        "two million",
        "百分之三十",
        "五百万",
        "下降了９９",
        "up .9",
        "9e9",
        "3x",
        "2030-45 orders"
      })
  void unfound(String text) {
    assertThat(figures.unfound(text)).isNotEmpty();
  }

  @Test
  void aSentenceEndsNeitherInANumberNorAfterThatOfAList() {
    assertThat(Figures.sentences("1. It is 3.5. It was 4. 好。\nEnd"))
        .containsExactly("1. It is 3.5. ", "It was 4. ", "好。", "\n", "End");
  }
}
