# Every key of a dataset in version 1. Never change this file: later releases must open it.
version: 1
datasets:
  sales:
    description: Orders and refunds.
    aliases: [销售]
    tables:
      - orders
      - refunds
      - {table: people, as: buyers, key: [id]}
    joins:
      - {from: orders.buyer_id, to: buyers.id}
      - {from: [refunds.order_id], to: [orders.id]}
    default_filters: ["status <> 'cancelled'"]
    entities:
      buyer: {sql: buyers.id, shown_as: buyer_name}
    time_dimensions:
      booked:
        sql: [orders.ordered_on, refunds.refunded_on]
        grains: [day, month]
        default_range: 12 months
    dimensions:
      buyer_name: buyers.name
      status: orders.status
      region: {sql: buyers.region, values: {east: [华东]}}
    tags:
      tier: buyers.tier
    metrics:
      revenue: {sql: SUM(orders.amount), description: Before refunds., aliases: [turnover]}
      placed: {sql: COUNT(*), table: orders}
      paid: {sql: COUNT(orders.id), filter: "status = 'paid'"}
      refunded: {sql: SUM(refunds.amount), by: [booked, status]}
      average_order: revenue / placed
    funnels:
      checkout: {steps: [placed, paid], leads_to: [revenue]}
    summaries:
      monthly:
        cost: 1
        grain: month
        retention: 2 years
        filter: "status <> 'cancelled'"
        fields: {booked: month_start, revenue: total}
