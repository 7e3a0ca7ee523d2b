version: 1
dashboards:
  - title: Takings
    url: https://bi.example.com/takings?var-region=west#top
    description: The day's business.
    metrics: [revenue]
    panels:
      - {title: Baskets by channel, url: "https://bi.example.com/takings/2"}
    filters:
      var-region: [east, west]
  - title: Bottom line
    url: https://bi.example.com/bottom
    metrics: [profit]
  - title: 利润周报
    url: https://bi.example.com/weekly
  - title: People
    url: https://bi.example.com/people
    panels: [Staff by age]
  - title: Strategy
    url: https://bi.example.com/strategy
    roles: [boss]
grafana:
  - {path: grafana, url: "https://example.com/grafana/d/abc/open-page?orgId=1"}
