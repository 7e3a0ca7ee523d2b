# The sample shop's dashboards, which `nl2sql chat` recommends unless --dashboards names others.
# The addresses are examples, and lead nowhere.
version: 1
dashboards:
  - title: Sales overview
    url: https://dashboards.example.com/d/sales
    description: Revenue and orders by day, region and channel.
    keywords: [销售总览, 业绩]
    metrics: [revenue, order_count, average_order_value]
    panels:
      - {title: Daily revenue, url: "https://dashboards.example.com/d/sales?viewPanel=1"}
      - {title: Revenue by region, url: "https://dashboards.example.com/d/sales?viewPanel=2"}
      - {title: Orders by channel, url: "https://dashboards.example.com/d/sales?viewPanel=3"}
    filters:
      var-region: [east, west, north, south]
      var-channel: [web, app, marketplace]

  - title: Product performance
    url: https://dashboards.example.com/d/products
    description: The products and categories that sell most and least.
    keywords: [best sellers, 畅销, 商品表现]
    metrics: [units_sold]
    tables: [products, categories]

  - title: Profit and margins
    url: https://dashboards.example.com/d/profit
    description: What is left of revenue, by category.
    keywords: [finance, 财务]
    metrics: [profit, profit_margin, cost_of_goods]

  - title: Refunds
    url: https://dashboards.example.com/d/refunds
    description: What is paid back, and for which reasons.
    keywords: [returns, 退货]
    metrics: [refund_amount, refund_count]

  - title: Customer growth
    url: https://dashboards.example.com/d/customers
    description: Who signs up and who buys, by region and segment.
    keywords: [churn, retention, 增长, 留存]
    metrics: [new_customers, buyers]

  - title: Web funnel
    url: https://dashboards.example.com/d/funnel
    description: From visit to purchase, by channel.
    keywords: [marketing, 漏斗, 营销]
    metrics: [visits, carts, checkouts, conversion_rate]
    filters:
      var-channel: [web, app, marketplace]

  - title: Board pack
    url: https://dashboards.example.com/d/board
    description: The quarter on one page.
    keywords: [executive, management, 管理层, 董事会]
    roles: [admin]
