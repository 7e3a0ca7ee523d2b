package dev.nl2sql.examples.chat;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.springframework.core.env.StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.browser.testing.Browser;
import dev.nl2sql.feedback.Feedback;
import dev.nl2sql.feedback.FeedbackLoop;
import dev.nl2sql.validation.Validator;
import dev.nl2sql.validation.Verdict;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.jdbc.core.JdbcTemplate;

/** The whole application with no model, and its page in Chromium. */
class ChatTest {
  @TempDir static Path folder;
  private static ConfigurableApplicationContext application;
  private static URI address;

  /** Queries wait for this, so that a test can look at the page while one is under way. */
  private static volatile CompletableFuture<Verdict> gate =
      CompletableFuture.completedFuture(Verdict.accept());

  @BeforeAll
  static void start() {
    // The machine's variables might name a model.
    StandardEnvironment environment = new StandardEnvironment();
    environment.getPropertySources().remove(SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME);
    Validator waiting = request -> gate.join();
    application =
        new SpringApplicationBuilder(ChatApplication.class)
            .environment(environment)
            .initializers(context -> context.getBeanFactory().registerSingleton("gate", waiting))
            .run(
                "--server.port=0",
                "--logging.level.root=error",
                "--chat.feedback=" + folder.resolve("feedback.jsonl"));
    address = URI.create("http://127.0.0.1:" + environment.getProperty("local.server.port") + "/");
  }

