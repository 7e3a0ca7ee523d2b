# Every later release must read this file as it is.
$schema: knowledge.schema.json
version: 1
draft: false
business_overview: We sell tea.
warehouse_overview: Money is in euros.
glossary:
  GMV:
    definition: The value of orders before refunds.
    synonyms: [turnover, 成交额]
    always_on: true
    tables: [customers]
    columns: [orders.amount]
    draft: true
  churn: No order for 90 days.
tables:
  orders:
    purpose: Every order.
    aliases: [sales]
    use_when: Single orders matter.
    avoid_when: [Totals by year, Forecasts]
    kind: fact
    layer: detail
    grain: one order
    cost: 2.5
    retention: 13 months
    rules: [Leave out tests.]
    required_filters: [placed]
    required_conditions: ["status <> 'X'"]
    draft: true
    columns:
      status:
        meaning: Where the order stands.
        aliases: [state]
        role: dimension
        values: {P: paid, X: void}
        value_notes: Set by the warehouse.
        same_as: [returns.status]
        not_to_be_confused_with: [customers.status]
        sensitive: true
        draft: false
joins:
  - {from: [orders.customer_id, orders.region], to: [customers.id, customers.region]}
examples:
  - question: How many orders?
    sql: SELECT count(*) FROM orders
    native: true
    draft: true
table_choices:
  - {question: What came back?, tables: [returns, orders]}
concepts:
  Customer:
    description: Someone who buys.
    aliases: [客户]
    tables: [customers]
    columns: [customers.id]
    relations: {places: Order}
    draft: true
  Order: What is bought at one time.
datasets:
  sales: {table: orders}
