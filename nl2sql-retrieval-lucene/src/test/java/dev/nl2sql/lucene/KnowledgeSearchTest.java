package dev.nl2sql.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.knowledge.Concept;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.retrieval.KnowledgeHit;
import dev.nl2sql.retrieval.KnowledgeRequest;
import dev.nl2sql.retrieval.SearchIndex;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.TableRule;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KnowledgeSearchTest {
  private static final Fixtures SHOP =
      Fixtures.of(
          Knowledge.builder()
              .term(
                  Term.builder("GMV")
                      .synonyms("turnover", "成交额")
                      .definition("Paid amounts before tax")
                      .build())
              .term(Term.builder("churn").definition("No purchase for 90 days").build())
              .document("Policy", "Refunds are booked in the period of the original purchase.")
              .concept(
                  Concept.builder("Buyer").columns("orders.who").relation("files", "Claim").build())
              .concept(Concept.builder("Claim").columns("tickets.topic").build())
              .example(Example.of("Monthly volume of web business", "SELECT count(*) FROM orders"))
              .example(
                  Example.of("Monthly volume of help requests", "SELECT count(*) FROM tickets")),
          "orders: id who",
          "tickets: id topic");

  private static KnowledgeRequest.Builder asking(String question) {
    return KnowledgeRequest.builder(SHOP.view, question);
  }

  private static List<String> titles(KnowledgeRequest.Builder request) {
    return titles(SHOP.index, request);
  }

  private static List<String> titles(SearchIndex index, KnowledgeRequest.Builder request) {
    return index.knowledge().search(request.build()).stream()
        .map(hit -> hit.item().title())
        .toList();
  }

  @Test
  void findsTermsBySynonymsInEitherLanguageAndMisspelt() {
    assertThat(titles(asking("What was our turnover?"))).containsExactly("GMV");
    assertThat(titles(asking("上个月的成交额"))).containsExactly("GMV");
    assertThat(titles(asking("turnovre"))).containsExactly("GMV");
    assertThat(titles(asking("zebras"))).isEmpty();
  }

  @Test
  void findsPassagesByWordsAndByMeaning() {
    SearchIndex embedded =
        new LuceneIndexProvider().open(SHOP.source().embeddingModel(new WordModel()).build());

    assertThat(titles(asking("When is a refund booked?"))).containsExactly("Policy");
    assertThat(titles(asking("reimbursement"))).isEmpty();
    assertThat(titles(embedded, asking("reimbursement"))).containsExactly("Policy");
  }

  @Test
  void bringsRelatedConcepts() {
    assertThat(titles(asking("buyers"))).containsExactly("Buyer", "Claim");
  }

  @Test
  void prefersExamplesOverTheChosenTables() {
    assertThat(titles(asking("monthly volume").tables(List.of(TableName.of("tickets")))))
        .startsWith("Monthly volume of help requests");
    assertThat(titles(asking("monthly volume").tables(List.of(TableName.of("orders")))))
        .startsWith("Monthly volume of web business");
  }

  @Test
  void keepsToTheKindsAndTheNumberAskedFor() {
    assertThat(titles(asking("churn and refunds").kinds(Set.of(Item.Kind.PASSAGE))))
        .containsExactly("Policy");
    assertThat(titles(asking("churn and refunds").maxHits(1))).containsExactly("churn");
  }

  @Test
  void aRerankerReordersButCannotAdd() {
    KnowledgeHit foreign = KnowledgeHit.of(Term.builder("secret").build(), 9);

    assertThat(
            titles(
                asking("churn and refunds")
                    .maxHits(1)
                    .reranker((request, hits) -> List.of(foreign, hits.get(1), hits.get(0)))))
        .containsExactly("Policy");
  }

  @Test
  void withholdsWhatNamesAHiddenTable() {
    var request =
        KnowledgeRequest.builder(
            SHOP.restrictedTo(TableRule.allow("orders")), "monthly volume of claims by buyer");

    assertThat(titles(request))
        .containsExactlyInAnyOrder("Buyer", "Monthly volume of web business");
  }
}