  @AfterAll
  static void stop() {
    application.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | messages | localhost     | application/json | {"text": "revenue"}
          403 | messages | other.invalid | application/json | {"text": "revenue"}
          415 | messages | localhost     | text/plain       | {"text": "revenue"}
          400 | messages | localhost     | application/json | {}
          400 | messages | localhost     | application/json | {"text": "revenue", "dialogue": "["}
          400 | thumbs   | localhost     | application/json | {"question": "q", "sql": "DELETE FROM orders", "up": true}
          400 | thumbs   | localhost     | application/json | {"question": "q", "sql": "SELECT cost FROM products", "up": true}
          """)
  void onlyAWellFormedRequestForThisHostIsServed(
      int status, String path, String host, String type, String body) throws IOException {
    String headers =
        "Host: %s\r\nContent-Type: %s\r\nContent-Length: %d".formatted(host, type, body.length());

    assertThat(post(path, headers, body)).startsWith("HTTP/1.1 " + status);
  }

  @Test
  void aLargeOrEndlessRequestIsRefusedUnread() throws IOException {
    assertThat(post("messages", "Host: localhost\r\nContent-Length: 5000000", "")).contains("413");
    assertThat(post("messages", "Host: localhost\r\nTransfer-Encoding: chunked", ""))
        .contains("411");
  }

  /** By hand, since HTTP clients do not let a caller choose the host's name. */
  private static String post(String path, String headers, String body) throws IOException {
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      String request = "POST /%s HTTP/1.1\r\n%s\r\n\r\n%s".formatted(path, headers, body);
      socket.getOutputStream().write(request.getBytes(US_ASCII));
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII))
          .readLine();
    }
  }

  @Nested
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class InChromium {
    private final JdbcTemplate database = application.getBean(JdbcTemplate.class);
    private Browser browser;
    private int turns;

    @BeforeAll
    void startBrowser() throws IOException {
      browser = Browser.start(Files.createDirectory(folder.resolve("profile")));
      browser.size(1000, 760);
    }

    @AfterAll
    void stopBrowser() {
      if (browser != null) {
        browser.close();
      }
    }

    @BeforeEach
    void openPage() {
      browser.open(address);
      browser.waitFor("document.querySelector('#welcome .chips button')");
      turns = 0;
    }

    @AfterEach
    void thePageLoadedOnlyItsOwnFilesAndHadNoError() {
      gate.complete(Verdict.accept());
      assertThat(browser.requests())
          .isNotEmpty()
          .allMatch(url -> url.startsWith(address.toString()));
      assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void aQuestionGetsItsChartTableAndSql() throws IOException {
      ask("Top 5 products by revenue last month");

      assertThat(texts("td"))
          .isEqualTo(
              cells(
                  """
                  SELECT name, SUM(amount) FROM orders JOIN products ON products.id = product_id
                  WHERE DATE_TRUNC(MONTH, order_date) = DATE_TRUNC(MONTH, DATEADD(MONTH, -1, CURRENT_DATE))
                  GROUP BY name ORDER BY 2 DESC, 1 LIMIT 5"""));
      assertThat(texts(".charts .mark-rect path")).hasSize(5);
      assertThat(texts(".charts text")).containsAll(texts("td:first-child"));
      assertThat(texts(".sql").get(0)).contains("SELECT", "SUM(");
      // The picture in the documentation is a copy of this.
      browser.screenshot(Files.createDirectories(Path.of("target")).resolve("chat.png"));
    }

    @Test
    void aClarificationIsAnsweredByAClickAndAFollowUpBuildsOnIt() {
      ask("sales by region");
      assertThat(texts(".options button")).hasSize(2);
      assertThat(texts("td")).isEmpty();

      int units = texts(".options button").get(0).contains("units") ? 1 : 2;
      browser.click(".options button:nth-child(" + units + ")");
      awaitReply();
      assertThat(texts("td"))
          .containsExactlyInAnyOrderElementsOf(
              cells("SELECT region, SUM(quantity) FROM orders GROUP BY region"));

      ask("by category instead");
      assertThat(texts("td"))
          .containsAll(
              cells(
                  "SELECT category, SUM(quantity) FROM orders JOIN products ON products.id = product_id GROUP BY category"));
    }

    @Test
    void anAnalysisShowsItsStepsWithTheirSql() {
      ask("Why did revenue change last month?");

      browser.click(".steps summary");
      assertThat(browser.evaluate("document.querySelector('.steps').open")).isEqualTo("true");
      assertThat(texts(".steps .sql")).isNotEmpty().allMatch(sql -> sql.contains("SELECT"));
      assertThat(texts("[data-status=ANSWERED] .text")).hasSize(1);
    }

    @Test
    void progressShowsWhileTheQuestionIsUnderWay() {
      gate = new CompletableFuture<>();
      browser.click("#welcome .chips button");

      browser.waitFor(
          "document.querySelector('[aria-busy=true] .text')?.textContent === 'Checking the SQL…'");
      gate.complete(Verdict.accept());
      awaitReply();
      assertThat(texts("td")).isNotEmpty();
    }

    @Test
    void thumbsAreKeptWithAQuestionThatStandsAlone() {
      ask("各地区的销售额");
      String first = rate("down");
      ask("只看茶");
      String second = rate("up");

      var author = application.getBean(Nl2Sql.class).forUser(ChatController.USER);
      assertThat(application.getBean(FeedbackLoop.class).givenBy(author))
          .map(entry -> entry.feedback())
          .allSatisfy(given -> assertThat(given.question().orElseThrow()).contains("地区", "销售额"))
          .extracting(given -> given.rating().orElseThrow(), given -> given.sql().orElseThrow())
          .containsExactlyInAnyOrder(
              tuple(Feedback.Rating.DOWN, first), tuple(Feedback.Rating.UP, second));
    }

    @Test
    void markupStaysTextAndNumbersKeepTheirDigits() {
      String markup = "<img src=x><b>Bold</b> & 'co'";
      database.update("INSERT INTO products VALUES (99, ?, 'Tea', 1, 1)", markup);
      database.update(
          "INSERT INTO orders VALUES (0, CURRENT_DATE, 99, 'East', 1, 12345678901234567.89)");
      try {
        ask("revenue by product");
        assertThat(texts("td")).containsSequence(markup, "12345678901234567.89");
        assertThat(texts(".charts text")).anyMatch(label -> label.startsWith("<img src=x>"));

        browser.click("#ask input");
        browser.type(markup);
        browser.click("#ask button");
        awaitReply();
        assertThat(texts(".question")).containsExactly(markup);
        assertThat(texts("[data-status=FAILED] .text").get(0)).contains("model");
        assertThat(browser.evaluate("document.querySelectorAll('#log img, #log b').length"))
            .isEqualTo("0");
      } finally {
        database.update("DELETE FROM orders WHERE id = 0");
        database.update("DELETE FROM products WHERE id = 99");
      }
    }

    private void ask(String question) {
      browser.click("#ask input");
      browser.type(question + "\n");
      awaitReply();
    }

    /** Gives the last answer a thumb, and returns its SQL. */
    private String rate(String thumb) {
      String button = ".turn:last-child .thumbs [value=" + thumb + "]";
      browser.click(button);
      browser.waitFor("document.querySelector('" + button + "[aria-pressed=true]')");
      return texts(".sql").get(0);
    }

    private void awaitReply() {
      browser.waitFor("document.querySelectorAll('[aria-busy=false]').length === " + ++turns);
    }

    /** The text of each element of the last turn that a selector finds. */
    private List<String> texts(String selector) {
      String all = "[...document.querySelectorAll('.turn:last-child " + selector + "')]";
      String joined = browser.evaluate(all + ".map(each => each.textContent + '␞').join('')");
      List<String> texts = List.of(joined.split("␞", -1));
      return texts.subList(0, texts.size() - 1);
    }

    private List<String> cells(String twoColumns) {
      return database
          .query(twoColumns, (row, number) -> List.of(row.getString(1), row.getString(2)))
          .stream()
          .flatMap(List::stream)
          .toList();
    }
  }
}
