package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How {@code analyze} reads files as people save them. */
class AnalyzeFilesTest {
  private static final String ROWS = "east,10.5,10\nwest,20,20\nnorth,30,30\n";
  private static final String CLEAN = "region,actual,expected\n" + ROWS;

  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFFregion;actual;expected\r\neast;10,5;10\r\nwest;20;20\r\nnorth;30;30",
        "sep=|\nregion|actual|expected\neast|10.5|10\nwest|20|20\nnorth|30|30\n",
        "\" Region \"\t ACTUAL \texpected\t\t\neast\t10.5\t10\t\t\nwest\t20\t20\t\t\nnorth\t30\t30\t\t\n",
        "Sales, by region\n\nExported,2024-03-01\n,,\n" + CLEAN,
        "Details,Values,\nregion,actual,expected\n,EUR,EUR\n" + ROWS,
        CLEAN + "Total,60.5,60\n\nSource: finance, 2024\nFigures are provisional,,\n",
        CLEAN + ",60.5,60\n",
        "region,actual,expected\neast,10.5,10\neast Total,10.5,10\nwest,20,20\nnorth,30,30\n合计,60.5,60\n",
        "region,actual,expected\neast,10.5,10\nregion,actual,expected\nwest,20,20\nnorth,30,30\n",
        "```csv\n" + CLEAN + "```\n"
      })
  void readsEveryLayoutAlike(String file) {
    JsonNode total = answered(drillDown(file)).get("total");

    assertThat(total.get("actual").asDouble()).isEqualTo(60.5);
    assertThat(total.get("expected").asDouble()).isEqualTo(60);
  }

  @Test
  void accountsForEveryLineThatIsNotData() {
    String file = "Report\n" + CLEAN + "south,n/a,5\nisles,,5\nTotal,60.5,70\nProvisional\n";

    JsonNode json = answered(drillDown(file));

    assertThat(json.at("/total/expected").asInt()).isEqualTo(65);
    assertThat(json.get("notes").toString())
        .contains("above the table: line 1.", "not known: line 6.", "as zero: line 7.")
        .contains("keeps them): line 8.", "below the table: line 9.");
    assertThat(answered(drillDown(file, "--keep-totals")).at("/total/expected").asInt())
        .isEqualTo(135);
  }

  @ParameterizedTest
  @ValueSource(strings = {"East", "east.", "ｅａｓｔ", "ea st"})
  void pointsOutLabelsThatLookAlike(String label) {
    JsonNode json = answered(drillDown(CLEAN + label + ",5,5\n"));

    assertThat(json.get("notes").toString())
        .contains("'east' and '" + label + "', were kept apart: line 5.");
    assertThat(answered(drillDown(CLEAN)).get("notes").toString()).doesNotContain("kept apart");
  }

  @Test
  void namesAnEmptyColumn() {
    String file = "region,shop,actual,expected\n,a,1,2\n,b,3,3\n";

    assertThat(answered(drillDown(file, "--dimensions", "region,shop")).get("notes").toString())
        .contains("'region' is empty");
    assertRefused(forecast("day,sales\n2024-01-01,\n2024-01-02,\n"), "no values in 'sales'");
  }

  @Test
  void tellsSubtotalsFromALabelThatOnlyLooksLikeOne() {
    String file =
        "town,brand,actual,expected\na,Total,%s,%1$s\na,BP,1,1\na,Esso,2,2\nb,BP,3,3\nb,Esso,4,4\nb,Total,7,7\n";

    assertThat(answered(drillDown(file.formatted(3))).at("/total/actual").asInt()).isEqualTo(10);
    JsonNode brands = answered(drillDown(file.formatted(5)));
    assertThat(brands.at("/total/actual").asInt()).isEqualTo(22);
    assertThat(brands.get("notes").toString()).contains("Labelled like totals", "lines 2, 7.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "GBK"})
  void readsEncodings(String encoding) {
    byte[] file = "环节,实际,预期\n访问,1000,1000\n下单,100,200\n".getBytes(Charset.forName(encoding));

    Cli.Result result = new Cli(home).input(file).run("analyze", "funnel", "-", "--format", "json");

    assertThat(answered(result).get("cause").asText()).isEqualTo("下单");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1,234.5      | 1234.5
          1.234,5      | 1234.5
          1 234,5      | 1234.5
          1'234.50     | 1234.5
          12,34,567    | 1234567
          0,125        | 0.125
          $1,234.50    | 1234.5
          -$5          | -5
          ($1,234.50)  | -1234.5
          1.234,50 €   | 1234.5
          CHF 12.50    | 12.5
          12.5%        | 12.5
          7-           | -7
          −7           | -7
          1.5E+3       | 1500
          １２．５      | 12.5
          1.2万元      | 12000
          """)
  void readsNumbers(String cell, double value) {
    Cli.Result result = drillDown("region;actual;expected\neast;" + cell + ";1\nwest;0;1\n");

    assertThat(answered(result).at("/total/actual").asDouble()).isCloseTo(value, within(1e-9));
  }

  @Test
  void neverGuessesSilentlyBetweenDecimalsAndThousands() {
    String file = "region;actual;expected\neast;1,234;1\nwest;0;1\n";

    assertRefused(drillDown(file), "line 2, column 'actual': '1,234'", "--decimal");
    assertThat(answered(drillDown(file, "--decimal", "point")).at("/total/actual").asText())
        .isEqualTo("1234");
    assertThat(answered(drillDown(file, "--decimal", "comma")).at("/total/actual").asText())
        .isEqualTo("1.234");
    JsonNode byNeighbour = answered(drillDown(file.replace(";1\n", ";1,5\n")));
    assertThat(byNeighbour.at("/total/actual").asText()).isEqualTo("1.234");
    assertThat(byNeighbour.get("notes").toString()).contains("'1,234' was read as having decimals");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-03-01; 2024-03-02; 2024-03-03; 2024-03-04                     | 2024-03-05
          10/03/2024; 11/03/2024; 12/03/2024; 13/03/2024                     | 2024-03-14
          3/10/24; 3/11/24; 3/12/24; 3/13/24                                 | 2024-03-14
          01.03.2024; 02.03.2024; 03.03.2024; 04.03.2024                     | 2024-03-05
          01/11/2023; 01/12/2023; 01/01/2024; 01/02/2024                     | 2024-03-01
          1 Mar 2024; March 2nd, 2024; Sun, 3-Mar-24; 4. März 2024           | 2024-03-05
          Jan-24; Feb-24; Mar-24; Apr-24                                     | 2024-05-01
          2024年1月; 2024年2月; 2024年3月; 2024年4月                         | 2024-05-01
          2024-Q1; 2024Q2; Q3 2024; 2024年第四季度                           | 2025-01-01
          2024-W05; 2024-W06; 2024-W07; 2024-W08                             | 2024-02-26
          202311; 202312; 202401; 202402                                     | 2024-03-01
          2020; 2021; 2022; 2023                                             | 2024-01-01
          2020年; 2021年; 2022年; 2023年                                     | 2024-01-01
          20240227; 20240228; 20240229; 20240301                             | 2024-03-02
          45352; 45353; 45354; 45355                                         | 2024-03-05
          1709251200; 1709254800; 1709258400; 1709262000                     | 2024-03-01T04:00:00Z
          1709251200000; 1709254800000; 1709258400000; 1709262000000         | 2024-03-01T04:00:00Z
          3/13/2024 10:00 AM; 3/13/2024 11:00 AM; 3/13/2024 12:00 PM; 3/13/2024 1:00 PM | 2024-03-13T14:00:00
          2024-03-01T01:00+0530; 2024-03-01 02:00:00+05:30; 2024-03-01T03:00:00.000+05:30; 2024-03-01T04:00+05:30 | 2024-03-01T05:00:00+05:30
          2024-03-31T00:00+01; 2024-03-31T01:00+01; 2024-03-31T03:00+02; 2024-03-31T04:00+02 | 2024-03-31T03:00:00Z
          2024-03-29T00:00+01; 2024-03-30T00:00+01; 2024-03-31T00:00+01; 2024-04-01T00:00+02 | 2024-04-02
          """)
  void readsTimes(String times, String next) {
    assertThat(answered(forecast(series(times))).at("/forecast/0/time").asText()).isEqualTo(next);
  }

  @Test
  void refusesDatesThatCouldBeEither() {
    String file = series("03/01/2024; 03/02/2024; 03/03/2024; 03/04/2024");

    assertRefused(forecast(file), "line 2, column 'when': '03/01/2024'", "--date-order dmy or mdy");
    assertThat(answered(forecast(file, "--date-order", "dmy")).at("/forecast/0/time").asText())
        .isEqualTo("2024-05-03");
    assertThat(answered(forecast(file, "--date-order", "mdy")).at("/forecast/0/time").asText())
        .isEqualTo("2024-03-05");
  }

  @Test
  void readsOneColumnWithDecimalCommasAndFilesWithNoHeader() {
    assertThat(
            answered(forecast("sales\n1,5\n1,5\n1,5\n1,5\n")).at("/forecast/0/expected").asDouble())
        .isCloseTo(1.5, within(1e-6));
    JsonNode bare = answered(forecast("2024-01,7\n2024-02,7\n2024-03,7\n2024-04,7\n"));
    assertThat(bare.get("measure").asText()).isEqualTo("column2");
    assertThat(bare.at("/forecast/0/time").asText()).isEqualTo("2024-05-01");
  }

  @Test
  void takesYearsForColumnNames() {
    Cli.Result result =
        run("drill-down", "region,2024,2023\n" + ROWS, "--actual", "2024", "--expected", "2023");

    Cli.Result worded =
        run("drill-down", "region,2024 sales,2023 sales\n" + ROWS, "--actual", "2024 sales");

    assertThat(answered(result).at("/total/actual").asDouble()).isEqualTo(60.5);
    assertThat(answered(worded).at("/total/expected").asDouble()).isEqualTo(60);
  }

  @Test
  void namesABadCell() {
    assertRefused(
        drillDown(CLEAN + "south,about 5,5\n"),
        "line 5, column 'actual': 'about 5' is not a number");
    assertRefused(drillDown(CLEAN + "south,1,234,5\n"), "line 5: there are 4 cells for 3 columns");
    assertRefused(drillDown(CLEAN + "south,5%,5\n"), "line 5, column 'actual': '5%'", "unit");
    assertRefused(drillDown("a,actual,expected\nx,$1,1\ny,$2,1\nz,€3,1\n"), "line 4", "unit");
    assertRefused(
        drillDown("a;actual;expected\nx;1,5;1\ny;2,5;1\nz;3.5;1\n"), "line 4", "decimal comma");
    assertRefused(drillDown(CLEAN + "\"south,5,5\n"), "line 5", "never closed");
    assertRefused(
        forecast(series("2024-02-27; 2024-02-28; 2024-02-29; 2024-02-30")), "line 5", "not a date");
    assertRefused(
        forecast(series("13/03/2024; 14/03/2024; 03/15/2024; 16/03/2024")), "line 4", "same order");
  }

  @Test
  void refusesWhatIsEmptyOrPastTheLimits() {
    assertRefused(drillDown("\n \n"), "empty");
    assertRefused(drillDown("region,actual,expected\n"), "no rows");
    assertRefused(drillDown("PK\3\4\0\0\0\0"), "not a text file");
    assertRefused(drillDown("a,b\n" + "1,2\n".repeat(1_000_001)), "limit of 1,000,000 lines");
    assertRefused(drillDown("a,".repeat(2_001)), "limit of 2,000 columns");
  }

  private static String series(String times) {
    return Stream.of(times.split("; "))
        .map(time -> time + "\t7\n")
        .collect(Collectors.joining("", "when\tsales\n", ""));
  }

  private Cli.Result drillDown(String file, String... options) {
    return run("drill-down", file, options);
  }

  private Cli.Result forecast(String file, String... options) {
    return run("forecast", file, options);
  }

  private Cli.Result run(String kind, String file, String... options) {
    return new Cli(home)
        .input(file)
        .run(
            Stream.concat(Stream.of("analyze", kind, "-", "--format", "json"), Stream.of(options))
                .toArray(String[]::new));
  }

  private static JsonNode answered(Cli.Result result) {
    assertThat(result.status()).as(result.err()).isZero();
    return result.json();
  }

  private static void assertRefused(Cli.Result result, String... parts) {
    assertThat(result.err()).contains(parts);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
  }
}
