package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest extends CommandTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ask                               | question is missing",
        "ask how many orders               | in quotes",
        "ask q --formt json                | --format",
        "ask q --format xml                | table, json or csv",
        "ask q --effort heroic             | balanced",
        "ask q --generator me              | both or metrics-first",
        "ask q --max-attempts 0            | --max-attempts",
        "ask q --max-rows 0                | --max-rows",
        "ask q --max-rows many             | --max-rows",
        "ask q --timeout NaN               | --timeout",
        "ask q --knowledge nowhere         | nowhere",
        "ask q --batch -                   | not both",
        "ask --batch nowhere.jsonl         | nowhere.jsonl",
        "ask --batch - --format csv        | JSON Lines",
        "tables q --top 0                  | --top",
        "chat --batch -                    | --batch",
        "sql q --role sales                | --policy",
        "sql q --attr region=east          | --policy",
        "sql q --policy sample/policy.yaml | --role",
        "sql q --policy nowhere --role a   | nowhere"
      })
  void namesTheWrongOption(String command, String advice) {
    String[] args =
        Stream.concat(Stream.of(command.split(" ")), Stream.of("--db", shop))
            .toArray(String[]::new);

    assertOneSentence(cli.run(args), advice);
  }

  @Test
  void refusesAnAskerWhomThePolicyCannotPlace() throws IOException {
    Path file =
        Files.writeString(
            home.resolve("policy.yaml"),
            "version: 1\nroles:\n  sales:\n    tables:\n      orders: {filter: 'region = :region'}\n");
    String policy = "--policy=" + file;

    assertOneSentence(cli.run("sql", "SELECT 1", "--db", shop, policy, "--role=boss"), "boss");
    assertOneSentence(cli.run("sql", "SELECT 1", "--db", shop, policy, "--role=sales"), "region");
    assertOneSentence(
        cli.run("sql", "SELECT 1", "--db", shop, policy, "--role=sales", "--attr=east"),
        "KEY=VALUE");
  }

  @Test
  void saysHowToSetUpAModel() {
    assertOneSentence(
        new Cli(home).run("ask", "How many orders?", "--db", shop, "--generator", "model"),
        "NL2SQL_MODEL");
  }

  @Test
  void saysThatTheKeyIsWrongWithoutShowingIt() {
    model.respond(401, "{\"error\": {\"message\": \"Incorrect API key " + MockModel.KEY + "\"}}");

    Cli.Result result = cli.run("ask", "How many orders?", "--db", shop);

    assertOneSentence(result, "key");
    assertThat(result.err()).doesNotContain(MockModel.KEY);
  }

  @Test
  void saysThatTheDatabaseIsUnreachableWithoutShowingThePassword() throws IOException {
    int port;
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = closed.getLocalPort();
    }

    Cli.Result result =
        sqlOn("jdbc:postgresql://127.0.0.1:" + port + "/shop?user=a&password=hunter2");

    assertOneSentence(result, "127.0.0.1");
    assertThat(result.err()).doesNotContain("hunter2");
  }

  @Test
  void namesAMissingDriverAndAUrlThatIsNotJdbc() {
    assertOneSentence(sqlOn("jdbc:nosuch:shop"), "driver");
    assertOneSentence(sqlOn("postgres://a@127.0.0.1/shop"), "jdbc:postgresql://");
  }

  @Test
  void createsNoDatabaseWhereThereIsNone() {
    Path missing = home.resolve("missing.db");

    assertOneSentence(sqlOn(missing.toString()), "missing.db");
    assertOneSentence(sqlOn("jdbc:sqlite:" + missing), "missing.db");
    assertOneSentence(sqlOn(home.toString()), "folder");
    assertThat(missing).doesNotExist();
  }

  @Test
  void refusesAFileWithNoTablesOrOfAnotherKind() throws IOException {
    assertOneSentence(sqlOn(Files.createFile(home.resolve("empty.db")).toString()), "no tables");
    assertOneSentence(
        sqlOn(Files.writeString(home.resolve("a.csv"), "a,b\n".repeat(99)).toString()), "database");
  }

  @Test
  void refusesABlankOrOversizedQuestionBeforeCallingTheModel() {
    assertOneSentence(cli.run("ask", "  ", "--db", shop), "blank");
    assertOneSentence(cli.run("ask", "why ".repeat(2000), "--db", shop), "characters");
    assertOneSentence(cli.run("tables", "why ".repeat(2000), "--db", shop), "characters");
    assertThat(model.calls()).isZero();
  }

  private Cli.Result sqlOn(String database) {
    return cli.run("sql", "SELECT 1", "--db", database);
  }

  private static void assertOneSentence(Cli.Result result, String advice) {
    assertThat(result.err().lines().filter(line -> !line.endsWith("...")))
        .singleElement()
        .asString()
        .containsIgnoringCase(advice)
        .doesNotContain("Exception");
    assertThat(result.out()).isEmpty();
    assertThat(result.status()).isEqualTo(2);
  }
}
