version: 1
roles:
  sales:
    tables:
      orders: {filter: "region = :region"}
