version: 1
dashboards:
  - title: Takings
    url: https://bi.example.com/takings
    description: The day's business.
    keywords: [turnover, 业绩]
    metrics: [revenue]
    tables: [orders]
    roles: [sales]
    panels:
      - Daily revenue
      - {title: By region, url: "https://bi.example.com/takings/2"}
    filters:
      var-region: [east, west]
grafana:
  - {path: grafana.json, url: "https://grafana.example.com", roles: [ops]}
