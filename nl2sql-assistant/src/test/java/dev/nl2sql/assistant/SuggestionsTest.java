package dev.nl2sql.assistant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Event;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.User;
import dev.nl2sql.testing.ScriptedModel;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestionsTest extends TeaShopTest {
  private static final String EXAMPLE = "Which orders would an auditor frown upon?";

  @ParameterizedTest
  @CsvSource({"boss,en", "boss,zh", "clerk,en", "clerk,zh", "porter,en", "porter,zh"})
  void everySuggestionIsAnsweredWithNoModel(String role, String language) {
    Assistant assistant = as(User.named("u").withRole(role));
    List<String> starting = assistant.suggestions(Locale.forLanguageTag(language));

    assertThat(starting).hasSizeBetween(2, 6).doesNotHaveDuplicates().doesNotContain(EXAMPLE);
    for (String question : starting) {
      Reply reply = assistant.reply(question);
      assertAnswered(question, reply);
      assertThat(reply.suggestions()).doesNotContain(question);
      for (String next : reply.suggestions()) {
        assertAnswered(question + " > " + next, assistant.reply(next, reply.dialogue()));
      }
    }
  }

  private static void assertAnswered(String question, Reply reply) {
    assertThat(reply.status())
        .as("%s: %s", question, reply.text())
        .isEqualTo(Reply.Status.ANSWERED);
    if (reply.route() == Route.QUERY) {
      assertThat(reply.answer().orElseThrow().result().orElseThrow().rows())
          .as(question)
          .isNotEmpty();
    }
  }

  @Test
  void aFollowUpBuildsOnTheQuery() {
    Reply first = as(BOSS).reply("Revenue by region in the east");
    assertThat(first.suggestions()).contains("By channel instead", "What about order count?");

    Reply next = as(BOSS).reply("By channel instead", first.dialogue());
    assertThat(next.answer().orElseThrow().result().orElseThrow().rows())
        .extracting(row -> row.get(0) + " " + row.get(1))
        .containsExactly("app 20", "web 10");
  }

  @Test
  void nothingHiddenEmptyOrPersonalIsSuggested() {
    assertThat(as(PORTER).suggestions(Locale.ENGLISH))
        .containsExactly(
            "How many parcels are there?",
            "Number of parcels by city",
            "Average weight of parcels");
    assertThat(as(CLERK).reply("Revenue, order count and AOV by region").suggestions().toString())
        .contains("channel")
        .doesNotContain("profit", "outlay");
    assertThat(as(BOSS).reply("Describe the staff table").suggestions()).isEmpty();
    assertThat(as(User.anonymous()).suggestions(Locale.ENGLISH)).isEmpty();
  }

  @Test
  void examplesNeedAModelButNeitherCallItNorReachAListener() {
    ScriptedModel model = ScriptedModel.replying();
    List<Event> events = new CopyOnWriteArrayList<>();
    Nl2Sql withModel = open(builder -> builder.model(model).listener(events::add));
    Nl2Sql rulesOnly =
        open(
            builder -> builder.model(model).generation(GenerationMode.RULES).listener(events::add));
    events.clear();

    assertThat(Assistant.builder(withModel).build().suggestions(Locale.ENGLISH))
        .startsWith(EXAMPLE, "Revenue by region");
    assertThat(Assistant.builder(rulesOnly).build().suggestions(Locale.ENGLISH))
        .startsWith("Revenue by region");
    assertThat(model.requests()).isEmpty();
    assertThat(events).isEmpty();
  }

  @Test
  void aPeriodIsNamedOnlyIfItHasData() {
    Clock spring = Clock.fixed(Instant.parse("2025-04-01T12:00:00Z"), ZoneOffset.UTC);
    Assistant then = Assistant.builder(open(builder -> builder.clock(spring))).build();

    assertThat(then.reply("Monthly revenue").suggestions()).contains("Monthly revenue this year");
    assertThat(as(BOSS).reply("Monthly revenue").suggestions())
        .noneMatch(next -> next.contains("year"));
  }

  @Test
  void followUpsCanBeTurnedOff() {
    Assistant quiet = Assistant.builder(shop).suggestFollowUps(false).build().forUser(BOSS);

    assertThat(quiet.reply("Revenue by region").suggestions()).isEmpty();
  }
}
