version: 1
business_overview: |
  We sell tea online.

  Staff are paid as payroll says.
warehouse_overview: Money is in euros.
glossary:
  GMV:
    definition: The value of orders before refunds.
    synonyms: [turnover, 成交额]
    always_on: true
    columns: [Orders.Amount]
  wage bill:
    definition: What staff cost.
    tables: [payroll]
  churn: No order for 90 days.
tables:
  ORDERS:
    purpose: Every order.
    aliases: [sales]
    use_when: Single orders matter.
    avoid_when: [Totals by year, Forecasts]
    kind: fact
    layer: detail
    grain: one order
    cost: 2.5
    retention: 13 months
    rules:
      - Leave out status X.
      - Never add up with payroll.
    columns:
      amount:
        meaning: Price paid.
        aliases: [revenue]
        role: metric
        not_to_be_confused_with: [payroll.salary]
      status:
        role: dimension
        values: {no: not sent, 007: by courier, 2024-01-01: migrated, 1.50: partial, null: unknown}
        value_notes: Set by the warehouse.
      customer_id:
        same_as: [customers.id]
  customers:
    purpose: People who buy.
    grain: One customer, unique by phone.
    columns:
      phone:
        sensitive: true
        values: [555-0100]
      credit_limit: The most that they may owe.
joins:
  - {from: orders.customer_id, to: customers.id}
examples:
  - question: How many orders?
    sql: SELECT count(*) FROM orders
  - question: Who may owe most?
    sql: SELECT name FROM customers ORDER BY credit_limit DESC
  - question: What was sold?
    sql: SELECT sum(amount) FROM orders
    draft: true
table_choices:
  - {question: What do staff earn?, tables: [payroll]}
concepts:
  Customer:
    description: Someone who buys.
    aliases: [客户]
    columns: [customers.name, customers.credit_limit]
    relations: {places: order, served by: [Employee]}
  Order:
    tables: [orders]
  Employee:
    columns: [payroll.salary]
datasets:
  sales: {metrics: [gmv]}
