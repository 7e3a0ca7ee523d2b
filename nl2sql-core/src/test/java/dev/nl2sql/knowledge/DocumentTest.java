package dev.nl2sql.knowledge;

import static dev.nl2sql.knowledge.Shop.CUSTOMERS;
import static dev.nl2sql.knowledge.Shop.GUARD;
import static dev.nl2sql.knowledge.Shop.ORDERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.sql.ColumnName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentTest {
  private static List<Passage> chunk(String markdown) {
    return Knowledge.builder().document("guide", markdown).build().passages();
  }

  @Test
  void cutsAtHeadingsButNotInsideCode() {
    List<Passage> passages =
        chunk(
            """
        ---
        author: ana
        ---
        Preamble.
        # Finance
        ## Refunds ##
        ```sh
        # a comment
        ```
        ###退款
        七天内。

        Taxes
        -----
        Included.
        """);
    assertThat(passages)
        .extracting(Passage::text)
        .containsExactly(
            "guide\nPreamble.",
            "Finance > Refunds\n```sh\n# a comment\n```",
            "Finance > Refunds > 退款\n七天内。",
            "Finance > Taxes\nIncluded.");
  }

  @ParameterizedTest
  @CsvSource({
    "'Rule %s is about refunds. ', 1200, .",
    "第%s条规定退款须在七天内完成。, 400, 。",
    "😀%sx, 2400, ''"
  })
  void cutsLongSectionsAtSentencesAndLosesNothing(String sentence, int longest, String ending) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 400; i++) {
      text.append(sentence.formatted(i));
    }
    List<String> bodies =
        chunk(text.toString()).stream()
            .map(passage -> passage.text().substring("guide\n".length()))
            .toList();
    assertThat(bodies)
        .hasSizeGreaterThan(1)
        .allSatisfy(
            body ->
                assertThat(body)
                    .hasSizeLessThanOrEqualTo(longest)
                    .endsWith(ending)
                    .isEqualTo(new String(body.getBytes(UTF_8), UTF_8)));
    assertThat(String.join("", bodies)).isEqualToIgnoringWhitespace(text);
  }

  @Test
  void everyPartOfALongTableHasItsHeader() {
    StringBuilder table = new StringBuilder("| code | meaning |\n|---|---|\n");
    for (int i = 0; i < 200; i++) {
      table.append("| ").append(i).append(" | something |\n");
    }
    assertThat(chunk(table.toString()))
        .hasSizeGreaterThan(2)
        .allSatisfy(passage -> assertThat(passage.text()).containsOnlyOnce("| code | meaning |"));
  }

  @Test
  void aPassageKnowsTheColumnsThatItSpellsAsCode() {
    Knowledge knowledge =
        Knowledge.builder()
            .document("guide", "Compare orders.amount with credit_limit, whatever the status.")
            .build();
    assertThat(BoundKnowledge.bind(knowledge, GUARD).passages().get(0).columns())
        .containsExactly(
            new ColumnName(ORDERS, "amount"), new ColumnName(CUSTOMERS, "credit_limit"));
  }
}
