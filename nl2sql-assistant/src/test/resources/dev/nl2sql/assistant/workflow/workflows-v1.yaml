version: 1
workflows:
  worst_day:
    description: Finds a station's worst day for credits, and what else happened there.
    covers: ["(worst|最差) (station|站点)"]
    parameters: {metric: credits, period: last week, limit: 100}
    steps:
      - name: worst
        query: >
          SELECT station_name, ride_date, credits FROM rentals WHERE {filters}
          GROUP BY station_name, ride_date ORDER BY credits DESC LIMIT 1
        segment: station_name
        period: ride_date
        say:
          en: "{worst.station_name} gave {worst.credits} back on {period}."
          zh: "{period}，{worst.station_name}补偿了{worst.credits}。"
      - branch: worst.credits > limit
        then:
          - name: tariffs
            query: SELECT tariff, credits FROM rentals WHERE {filters} GROUP BY tariff ORDER BY 2 DESC
            say: "Most went to the {tariffs.tariff} tariff: {tariffs.credits}."
          - {chart: tariffs, type: bar, title: "Credits for {segment}"}
        else:
          - branch: "true"
            say: That is within the limit of {limit}.
