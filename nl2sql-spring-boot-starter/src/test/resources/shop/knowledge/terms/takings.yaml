version: 1
datasets:
  sales:
    tables: [orders]
    metrics:
      takings: SUM(orders.amount)
