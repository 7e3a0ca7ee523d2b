package dev.nl2sql.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuestionPeriodTest {
  private static final LocalDate WEDNESDAY = LocalDate.of(2025, 6, 18);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sales yesterday                      | 2025-06-17 | DAY
          Last week                            | 2025-06-09 | WEEK
          last month by day                    | 2025-05-01 | DAY
          weekly sales last quarter            | 2025-01-01 | DAY
          in the last year                     | 2024-06-18 | YEAR
          the past six months                  | 2024-12-18 | MONTH
          3 years ago                          | 2022-06-18 | YEAR
          between 2019 and 2021                | 2019-01-01 | YEAR
          our 2021 sales                       | 2021-01-01 | YEAR
          on March 5th, 2024                   | 2024-03-05 | DAY
          2024-02-29                           | 2024-02-29 | DAY
          Q3 2023                              | 2023-07-01 | QUARTER
          in November                          | 2024-11-01 | MONTH
          this month, year over year           | 2024-06-01 | MONTH
          上个月                               | 2025-05-01 | MONTH
          最近三十天                           | 2025-05-19 | DAY
          近两年每月                           | 2023-06-18 | MONTH
          去年3月                              | 2024-03-01 | MONTH
          2023年第二季度                       | 2023-04-01 | QUARTER
          2024年1月5日                         | 2024-01-05 | DAY
          前年                                 | 2023-01-01 | YEAR
          本月同比                             | 2024-06-01 | MONTH
          customers born in 1990, last month   | 2025-05-01 | MONTH
          1990年出生的客户                     |            |
          orders of more than 2000 dollars     |            |
          status of order 2019                 |            |
          top 2000 customers                   |            |
          May I see the last name?             |            |
          hourly totals                        |            | HOUR
          """)
  void readsHowFarBackAndHowFinely(String question, LocalDate earliest, TimeGrain grain) {
    QuestionPeriod period = QuestionPeriod.of(question, WEDNESDAY);

    assertThat(period.earliest()).isEqualTo(Optional.ofNullable(earliest));
    assertThat(period.grain()).isEqualTo(Optional.ofNullable(grain));
  }
}
