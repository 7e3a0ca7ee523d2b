version: 1
business_overview: We sell tea online.
glossary:
  churned:
    definition: A customer with no order for 90 days.
    synonyms: [流失]
  payroll:
    definition: What the staff earn.
    columns: [staff.salary]
tables:
  orders:
    purpose: Every order placed.
    aliases: [订单]
    grain: one order
    columns:
      status: {values: {P: paid, X: cancelled}, aliases: [状态]}
      amount: The price paid, with tax.
examples:
  - question: Which orders would an auditor frown upon?
    sql: SELECT id FROM orders WHERE amount > 25
datasets:
  sales:
    tables: [orders]
    time_dimensions:
      order_date: orders.placed
    dimensions:
      region: {sql: orders.region, aliases: [地区], values: {east: [华东], west: [华西]}}
      channel: {sql: orders.channel, aliases: [渠道]}
    metrics:
      revenue: {sql: SUM(orders.amount), description: Before refunds., aliases: [turnover, 销售额]}
      order_count: {sql: COUNT(orders.id), aliases: [订单数]}
      average_order_value: {sql: revenue / order_count, aliases: [AOV, 客单价]}
      profit: {sql: SUM(orders.amount - orders.outlay), aliases: [利润]}
