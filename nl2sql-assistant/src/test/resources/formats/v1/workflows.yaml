version: 1
workflows:
  busiest_day:
    description: Finds the day with the most sales, and judges its week.
    covers: [busiest day]
    parameters: {metric: sales, period: last 30 days, floor: 1000}
    steps:
      - name: top
        query: SELECT day, weekday, sales FROM traffic WHERE {filters} ORDER BY 3 DESC LIMIT 1
        period: [day, day]
        grain: week
        segment: [weekday]
      - name: big
        branch: top.sales > floor
        say: {en: "It sold {top.sales}.", zh: "销量为 {top.sales}。"}
        then:
          - {name: week, algorithm: baseline, metric: visits, reset: [segment]}
          - {name: picture, chart: week, type: line, title: Visits}
        else:
          - {name: none, query: SELECT 1 AS n, say: No day stood out.}
