version: 1
roles:
  analyst:
    tables:
      orders: {}
      products: {hide: [cost]}
